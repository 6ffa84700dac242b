"""Seeds for matches whose player gave none."""

import random


def fresh_seed() -> int:
    """Short enough to read off the end screen and type in again."""
    return random.randrange(1_000_000)
