"""The limits on a mod's size. Each is checked before the work that it bounds."""

MIB = 1024 * 1024

FORMAT = 1
"""The newest format of data files that this engine reads."""

TOML_BYTES = 1 * MIB
LOCALE_BYTES = 2 * MIB
TOML_LEVELS = 32
MOD_FILES = 20_000
MOD_BYTES = 256 * MIB
EXTENDS_DEPTH = 32
SETTINGS = 200
CHOICES = 100
PROBLEMS_PER_ENTRY = 100
"""Checking stops after so many, since each one costs a search for a suggestion."""
