"""Keeping a match alive when a mod's code raises or never returns."""
