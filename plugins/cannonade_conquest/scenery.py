"""Scattering mountains, rocks and houses."""

from collections.abc import Callable, Iterable
from math import isqrt
from typing import Literal

import numpy as np
from pydantic import Field

from cannonade_core.api import (
    SIDES,
    BuildingId,
    Definition,
    Mask,
    Match,
    Stream,
    Tile,
    regions,
    square,
    steps,
)

_TRIES = 40
_FROM_CASTLES = 3


class Feature(Definition):
    """A kind of terrain: clumps of a single-tile building that nobody owns."""

    building: BuildingId = Field(description="What stands on each tile of a clump.")
    count: int = Field(default=1, ge=0, le=1000, description="Clumps for each seat.")
    min_tiles: int = Field(default=1, ge=1, le=100, description="The smallest clump.")
    max_tiles: int = Field(default=1, ge=1, le=100, description="The largest.")
    shape: Literal["blob", "square"] = Field(default="blob", description="The form of a clump.")


def scatter(
    match: Match,
    features: Iterable[Feature],
    area: Tile,
    images: Callable[[Tile], list[Tile]],
    castles: list[Tile],
) -> None:
    """Put clumps in the `area` from (0, 0), and mirror them. One with no room is left out."""
    chance = match.random("conquest/terrain")
    passable = np.ones(match.board.shape, np.bool_)

    def allowed(tile: Tile) -> bool:
        return (
            0 <= tile[0] < area[0]
            and 0 <= tile[1] < area[1]
            and match.entities.at(tile) is None
            and all(steps(tile, castle) >= _FROM_CASTLES for castle in castles)
        )

    for feature in features:
        for _ in range(feature.count):
            for _ in range(_TRIES):
                clump = _clump(feature, chance, area)
                if not all(map(allowed, clump)):
                    continue
                tiles = [image for tile in clump for image in images(tile)]
                trial = passable.copy()
                trial[tuple(np.transpose(tiles))] = False
                if _joined(trial, castles):
                    passable = trial
                    for tile in tiles:
                        if match.fits(feature.building, tile):
                            match.spawn(feature.building, None, tile)
                    break


def _clump(feature: Feature, chance: Stream, area: Tile) -> list[Tile]:
    low, high = sorted((feature.min_tiles, feature.max_tiles))
    first = chance.integer(0, area[0] - 1), chance.integer(0, area[1] - 1)
    if feature.shape == "square":
        return list(square(first, chance.integer(isqrt(low), isqrt(high))))
    clump, size = [first], chance.integer(low, high)
    while len(clump) < size:
        (x, z), (dx, dz) = chance.choice(clump), chance.choice(SIDES)
        if (x + dx, z + dz) not in clump:
            clump.append((x + dx, z + dz))
    return clump


def _joined(passable: Mask, castles: list[Tile]) -> bool:
    labels = regions(passable, diagonal=False)
    return len({int(labels[castle]) for castle in castles}) <= 1
