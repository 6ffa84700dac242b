"""Converting seconds to ticks, the whole steps in which a match counts time."""

from operator import index

TICKS_PER_SECOND = 30


def ticks(seconds: float) -> int:
    """Seconds as ticks: rounded half up, and at least one if above 0."""
    if seconds <= 0:
        return 0
    # The margin keeps a half that binary floats store a hair short from rounding down.
    return int(seconds * TICKS_PER_SECOND + 0.5 + 1e-9) or 1


def as_clock(tick: int) -> str:
    """Return the time at a tick in minutes and seconds, as in 12:05."""
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def whole_tick(tick: int) -> int:
    """A tick that a mod gave. Raises `TypeError` for what is likely to be seconds."""
    if isinstance(tick, float):
        raise TypeError("a tick is a whole number: convert seconds with match.after(seconds)")
    return index(tick)
