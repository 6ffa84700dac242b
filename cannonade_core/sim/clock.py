"""Time, which is whole ticks."""

TICKS_PER_SECOND = 30


def ticks(seconds: float) -> int:
    """Seconds as ticks: rounded half up, and at least one if above 0."""
    if seconds <= 0:
        return 0
    # The margin keeps a half that binary floats store a hair short from rounding down.
    return max(1, int(seconds * TICKS_PER_SECOND + 0.5 + 1e-9))
