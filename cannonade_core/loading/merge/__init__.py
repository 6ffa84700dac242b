"""Merging each entry's parent, own file and patches into one table."""
