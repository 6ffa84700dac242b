"""How a pending wake-up or arrival is named in the schedule."""

Alarm = tuple[int, int, str]
"""A stage, whose alarm it is (an entity, a shot, a seat, or `RULES`), and its name."""

# Within a tick defences are woken first, so that they see a shot's last stretch.
WAKE, ARRIVAL = 0, 1
RULES = 0
