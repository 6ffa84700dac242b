"""How much a mod may hold. Each limit is refused by name, before the work that it guards."""

MIB = 1024 * 1024

FORMAT = 1
"""The newest format of data files that this engine reads."""

TOML_BYTES = 1 * MIB
TOML_LEVELS = 32
MOD_FILES = 20_000
MOD_BYTES = 256 * MIB
EXTENDS_DEPTH = 32
