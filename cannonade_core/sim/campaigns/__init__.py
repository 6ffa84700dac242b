"""Campaigns: their levels as data, the mode that a level makes, its goals, and their checks."""
