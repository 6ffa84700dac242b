"""Limiting how often something may happen."""


class TokenBucket:
    """A token bucket: `rate` a second, and up to `burst` saved up."""

    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self._burst = rate, burst
        self._left, self._when = burst, float("-inf")

    def allowance(self, now: float) -> int:
        """Return how many may happen at this time."""
        self._left = min(self._burst, self._left + max(0.0, now - self._when) * self.rate)
        self._when = now
        return int(self._left)

    def take(self, now: float, count: int = 1) -> bool:
        """Count so many, if they are allowed, and say whether they were."""
        allowed = self.allowance(now) >= count
        self._left -= count * allowed
        return allowed
