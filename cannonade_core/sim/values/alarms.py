"""How a pending wake-up or arrival is named in the schedule."""

Alarm = tuple[int, int, str]
"""A stage, whose alarm it is (an entity, a shot, a seat, or `RULES`), and its name."""

# The stages, in their order: a unit's step ends, a mechanic wakes, a shot arrives, something that
# lasts runs out, delayed effects go on.
# Within a tick defences are woken first, so that they see a shot's last stretch.
STEP, WAKE, ARRIVAL, TIMER, EFFECTS = -1, 0, 1, 2, 3
RULES = 0
