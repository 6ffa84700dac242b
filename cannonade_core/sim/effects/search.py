"""Evaluating conditions and selections against a match."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal, TypeVar

import numpy as np

from cannonade_core.sim.effects.cause import Cause, Subject
from cannonade_core.sim.effects.vocabulary import (
    Around,
    Conditions,
    CounterTest,
    Filter,
    Per,
    SimpleConditions,
    Targets,
)
from cannonade_core.sim.values.conventions import zone_layer
from cannonade_core.sim.values.grids import NOBODY, Mask, Terrain
from cannonade_core.sim.values.limits import MOST_LOOKS, LimitReached
from cannonade_core.sim.values.space import Tile, gap, square

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity

T = TypeVar("T")
Origin = Subject | Literal["board"] | None

_LOOKS_A_UNIT_OF_WORK = 10
# An array is scanned this much faster than entities are.
_TILES_A_LOOK = 100


class Search:
    """Tests conditions and makes selections for one cause.

    It draws chance and counts as work. With `dry` it does neither, and a `chance` passes: that is
    for `judge`, `show` and bots, which must change nothing.
    """

    def __init__(self, cause: Cause, match: "Match", *, dry: bool = False) -> None:
        self._cause, self._match, self._dry = cause, match, dry
        self._bearer = cause.bearer_now(match)
        self._looks = 0

    def passes(self, when: SimpleConditions | None, unless: SimpleConditions | None) -> bool:
        """Whether the bearer meets all of `when` and none of `unless`."""
        return self._passes(self._bearer, when, unless)

    def times(self, per: Per) -> int:
        """Internal: how many times an amount counts for the bearer: 0 or more."""
        bearer, number = self._bearer, 0
        if per.status is not None:
            number = per.status.clamp(bearer.statuses.count(per.status.id))
        elif per.counter is not None:
            number = per.counter.clamp(self._match.counter(bearer.owner, per.counter.name))
        elif per.there is not None:
            number = per.there.clamp(self._count(per.there, bearer))
        return max(0, number) // per.each

    def entities(self, to: Targets, around: Around | None = None) -> "list[Entity]":
        """The entities that a selection gives, in its order. `around` is its default."""
        origin = self._origin(to, around, self._bearer)
        found = self._near(to, origin, self._bearer)
        if len(found) > 1:
            found = self._sorted(found, to, origin)
        ordered = self._shuffled(found) if to.pick == "random" else iter(found)
        return list(islice((e for e in ordered if self._entity_passes(e, to)), to.count))

    def tiles(self, to: Targets, around: Around | None = None) -> Iterator[Tile]:
        """The tiles that a selection gives, in its order. `count` is left to the caller."""
        origin = self._origin(to, around, self._bearer)
        places = self._tiles_near(to, origin)
        start = self._start(origin)
        if start is not None and start.corner is not None and to.pick != "random":
            # In half tiles, so that the middle of an even square is a whole number.
            away = np.abs(2 * (places - start.corner) + 1 - start.size)
            places = places[np.lexsort(((away * away).sum(axis=1), away.max(axis=1)))]
        rows: Sequence[int] = range(len(places))
        for row in self._shuffled(rows) if to.pick == "random" else rows:
            tile = places.item(row, 0), places.item(row, 1)
            if self._tile_passes(tile, to):
                yield tile

    def admits(self, of: Filter, entity: "Entity") -> bool:
        """Internal: whether an entity, even one that has just gone, fits a selection."""
        origin = self._origin(of, "board", self._bearer)
        if origin is None or not self._fits(entity, of):
            return False
        if origin != "board":
            here = entity.standing_on(self._match.tick)
            if origin.corner is None or (
                of.radius is not None and entity.id == self._bearer.entity
            ):
                return False
            if gap(origin.corner, origin.size, here, entity.size) > (of.radius or 0):
                return False
        return self._entity_passes(entity, of)

    def _look(self, looks: int) -> None:
        before, self._looks = self._looks, self._looks + looks
        if self._looks > MOST_LOOKS:
            raise LimitReached(f"one selection may look at {MOST_LOOKS:,} things")
        work = self._looks // _LOOKS_A_UNIT_OF_WORK - before // _LOOKS_A_UNIT_OF_WORK
        if work and not self._dry:
            self._match.spend(work)

    def _passes(
        self, subject: Subject, when: SimpleConditions | None, unless: SimpleConditions | None
    ) -> bool:
        if when is not None and not all(self._tests(when, subject, True)):
            return False
        return unless is None or not any(self._tests(unless, subject, False))

    def _tests(self, tests: SimpleConditions, subject: Subject, wanted: bool) -> Iterator[bool]:
        """Each test's result, cheapest first. Chance is last, and drawn only if it matters."""
        match = self._match
        self._look(2)
        if tests.activity is not None:
            named = (tests.activity,) if isinstance(tests.activity, str) else tests.activity
            yield match.phase.activity in named
        if tests.round is not None:
            yield tests.round.fits(match.phase.round)
        if tests.health_below is not None:
            yield subject.health < tests.health_below
        if tests.status is not None:
            yield tests.status.fits(subject.statuses.count(tests.status.id))
        if tests.counter is not None:
            yield self._counter_passes(tests.counter, subject.owner)
        if tests.enclosed is not None:
            yield is_enclosed(match, subject.corner, subject.size) == tests.enclosed
        if isinstance(tests, Conditions) and tests.there is not None:
            yield tests.there.fits(self._count(tests.there, subject))
        if tests.chance is not None:
            yield wanted if self._dry else self._random(1_000_000) < tests.chance * 1_000_000

    def _counter_passes(self, test: CounterTest, seat: int | None) -> bool:
        match = self._match
        value = match.counter(seat, test.name)
        if test.rank is None or not test.fits(value):
            return test.fits(value)
        enemies = [s.index for s in match.seats if not s.out and match.hostile(seat, s.index)]
        theirs = [match.counter(enemy, test.name) for enemy in enemies]
        return bool(theirs) and (
            value > max(theirs) if test.rank == "first" else value < min(theirs)
        )

    def _count(self, there: Filter, subject: Subject) -> int:
        origin = self._origin(there, "board" if there.radius is None else None, subject)
        if there.tiles is None:
            return sum(self._entity_passes(e, there) for e in self._near(there, origin, subject))
        places = self._tiles_near(there, origin)
        if there.when is None and there.unless is None:
            return len(places)
        return sum(self._tile_passes((x, z), there) for x, z in places.tolist())

    def _origin(self, to: Filter, default: Around | None, subject: Subject) -> Origin:
        """What a selection looks round. None is something that is gone."""
        cause, around = self._cause, to.around
        if around is None and to.radius is None:
            around = default
        if around is None:
            is_bearer = subject is self._bearer
            if is_bearer and cause.focus is not None and to.radius is not None:
                return cause.focus
            if is_bearer and cause.struck is not None:
                around = "tile"
            elif subject.corner is None:
                around = "board" if to.radius is None else "tile"
            else:
                # These could never mean the bearer itself.
                elsewhere = to.side in ("enemy", "neutral") or to.zone or to.tiles
                around = "board" if elsewhere and to.radius is None else "self"
        if around == "board":
            return "board"
        if around == "tile":
            return None if cause.tile is None else Subject(None, None, cause.tile)
        if around == "self":
            return subject
        other = cause.other and self._match.entities.get(cause.other.entity)
        return Subject.of(other, self._match.tick) if other else None

    def _start(self, origin: Origin) -> Subject | None:
        """The place from which `nearest` measures."""
        if origin != "board":
            return origin
        if self._bearer.corner is None and self._cause.tile is not None:
            return Subject(None, None, self._cause.tile)
        return self._bearer

    def _near(self, to: Filter, origin: Origin, bearer: Subject) -> "list[Entity]":
        entities = self._match.entities
        if origin == "board":
            found = entities.with_role(to.roles[0]) if to.roles else list(entities)
        elif origin is None or origin.corner is None:
            return []
        elif to.radius is None and origin.entity is not None:
            found = list(filter(None, [entities.get(origin.entity)]))
        else:
            found = self._match.within(origin.corner, origin.size, to.radius or 0)
            if to.radius is not None:
                found = [entity for entity in found if entity.id != bearer.entity]
        self._look(4 + len(found))
        return [entity for entity in found if self._fits(entity, to)]

    def _fits(self, entity: "Entity", to: Filter) -> bool:
        match, seat, owner = self._match, self._cause.owner, entity.owner
        if to.side != "any":
            scenery = owner is None and not entity.is_unit
            if scenery != (to.side == "neutral"):
                return False
            if not scenery and match.hostile(seat, owner) != (to.side == "enemy"):
                return False
            if to.side == "own" and owner != seat:
                return False
        definition = entity.definition
        if not definition.roles.issuperset(to.roles):
            return False
        if to.tags and not all(tag in definition.tags for tag in to.tags):
            return False
        if to.zone is None:
            return True
        zone = match.board.layer(zone_layer(to.zone))
        return any(zone.item(t) > 0 for t in square(entity.standing_on(match.tick), entity.size))

    def _entity_passes(self, entity: "Entity", to: Filter) -> bool:
        if to.when is None and to.unless is None:
            return True
        return self._passes(Subject.of(entity, self._match.tick), to.when, to.unless)

    def _sorted(self, found: "list[Entity]", to: Targets, origin: Origin) -> "list[Entity]":
        if to.pick == "weakest":
            return sorted(found, key=lambda entity: entity.health)
        start, tick = self._start(origin), self._match.tick
        if to.pick == "random" or start is None or start.corner is None:
            return found
        self._look(len(found))
        corner, size = start.corner, start.size
        return sorted(found, key=lambda e: gap(corner, size, e.standing_on(tick), e.size))

    def _tiles_near(self, to: Filter, origin: Origin) -> "np.ndarray":
        """The tiles that fit, a row of (x, z) each."""
        board = self._match.board
        if origin == "board":
            left, near, right, far = 0, 0, board.width, board.depth
        elif origin is None or origin.corner is None:
            return np.empty((0, 2), np.intp)
        else:
            (x, z), reach = origin.corner, to.radius or 0
            left, near = max(0, x - reach), max(0, z - reach)
            right, far = x + origin.size + reach, z + origin.size + reach
        window = np.s_[left:right, near:far]
        terrain = board.terrain[window]
        fits = np.ones(terrain.shape, np.bool_)
        if to.tiles is not None:
            fits = terrain == (Terrain.WATER if to.tiles == "water" else Terrain.LAND)
        if to.tiles == "shore":
            fits &= self._match.cached("beside water", lambda: _beside_water(board.terrain))[window]
        if to.zone is not None:
            fits &= board.layer(zone_layer(to.zone))[window] > 0
        if to.side != "any":
            fits &= np.isin(self._match.ground()[window], self._holders(to.side))
        self._look(20 + terrain.size // _TILES_A_LOOK)
        places: np.ndarray = np.argwhere(fits) + np.array((left, near))
        return places

    def _holders(self, side: str) -> list[int]:
        """The seats whose ground is of a side."""
        match, owner = self._match, self._cause.owner
        if side in ("own", "neutral"):
            return [NOBODY if side == "neutral" or owner is None else owner]
        return [s.index for s in match.seats if match.hostile(owner, s.index) == (side == "enemy")]

    def _tile_passes(self, tile: Tile, to: Filter) -> bool:
        self._look(1)
        if to.when is None and to.unless is None:
            return True
        return self._passes(Subject(None, self._cause.owner, tile), to.when, to.unless)

    def _shuffled(self, items: Sequence[T]) -> Iterator[T]:
        """The items in a random order, drawing only for those that are taken."""
        moved: dict[int, int] = {}
        for first in range(len(items)):
            drawn = first if self._dry else first + self._random(len(items) - first)
            yield items[moved.get(drawn, drawn)]
            moved[drawn] = moved.get(first, first)

    def _random(self, below: int) -> int:
        return self._match.random(f"effects/{self._cause.owner}").integer(0, below - 1)


def is_enclosed(match: "Match", corner: Tile | None, size: int) -> bool:
    """Whether every tile of a square is some seat's ground."""
    if corner is None:
        return False
    ground = match.ground()
    return all(ground.item(tile) != NOBODY for tile in square(corner, size))


def _beside_water(terrain: "np.ndarray") -> Mask:
    water = np.pad(terrain == Terrain.WATER, 1)
    beside: Mask = water[:-2, 1:-1] | water[2:, 1:-1] | water[1:-1, :-2] | water[1:-1, 2:]
    return beside
