"""Passing mods between people: packing a zip, and installing or uninstalling one."""
