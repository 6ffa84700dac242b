"""The most that one match may hold and do. Counted, never timed, so every machine agrees."""

MOST_SHOTS = 20_000
"""Shots in the air at once."""
MOST_UNITS = 2_000
"""Units on the board at once."""
MOST_LAYERS = 64
"""Board layers of plugins."""
MOST_EVENTS = 50_000
"""Events that listeners may cause in one tick or command, beyond one for each original event."""
MOST_DAMAGE = 1_000_000_000
"""A greater blow counts as this."""


class LimitReached(ValueError):
    """A match was asked for more shots, units or layers than it may hold."""
