"""The commands that open a window."""
