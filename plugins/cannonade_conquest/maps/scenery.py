"""Scattering mountains, rocks and houses."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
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
    Objection,
    Stream,
    Terrain,
    Tile,
    regions,
    square,
)

_TRIES = 40
_FROM_CASTLES = 3
# All the work that one map's scenery may take, counted in tiles tried. Features share it equally.
_WORK = 60_000


class Feature(Definition):
    """A kind of terrain: clumps of a single-tile building that nobody owns."""

    building: BuildingId = Field(description="What stands on each tile of a clump.")
    count: int = Field(default=1, ge=0, le=1000, description="Clumps for each seat.")
    min_tiles: int = Field(default=1, ge=1, le=100, description="The smallest clump.")
    max_tiles: int = Field(default=1, ge=1, le=100, description="The largest.")
    shape: Literal["blob", "square"] = Field(default="blob", description="The form of a clump.")


def objections(features: Mapping[str, Feature], board_tiles: int) -> Iterator[Objection]:
    """A warning for each feature with more clumps than `scatter` will lay out."""
    for label, feature in features.items():
        size = (feature.min_tiles + feature.max_tiles) // 2
        most = max(1, _WORK // len(features) // (size + _cost_of_keeping(size, board_tiles)))
        if feature.count > most:
            yield Objection(
                f"terrain.{label}.count",
                f"a map of this size gets at most about {most} such clumps, not {feature.count}",
                "ask for fewer or smaller ones",
                severity="warning",
            )


def scatter(
    match: Match,
    features: Collection[Feature],
    area: Tile,
    images: Callable[[Tile], list[Tile]],
    castles: Mapping[Tile, int],
) -> None:
    """Put clumps in the `area` from (0, 0), and mirror them. One with no room is left out.

    `castles` has the centre and the yard of each. The land routes between them stay open.
    """
    chance = match.random("conquest/terrain")
    passable = np.ones(match.board.shape, np.bool_)
    clear = match.board.terrain == Terrain.LAND
    for (x, z), yard in castles.items():
        # A ring with a yard gets a free tile outside it too, so that it can be built round.
        out = _FROM_CASTLES - 1 + (yard + 1 if yard else 0)
        clear[max(0, x - out) : x + out + 1, max(0, z - out) : z + out + 1] = False

    def allowed(tile: Tile) -> bool:
        inside = 0 <= tile[0] < area[0] and 0 <= tile[1] < area[1]
        return inside and clear.item(tile) and match.entities.at(tile) is None

    for feature in features:
        work = _WORK // len(features)
        for _ in range(feature.count):
            for _ in range(_TRIES):
                if work <= 0:
                    break
                clump = _clump(feature, chance, area)
                work -= len(clump)
                if not all(map(allowed, clump)):
                    continue
                work -= _cost_of_keeping(len(clump), passable.size)
                tiles = [image for tile in clump for image in images(tile)]
                trial = passable.copy()
                trial[tuple(np.transpose(tiles))] = False
                if _joined(trial, castles):
                    passable = trial
                    for tile in tiles:
                        if match.fits(feature.building, tile):
                            match.spawn(feature.building, None, tile)
                    break


def _cost_of_keeping(clump_tiles: int, board_tiles: int) -> int:
    """The work of flooding the board to check the routes, and of building a clump's images."""
    return 4 + board_tiles // 2000 + 2 * clump_tiles


def _clump(feature: Feature, chance: Stream, area: Tile) -> list[Tile]:
    low, high = sorted((feature.min_tiles, feature.max_tiles))
    first = chance.integer(0, area[0] - 1), chance.integer(0, area[1] - 1)
    if feature.shape == "square":
        return list(square(first, chance.integer(isqrt(low), isqrt(high))))
    clump, taken, size = [first], {first}, chance.integer(low, high)
    while len(clump) < size:
        (x, z), (dx, dz) = chance.choice(clump), chance.choice(SIDES)
        if (x + dx, z + dz) not in taken:
            taken.add((x + dx, z + dz))
            clump.append((x + dx, z + dz))
    return clump


def _joined(passable: Mask, castles: Iterable[Tile]) -> bool:
    labels = regions(passable, diagonal=False)
    return len({int(labels[castle]) for castle in castles}) <= 1
