"""What to ring next: own castles, own guns, a yard, more castles, then room to grow."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np

from cannonade_bots.designs import plot_side
from cannonade_bots.grids import (
    Counts,
    corner_of,
    mask_of,
    square_sums,
    squared_distances,
    tiles_of,
    window_round,
)
from cannonade_bots.manner import Manner
from cannonade_bots.pieces import fit_chances
from cannonade_bots.rings import cheapest_ring, pieces_needed, search_window
from cannonade_bots.survey import Survey
from cannonade_core.api import Entity, Match, Role, Tile, regions, square, steps

# The tiles of board that may be searched in one tick; the search that passes it is the last.
_WORK_A_TICK, _WORK_A_RING = 1200, 300
# How far off a wall may be and still serve: in a repair, and in a new ring.
_MENDING, _NEW = 16, 3
_OWN_GROUND, _DEAREST = 3, 12
_TILES_A_PIECE_WALKED = 3.5
_SPARE_PLOTS = 3
_HARDEST_SIEGE = 250


class OutOfThought(Exception):
    """This tick's work is spent. Ask again on the next one, with the same drafts."""


@dataclass(frozen=True, slots=True)
class Goal:
    """Tiles to enclose, the gaps of their ring, and about how many pieces it will take."""

    name: str
    tiles: list[Tile]
    gaps: list[Tile]
    pieces: float


