"""Collecting the text of a mod or of the game, and writing it into a .po file."""
