"""A win share and its confidence interval."""

from dataclasses import dataclass, field
from math import sqrt

Z = 1.96
"""Standard errors to either side, for 95% confidence."""


@dataclass
class Scores:
    """Running sums of one side's scores, where a win is 1 and a draw is a half.

    The games of one seed share their luck, so together they are one sample. Add them in a row.
    """

    games: int = 0
    seeds: int = 0
    points: float = 0.0
    _seed: int | None = None
    # The sums over all seeds of points x points, points x games, and games x games.
    _products: tuple[float, float, float] = (0.0, 0.0, 0.0)
    _latest: tuple[float, int] = (0.0, 0)

    def add(self, seed: int, score: float) -> None:
        """Add one game."""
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
        self.points += score
        self.games += 1

    @property
    def mean(self) -> float:
        """The mean score, or a half if there are no games."""
        return self.points / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true mean lies, with 95% confidence."""
        centre, variance = self.estimate()
        reach = Z * sqrt(variance)
        return max(0.0, min(centre - reach, self.mean)), min(1.0, max(centre + reach, self.mean))

    def estimate(self) -> tuple[float, float]:
        """Return the middle of the interval, and its variance.

        This is Agresti and Coull's interval, with the seeds' own spread in place of a coin's:
        about two seeds that were won and two that were lost are added, so that a short run of
        nothing but wins does not claim to be certain.
        """
        size = self.games / self.seeds if self.seeds else 1.0
        added = Z * Z / 2
        games = self.games + 2 * added * size
        centre = (self.points + added * size) / games
        squares, mixed, sizes = self._products
        spread = squares - 2 * centre * mixed + centre * centre * sizes
        spread += added * size * size * (centre * centre + (1 - centre) ** 2)
        return centre, spread / (games * games)


@dataclass
class Share:
    """One side's share of the wins, allowing for the games that were lost to a fault.

    A fault may strike just the games that one side would have won. So `worst` takes every lost
    game as a defeat, `best` takes it as a win, and the interval covers both.
    """

    counted: Scores = field(default_factory=Scores)
    worst: Scores = field(default_factory=Scores)
    best: Scores = field(default_factory=Scores)

    def add(self, seed: int, score: float) -> None:
        """Add a game that was played to its end."""
        for scores in (self.counted, self.worst, self.best):
            scores.add(seed, score)

    def add_lost(self, seed: int) -> None:
        """Add a game whose result is unknown."""
        self.worst.add(seed, 0)
        self.best.add(seed, 1)

    @property
    def games(self) -> int:
        """The number of games counted."""
        return self.counted.games

    @property
    def lost(self) -> int:
        """The number of games whose result is unknown."""
        return self.worst.games - self.counted.games

    @property
    def mean(self) -> float:
        """The mean score of the games counted, or a half if there are none."""
        return self.counted.mean

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true share lies with 95% confidence, however the lost games would have gone."""
        return self.worst.interval[0], self.best.interval[1]

    @property
    def could_be_even(self) -> bool:
        """Whether the interval holds 50%."""
        low, high = self.interval
        return low <= 0.5 <= high

    @property
    def lost_could_decide(self) -> bool:
        """Whether the lost games decide which side has more points."""
        return bool(self.lost) and self.worst.mean <= 0.5 <= self.best.mean
