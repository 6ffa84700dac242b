"""Merging the values that several files give to the keys of one table."""
