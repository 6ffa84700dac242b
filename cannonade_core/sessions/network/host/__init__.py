"""The side that owns the match: who is let in, the lobby, and what guests are sent."""
