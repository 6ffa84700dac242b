"""Noticing saved files, and describing what a reload changed."""
