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
MOST_STACKS = 20_000
"""Stacks of statuses, on all entities together."""
MOST_WAITING = 20_000
"""Tables of effects that wait for their time or their turn."""
MOST_OFFERS = 16
"""Offers that wait for one seat."""
MOST_LOOKS = 100_000
"""Entities and tiles that one selection may look at."""
MOST_REPEATS = 500
"""Times that triggers which set each other off with no wait may come back to the same entities."""
WORK_A_TICK = 120
"""Work that effects, auras and walkers may do in a tick. The rest waits for the next."""


class LimitReached(ValueError):
    """A match was asked for more of something than it may hold."""