class Chooser:
    """One decision on a goal, with so many actions left in the phase.

    It may take several ticks, so the rings that it has worked out are kept in the bot's state.
    With `careful`, tiles that few pieces fit cost more.
    """

    def __init__(
        self, manner: Manner, seat: int, match: Match, survey: Survey, actions: float, careful: bool
    ) -> None:
        self.manner, self.seat, self.match, self.survey = manner, seat, match, survey
        self.actions, self.careful = actions, careful
        state = manner.state(seat, match)
        self._drafts, self._shelved, self._work = state.drafts, state.shelved, 0
        self.held = held_castles(seat, match)
        self.safe = any(map(survey.encloses, self.held))

    def choose(self) -> Goal | None:
        """The first goal that there is time for, else the first that a later phase can finish."""
        later = None
        for goal in self.goals():
            if goal is not None and goal.pieces <= self.actions:
                return goal
            later = later or goal
        return later

    def goals(self) -> Iterator[Goal | None]:
        """The best goal of each kind, most urgent first."""
        yield from self.repairs()
        if self.short_of_room:
            yield self.yard()
        yield self.claim()
        yield self.siege()
        yield self.room()

    def repairs(self) -> Iterator[Goal | None]:
        """Rings for what is open: one for all if it is cheap enough, else one at a time."""
        castles = [castle for castle in self.held if not self.survey.encloses(castle)]
        guns = [gun for gun in works(self.seat, self.match) if not self.survey.encloses(gun)]
        if not castles and not guns:
            return
        whole = self.ring(
            "all", [tile for entity in castles + guns for tile in entity.tiles], _MENDING
        )
        # With no castle safe, running out of time loses the match.
        if whole and whole.pieces <= self.actions * (0.8 if self.safe else 0.55):
            yield whole
        castle = self.cheapest(self._mend(castle) for castle in castles)
        if castle and not self.safe:
            yield Goal(castle.name, castle.tiles, castle.gaps, 0)
        yield castle
        guns.sort(key=lambda gun: self.steps_from_home(gun.centre))
        yield self.cheapest(self._mend(gun) for gun in guns[:3])

    def yard(self) -> Goal | None:
        """A ring round the cheapest bare square that holds a few guns."""
        return self.plot(4, None) or self.plot(3, None)

    def claim(self) -> Goal | None:
        """A ring round the cheapest of the nearest castles, with room for guns if time allows."""
        castles = self.claimable[: self.manner.claims]
        tight = self.cheapest(self.ring(_name(c), list(c.tiles), _NEW) for c in castles)
        if tight is None or not self.manner.margin or self.plots >= 2 * self.plots_needed:
            return tight
        roomy = self.ring(f"roomy {tight.name}", tight.tiles, _NEW, margin=self.manner.margin)
        if roomy and roomy.pieces <= min(self.actions / 2, tight.pieces + 6):
            return roomy
        return tight

    def siege(self) -> Goal | None:
        """A ring round the smallest enemy outpost. One breach then wins its castle."""
        survey, match = self.survey, self.match
        castles = [
            castle
            for castle in match.entities.with_role(Role.CASTLE)
            if castle.owner is not None
            and match.hostile(self.seat, castle.owner)
            and survey.outside.item(castle.centre)
            and f"siege {castle.id}" not in self._shelved
        ]
        if not castles or not self.manner.besieges:
            return None
        estates = regions(survey.outside & ~survey.free, diagonal=survey.diagonal)
        areas = np.bincount(estates.ravel())

        def trouble(castle: Entity) -> int:
            return int(areas[estates[castle.centre]]) + 4 * self.steps_from_home(castle.centre)

        for castle in sorted(castles, key=trouble)[:2]:
            if trouble(castle) <= _HARDEST_SIEGE:
                tiles = tiles_of(estates == estates[castle.centre])
                if goal := self.ring(f"siege {castle.id}", tiles, _NEW):
                    return goal
        return None

    def room(self) -> Goal | None:
        """The largest room that there is time for, toward a castle that it does not hold."""
        castles = self.match.entities.with_role(Role.CASTLE)
        others = [castle.centre for castle in castles if castle not in self.held]
        toward = min(others, key=self.steps_from_home, default=None)
        largest = int(min(7, max(3, self.actions / 2 - 1)))
        return self.plot(largest, toward) or self.plot(3, toward)

    @cached_property
    def claimable(self) -> list[Entity]:
        """The castles that a ring could win, nearest first."""
        castles = claimable_castles(self.seat, self.match, self.survey)
        shelved = self._shelved
        castles = [c for c in castles if c not in self.held and _name(c) not in shelved]
        return sorted(castles, key=lambda castle: self.steps_from_home(castle.centre))

    @property
    def short_of_room(self) -> bool:
        """Whether the guns that it may place would not fit on its closed ground."""
        return self.plots < self.plots_needed

    @cached_property
    def plots_needed(self) -> int:
        """How many squares the next guns will take."""
        if not self._plot_side:
            return 0
        parts = self.match.rules.allowance(self.seat, self.match)
        return max(_SPARE_PLOTS, ceil(parts / self._plot_side**2))

    @cached_property
    def plots(self) -> int:
        """How many such squares its closed ground has, counted up to twice the need."""
        side, taken, found = self._plot_side or 1, set[Tile](), 0
        whole = square_sums(self.survey.yard, side) == side * side
        reached = square_sums(self.survey.reach, side) >= side * side - 1
        for corner in tiles_of(whole & reached):
            if found >= 2 * self.plots_needed:
                break
            if corner not in taken and taken.isdisjoint(square(corner, side)):
                taken.update(square(corner, side))
                found += 1
        return found

    @cached_property
    def _plot_side(self) -> int:
        return plot_side(self.match)

    def plot(self, side: int, toward: Tile | None) -> Goal | None:
        """A ring round the bare square whose outline is cheapest and in reach."""
        survey = self.survey
        window = window_round(survey.reach & survey.free, side)
        free, blockers = survey.free[window], survey.blockers[window]
        if min(free.shape) < side + 2:
            return None
        prices = np.where(free, np.int32(1), ~blockers * np.int32(4))
        outline = square_sums(prices, side + 2) - square_sums(prices, side)[1:-1, 1:-1]
        bare = square_sums(free & survey.outside[window], side)[1:-1, 1:-1]
        reached = square_sums(survey.reach[window], side + 2) > 0
        left, near = corner_of(window)
        x, z = toward or (self.held[0].centre if self.held else (left, near))
        away = squared_distances(outline.shape, (x - left - side // 2, z - near - side // 2))
        scores = outline - bare + np.sqrt(away) / 4
        scores[~reached | (bare < side * side - max(0, side - 4) * side // 2)] = np.inf
        for _ in range(3):
            best = divmod(int(scores.argmin()), scores.shape[1])
            if scores[best] == np.inf:
                break
            corner = left + best[0] + 1, near + best[1] + 1
            tiles = [tile for tile in square(corner, side) if survey.free.item(tile)]
            if goal := self.ring(f"plot {side} {corner}", tiles, _NEW):
                return goal
            scores[max(0, best[0] - 2) : best[0] + 3, max(0, best[1] - 2) : best[1] + 3] = np.inf
        return None

    def _mend(self, entity: Entity) -> Goal | None:
        return self.ring(_name(entity), list(entity.tiles), _MENDING, thrifty=True)

    def ring(
        self, name: str, tiles: list[Tile], radius: int, *, margin: int = 0, thrifty: bool = False
    ) -> Goal | None:
        """The cheapest ring round some tiles. Unless `thrifty`, it gives up no ground lightly."""
        if name in self._shelved:
            return None
        survey = self.survey
        if name not in self._drafts:
            if self._work >= _WORK_A_TICK:
                raise OutOfThought
            window = search_window(survey, mask_of(survey.free.shape, tiles), radius)
            self._work += _WORK_A_RING + int(np.count_nonzero(survey.outside[window]))
            costs = self._fit_costs if thrifty else self._fit_costs * self._ground_costs
            self._drafts[name] = cheapest_ring(
                survey, tiles, margin=margin, costs=costs, radius=radius
            )
        gaps = self._drafts[name]
        if not gaps:
            self._shelved.append(name)
            return None
        walk = 0.0
        if not any(survey.reach.item(gap) for gap in gaps):
            walk = nearest_gap(survey, gaps)[1] / _TILES_A_PIECE_WALKED
        return Goal(name, tiles, gaps, pieces_needed(gaps) + walk)

    @cached_property
    def _ground_costs(self) -> Counts:
        return np.where(self.match.ground() == self.seat, np.int32(_OWN_GROUND), np.int32(1))

    @cached_property
    def _fit_costs(self) -> Counts:
        free = self.survey.free
        if not self.careful:
            return free.astype(np.int32)
        chances = fit_chances(self.match, free)
        costs: Counts = np.minimum(_DEAREST, 250 // np.maximum(chances, 1)) * (chances > 0)
        return costs

    def steps_from_home(self, tile: Tile) -> int:
        """How far a tile is from the nearest castle that it holds."""
        return min((steps(tile, castle.centre) for castle in self.held), default=0)

    @staticmethod
    def cheapest(goals: Iterable[Goal | None]) -> Goal | None:
        """The one that takes fewest pieces."""
        return min(filter(None, goals), key=lambda goal: goal.pieces, default=None)


def held_castles(seat: int, match: Match) -> list[Entity]:
    """The castles that a seat stands to lose: those on its ground, and its own that can burn."""
    ground = match.ground()
    return [
        castle
        for castle in match.entities.with_role(Role.CASTLE)
        if ground.item(castle.centre) == seat
        or (castle.owner == seat and Role.IMMUNE not in castle.roles)
    ]


def claimable_castles(seat: int, match: Match, survey: Survey) -> list[Entity]:
    """The castles on nobody's ground, and not a friend's, beside which a seat may build."""
    ground, found = match.ground(), []
    for castle in match.entities.with_role(Role.CASTLE):
        (x, z), side = castle.tile, castle.size + 2
        if (
            (castle.owner == seat or match.hostile(seat, castle.owner))
            and ground.item(castle.centre) < 0
            and not survey.encloses(castle)
            and survey.free[max(0, x - 2) : x + side, max(0, z - 2) : z + side].any()
        ):
            found.append(castle)
    return found


def works(seat: int, match: Match) -> list[Entity]:
    """A seat's buildings that are neither walls nor castles."""
    board = match.board
    ids = board.occupant[(board.owners == seat) & (board.walls != seat)].tolist()
    found = filter(None, map(match.entities.get, sorted(set(ids))))
    return [entity for entity in found if Role.CASTLE not in entity.roles]


def nearest_gap(survey: Survey, gaps: list[Tile]) -> tuple[Tile, float]:
    """The gap that is closest to where a seat may build, and how far that is."""
    frontier = np.argwhere(survey.reach & survey.free)
    if not len(frontier):
        return gaps[0], np.inf
    offsets = np.array(gaps)[:, None] - frontier
    distances = (offsets * offsets).sum(axis=2).min(axis=1)
    return gaps[int(distances.argmin())], float(np.sqrt(distances.min()))


def _name(entity: Entity) -> str:
    return f"building {entity.id}"
