"""Batches of matches, their statistics, and reports on them."""
