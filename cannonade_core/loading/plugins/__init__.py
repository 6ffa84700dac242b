"""Importing mods' Python, and collecting what their hooks register."""
