"""The effects, grouped by what they change."""
