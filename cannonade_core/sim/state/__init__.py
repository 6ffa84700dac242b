"""What changes during a match: `MatchState`, its parts, and how they are copied and saved."""
