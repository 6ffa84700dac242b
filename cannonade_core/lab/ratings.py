"""Ratings on the Elo scale, fitted to all games at once (Bradley and Terry's model)."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from cannonade_core.lab.win_share import Share, Z

MEAN_RATING = 1500
_POINTS_PER_LOGIT = 400 / log(10)


@dataclass(frozen=True)
class Rating:
    """`low` and `high` hold its lead on the field's mean with 95% confidence."""

    value: float
    low: float
    high: float


def ratings(players: int, pairs: Mapping[tuple[int, int], Share]) -> list[Rating]:
    """A rating for each player, from the first one's share in each pair."""
    weights, points = np.zeros((players, players)), np.zeros((players, players))
    for (first, second), share in pairs.items():
        centre, variance = share.estimate()
        # The number of tosses of a coin that would say as much as these paired games.
        weight = centre * (1 - centre) / variance
        # Half a point each way keeps the rating of one that never lost finite.
        mean = (share.mean * share.games + 0.5) / (share.games + 1)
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
    found = []
    for strength, variance in zip(strengths.tolist(), covariance.diagonal().tolist(), strict=True):
        value = MEAN_RATING + _POINTS_PER_LOGIT * strength
        reach = _POINTS_PER_LOGIT * Z * sqrt(variance)
        found.append(Rating(value, value - reach, value + reach))
    return found
