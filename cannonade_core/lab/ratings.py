"""Ratings on the Elo scale, fitted to all games at once (Bradley and Terry's model)."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from cannonade_core.lab.win_share import Scores, Share, Z

MEAN_RATING = 1500
_POINTS_PER_LOGIT = 400 / log(10)

Pair = tuple[int, int]


@dataclass(frozen=True)
class Rating:
    """A player's rating. `low` and `high` hold its lead on the field's mean with 95% confidence.

    An end is None if the games set no limit there, as for a player who never lost. Then `value`
    only gives the order of the players: more such games would move it further out.
    """

    value: float
    low: float | None
    high: float | None

    @property
    def is_open(self) -> bool:
        """Whether the interval lacks an end."""
        return self.low is None or self.high is None


def ratings(players: int, pairs: Mapping[Pair, Share]) -> list[Rating]:
    """Return a rating for each player, from the first one's share in each pair.

    A player's low end takes its lost games as defeats, and its high end takes them as wins.
    """

    def fitted(player: int, *, wins: bool) -> Rating:
        def scores(pair: Pair, share: Share) -> Scores:
            if player not in pair:
                return share.counted
            return share.best if wins == (player == pair[0]) else share.worst

        return _fit(players, {pair: scores(pair, share) for pair, share in pairs.items()})[player]

    found = _fit(players, {pair: share.counted for pair, share in pairs.items()})
    for player in {player for pair, share in pairs.items() if share.lost for player in pair}:
        own, worst, best = found[player], fitted(player, wins=False), fitted(player, wins=True)
        low = None if own.low is None else worst.low
        found[player] = Rating(own.value, low, None if own.high is None else best.high)
    return found


def _fit(players: int, pairs: Mapping[Pair, Scores]) -> list[Rating]:
    weights, points = np.zeros((players, players)), np.zeros((players, players))
    for (first, second), scores in pairs.items():
        centre, variance = scores.estimate()
        # The number of tosses of a coin that would say as much as these paired games.
        weight = centre * (1 - centre) / variance
        # Half a point each way keeps the rating of one that never lost finite.
        mean = (scores.points + 0.5) / (scores.games + 1)
        weights[first, second] = weights[second, first] = weight
        points[first, second], points[second, first] = weight * mean, weight * (1 - mean)
    strengths = np.zeros(players)
    for _ in range(200):
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        information = weights * expected * (1 - expected)
        # The pseudo-inverse holds the mean still, which the games say nothing about.
        covariance = np.linalg.pinv(np.diag(information.sum(1)) - information, 1e-10)
        step = covariance @ (points - weights * expected).sum(1)
        strengths += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    found, scored = [], _scored_against(players, pairs)
    for player, strength in enumerate(strengths.tolist()):
        value = MEAN_RATING + _POINTS_PER_LOGIT * strength
        reach = _POINTS_PER_LOGIT * Z * sqrt(covariance[player, player])
        low = value - reach if scored[player].all() else None
        found.append(Rating(value, low, value + reach if scored[:, player].all() else None))
    return found


def _scored_against(players: int, pairs: Mapping[Pair, Scores]) -> np.ndarray:
    """Whether a chain of wins or draws leads from one player to another.

    Without one, nothing limits how far the first lies below the second.
    """
    scored = np.eye(players, dtype=bool)
    for (first, second), scores in pairs.items():
        scored[first, second] = scores.points > 0
        scored[second, first] = scores.points < scores.games
    return np.linalg.matrix_power(scored, players)
