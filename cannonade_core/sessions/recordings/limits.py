"""The most that a recording may hold. Reading and recording both stop at these."""

from cannonade_core.loading.limits import MIB
from cannonade_core.sim.values.clock import ticks

FORMAT = 1
"""The newest format of recordings that this release reads."""

MOST_BYTES = 256 * MIB
"""As a file, and also unpacked."""
LINE_BYTES = 16 * MIB
MOST_LINES = 500_000
MOST_RELOADS = 2_000
MOST_HOURS = 24
LAST_TICK = ticks(MOST_HOURS * 60 * 60)
