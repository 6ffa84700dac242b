"""Turning a match and its events into a draw list."""
