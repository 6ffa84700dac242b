"""Conquest's map generators, and how a drawn map is fitted to its rules."""
