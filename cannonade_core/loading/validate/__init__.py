"""Checking the merged entries, and leaving out the files that break them."""
