"""Changing values of the content from the command line: `--set`, `--sweep` and `--balance`."""
