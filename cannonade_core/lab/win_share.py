"""A win share and its confidence interval."""

from dataclasses import dataclass
from math import sqrt

Z = 1.96
"""Standard errors to either side, for 95% confidence."""


@dataclass
class Share:
    """One side's mean score, where a win is 1 and a draw is a half.

    The games of one seed share their luck, so together they are one sample. Add them in a row.
    """

    games: int = 0
    seeds: int = 0
    _points: float = 0.0
    _seed: int | None = None
    # The sums over all seeds of points x points, points x games, and games x games.
    _products: tuple[float, float, float] = (0.0, 0.0, 0.0)
    _latest: tuple[float, int] = (0.0, 0)

    def add(self, seed: int, score: float) -> None:
        if seed != self._seed:
            self._seed, self._latest = seed, (0.0, 0)
            self.seeds += 1
        was, had = self._latest
        now, has = self._latest = was + score, had + 1
        squares, mixed, sizes = self._products
        self._products = (
            squares + now * now - was * was,
            mixed + now * has - was * had,
            sizes + has * has - had * had,
        )
        self._points += score
        self.games += 1

    @property
    def mean(self) -> float:
        """A half, if there are no games."""
        return self._points / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true share lies, with 95% confidence."""
        centre, variance = self.estimate()
        reach = Z * sqrt(variance)
        return max(0.0, min(centre - reach, self.mean)), min(1.0, max(centre + reach, self.mean))

    @property
    def could_be_even(self) -> bool:
        low, high = self.interval
        return low <= 0.5 <= high

    def estimate(self) -> tuple[float, float]:
        """The middle of the interval, and its variance.

        This is Agresti and Coull's interval, with the seeds' own spread in place of a coin's:
        about two seeds that were won and two that were lost are added, so that a short run of
        nothing but wins does not claim to be certain.
        """
        size = self.games / self.seeds if self.seeds else 1.0
        added = Z * Z / 2
        games = self.games + 2 * added * size
        centre = (self._points + added * size) / games
        squares, mixed, sizes = self._products
        spread = squares - 2 * centre * mixed + centre * centre * sizes
        spread += added * size * size * (centre * centre + (1 - centre) ** 2)
        return centre, spread / (games * games)
