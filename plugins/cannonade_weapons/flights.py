"""The kinds of projectile."""

from collections.abc import Iterable
from math import sqrt

from pydantic import Field

from cannonade_core.api import (
    Arc,
    Burst,
    Catalog,
    Entity,
    Match,
    Objection,
    ProjectileDef,
    ProjectileId,
    ProjectileKind,
    Role,
    Shot,
    Sound,
    SoundId,
    Terrain,
    Tile,
    distance,
    middle,
    square,
    ticks,
)

_SCATTER = "weapons/cluster"
# What one shot may turn into, so that no tick has too much to do.
_MOST_SHOTS, _MOST_TILES_HIT = 1000, 120_000


class Ballistic(ProjectileKind):
    """Follows the arc that its gun gives it."""


class Straight(ProjectileKind):
    """Flies in a straight line at a steady speed."""

    speed: float = Field(default=5, ge=0.1, le=10_000, description="Tiles a second.")

    def on_launched(self, shot: Shot, match: Match, arc: Arc) -> None:
        end = middle(shot.target)
        away, height = distance(shot.start, end), shot.start[1]
        match.fly(shot, end, Arc(ticks(sqrt(away * away + height * height) / self.speed)))


class Cluster(ProjectileKind):
    """Breaks up on the way into shards, each with the whole damage and a tile of its own."""

    shard: ProjectileId = Field(default="cluster_shard", description="What it becomes.")
    count: int = Field(default=5, ge=1, le=100, description="How many.")
    spread: int = Field(
        default=2, ge=0, le=16, description="How far from the target they may fall, in tiles."
    )
    split_at: float = Field(
        default=0.7, gt=0, le=1, description="The share of its flight after which it breaks up."
    )
    sound: SoundId = Field(default="cluster_split", description="The sound of breaking up.")

    def check(self, entry: ProjectileDef, catalog: Catalog) -> Iterable[Objection]:
        chain, last, shots = [entry.id], entry, 1
        while isinstance(flight := last.flight, Cluster):
            if flight.shard not in catalog.of(ProjectileDef):
                return
            if flight.shard in chain:
                yield Objection(
                    "shard",
                    f"it would break up for ever: {' -> '.join([*chain, flight.shard])}",
                    "end the chain with a projectile that lands",
                )
                return
            chain.append(flight.shard)
            side = 2 * flight.spread + 1
            shots *= min(flight.count, side * side)
            last = catalog.of(ProjectileDef)[flight.shard]
        tiles = shots * len(flight.blast(last))
        if shots > _MOST_SHOTS or tiles > _MOST_TILES_HIT:
            yield Objection(
                "count" if "count" in self.model_fields_set else "shard",
                f"one shot would become {shots:,} that hit {tiles:,} tiles: {' -> '.join(chain)}",
                f"the most is {_MOST_SHOTS:,} shots and {_MOST_TILES_HIT:,} tiles; lower a count, "
                "or shorten the chain",
            )

    def on_launched(self, shot: Shot, match: Match, arc: Arc) -> None:
        match.fly(shot, middle(shot.target), arc, share=self.split_at)

    def on_arrival(self, shot: Shot, match: Match) -> None:
        corner = shot.target[0] - self.spread, shot.target[1] - self.spread
        tiles = [tile for tile in square(corner, 2 * self.spread + 1) if tile in match.board]
        rest = Arc(max(1, shot.arrives - match.tick))
        for tile in match.random(f"{_SCATTER}/{shot.owner}").shuffled(tiles)[: self.count]:
            match.launch(self.shard, shot, tile, shot.damage, rest)
        here = shot.position(match.tick)
        match.emit(Burst(here, "blast", 0.6))
        match.emit(Sound(self.sound, here))


class Plunging(ProjectileKind):
    """Climbs high and drops. Each tile of its blast becomes a hole, taking a wall with it.

    Nothing can be built on a hole. Any other building only takes its damage.
    """

    speed: float = Field(
        default=3,
        ge=0.1,
        le=10_000,
        description="Tiles a second, over the ground or up, whichever is the longer way.",
    )
    height: float = Field(default=20, ge=0, le=1000, description="How high it climbs, in tiles.")
    takes_walls: bool = Field(default=True, description="Whether a wall falls into the hole.")

    def on_launched(self, shot: Shot, match: Match, arc: Arc) -> None:
        end = middle(shot.target)
        way = max(distance(shot.start, end), self.height)
        match.fly(shot, end, Arc(ticks(way / self.speed), self.height))

    def on_arrival(self, shot: Shot, match: Match) -> None:
        x, z = shot.target
        blast = [(x + dx, z + dz) for dx, dz in self.blast(shot.definition)]
        struck = {tile: match.entities.at(tile) for tile in blast if tile in match.board}
        match.land(shot)
        for tile, building in struck.items():
            self._dig(shot, match, tile, building)

    def _dig(self, shot: Shot, match: Match, tile: Tile, building: Entity | None) -> None:
        if building is not None:
            if (
                not self.takes_walls
                or Role.SEALS not in building.roles
                or Role.IMMUNE in building.roles
            ):
                return
            match.remove(building, "destroyed", attacker=shot.owner, origin=middle(tile, 3))
        if match.board.terrain[tile] == Terrain.LAND and match.entities.at(tile) is None:
            match.board.set_terrain([tile], Terrain.HOLE)
