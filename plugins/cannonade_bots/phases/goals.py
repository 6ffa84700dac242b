"""What to ring next: own castles, own guns, a yard, more castles, then room to grow."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from itertools import islice
from math import ceil
from operator import or_

import numpy as np

from cannonade_bots.base import RingBot
from cannonade_bots.phases.designs import plot_side
from cannonade_bots.planner.grids import Counts
from cannonade_bots.planner.holdings import (
    claimable_castles,
    held_castles,
    open_buildings,
    walls_decide,
)
from cannonade_bots.planner.pieces import Draws
from cannonade_bots.planner.plots import cheap_squares, count_plots
from cannonade_bots.planner.rings import (
    MENDING_RADIUS,
    find_ring,
    nearest_gap,
    pieces_needed,
    search_window,
)
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import Entity, Match, Role, Tile, steps

ROOM = "room"
"""The start of the name of a spare room, the goal when there is no better one."""

# The tiles of board that may be searched in one tick; the search that passes it is the last.
_WORK_A_TICK, _WORK_A_RING = 1000, 300
# How far off a wall may be and still serve in a new ring.
_NEW_RADIUS = 3
_OWN_GROUND, _DEAREST = 3, 12
_TILES_A_PIECE_WALKED = 3.5
_YARD_SIDE, _SPARE_TILES, _SQUARES_TRIED = 4, 12, 3
# An outpost's tiles, and four for each step to it.
_HARDEST_SIEGE = 250


class BudgetSpent(Exception):
    """This tick's planning budget is used up. The rings found so far are kept for the next."""


@dataclass(frozen=True, slots=True)
class Goal:
    """Tiles to enclose, the gaps of their ring, and about how many pieces it will take."""

    name: str
    tiles: int
    gaps: int
    pieces: float


class GoalPlanner:
    """One decision on a goal, with so many actions left in the phase.

    It may take several ticks, so the rings that it has worked out are kept in the bot's state.
    With `careful`, tiles that few pieces fit cost more.
    """

    def __init__(
        self,
        bot: RingBot,
        seat: int,
        match: Match,
        survey: BitSurvey,
        actions: float,
        careful: bool,
    ) -> None:
        self.bot, self.seat, self.match, self.survey = bot, seat, match, survey
        self.actions, self.careful = actions, careful
        state = bot.state(seat, match)
        self._rings, self._shelved, self._work = state.rings, state.shelved, 0
        self.held = held_castles(seat, match, state.castles)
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
        guns = open_buildings(self.seat, self.match, self.survey)
        if not castles and not guns:
            return
        tiles = reduce(or_, map(self.survey.under, castles + guns))
        whole = self._ring("all", tiles, MENDING_RADIUS)
        # With no castle safe, running out of time loses the match.
        if whole and whole.pieces <= self.actions * (0.8 if self.safe else 0.55):
            yield whole
        castle = self.cheapest(self._mend(castle) for castle in castles)
        if castle and not self.safe:
            # Its last hope is tried whether or not there seems to be time.
            yield Goal(castle.name, castle.tiles, castle.gaps, 0)
        yield castle
        guns.sort(key=lambda gun: self.steps_from_home(gun.centre))
        yield self.cheapest(self._mend(gun) for gun in guns[:3])

    def yard(self) -> Goal | None:
        """A ring round the cheapest bare square that holds a few guns."""
        # With no ground at all for a gun, any nook is better than none.
        sides = range(_YARD_SIDE, 2 if self.survey.yard else 0, -1)
        return next(filter(None, (self._ring_a_square("yard", side, None) for side in sides)), None)

    def claim(self) -> Goal | None:
        """A ring round the cheapest of the nearest castles, with room for guns if time allows."""
        castles = self.claimable[: self.bot.claims]
        tight = self.cheapest(self.new_ring(_name(c), self.survey.under(c)) for c in castles)
        if tight is None:
            return None
        joined = self._joined(next(c for c in castles if _name(c) == tight.name))
        if joined and joined.pieces <= self.actions:
            return joined
        if not self.bot.margin or self.plots >= 2 * self.plots_needed:
            return tight
        roomy = self.new_ring(f"wide {tight.name}", tight.tiles, self.bot.margin)
        if roomy and roomy.pieces <= min(self.actions / 2, tight.pieces + 6):
            return roomy
        return tight

    def _joined(self, castle: Entity) -> Goal | None:
        """A ring round a neutral castle and the way home, which shields a side of the home ring.

        Where every shell goes to a wall, a lone outpost takes the pieces that home needs.
        """
        if not (self.bot.joins and self.held and castle.owner is None and walls_decide(self.match)):
            return None
        survey, (x, z) = self.survey, castle.centre
        home = min((held.centre for held in self.held), key=partial(steps, castle.centre))
        count, across, down = steps(home, castle.centre), home[0] - x, home[1] - z
        way = [(round(x + across * n / count), round(z + down * n / count)) for n in range(count)]
        tiles = survey.under(castle) | survey.grid.bits(way) & survey.free
        return self.new_ring(f"joined {_name(castle)}", tiles, 1)

    def siege(self) -> Goal | None:
        """A ring round the smallest enemy outpost. One breach then wins its castle."""
        survey, match = self.survey, self.match
        castles = [
            castle
            for castle in match.entities.with_role(Role.CASTLE)
            if castle.owner is not None
            and match.hostile(self.seat, castle.owner)
            and survey.grid.has(survey.outside, castle.centre)
            and f"siege {castle.id}" not in self._shelved
        ]
        if not castles or not self.bot.besieges:
            return None
        grid, taken = survey.grid, survey.outside & ~survey.free
        outposts, tiles = [], 0
        for castle in castles:
            if not grid.has(tiles, castle.centre):
                tiles = grid.flood(grid.bits([castle.centre]), taken, diagonal=survey.diagonal)
            outposts.append(
                (tiles.bit_count() + 4 * self.steps_from_home(castle.centre), castle.id, tiles)
            )
        for trouble, number, tiles in sorted(outposts)[:2]:
            if trouble <= _HARDEST_SIEGE and (goal := self.new_ring(f"siege {number}", tiles)):
                return goal
        return None

    def room(self) -> Goal | None:
        """The largest room that there is time for, toward a castle that it does not hold."""
        castles = self.match.entities.with_role(Role.CASTLE)
        others = [castle.centre for castle in castles if castle not in self.held]
        toward = min(others, key=self.steps_from_home, default=None)
        largest = int(min(7, max(3, self.actions / 2 - 1)))
        return self._ring_a_square(ROOM, largest, toward) or self._ring_a_square(ROOM, 3, toward)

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
        state = self.bot.state(self.seat, self.match)
        if state.parts is None:
            state.parts = self.match.rules.allowance(self.seat, self.match)
        area = self._plot_side**2
        return max(_SPARE_TILES // area, ceil(state.parts / area))

    @cached_property
    def plots(self) -> int:
        """How many such squares its closed ground has, counted up to twice the need."""
        return count_plots(self.survey, self._plot_side or 1, 2 * self.plots_needed)

    @cached_property
    def _plot_side(self) -> int:
        # A gun too large for a yard must wait for a room.
        return min(_YARD_SIDE, plot_side(self.match))

    def _ring_a_square(self, purpose: str, side: int, toward: Tile | None) -> Goal | None:
        toward = toward or (self.held[0].centre if self.held else (0, 0))
        for corner in islice(cheap_squares(self.survey, side, toward), _SQUARES_TRIED):
            tiles = self.survey.grid.square(corner, side) & self.survey.free
            if goal := self.new_ring(f"{purpose} {side} {corner}", tiles):
                return goal
        return None

    def new_ring(self, name: str, tiles: int, margin: int = 0) -> Goal | None:
        """A ring round something that it does not have. If there is none, it stops looking."""
        goal = self._ring(name, tiles, _NEW_RADIUS, margin=margin)
        if goal is None and name not in self._shelved:
            self._shelved.append(name)
        return goal

    def _mend(self, entity: Entity) -> Goal | None:
        return self._ring(_name(entity), self.survey.under(entity), MENDING_RADIUS, thrifty=True)

    def _ring(
        self, name: str, tiles: int, radius: int, *, margin: int = 0, thrifty: bool = False
    ) -> Goal | None:
        """The cheapest ring round some tiles. Unless `thrifty`, it gives up no ground lightly."""
        if name in self._shelved:
            return None
        survey, grid = self.survey, self.survey.grid
        if name in self._rings:
            gaps = grid.bits(self._rings[name])
        elif self._work >= _WORK_A_TICK:
            raise BudgetSpent
        else:
            window = grid.box(*search_window(survey, tiles, radius))
            self._work += _WORK_A_RING + (survey.outside & window).bit_count()
            prices = self._fit_prices if thrifty else self._ground_prices
            gaps = find_ring(survey, tiles, radius, margin, prices) or 0
            self._rings[name] = grid.tiles(gaps)
        if not gaps:
            return None
        walk = 0.0 if gaps & survey.reach else nearest_gap(survey, gaps)[1] / _TILES_A_PIECE_WALKED
        return Goal(name, tiles, gaps, pieces_needed(grid, gaps) + walk)

    @cached_property
    def _ground_prices(self) -> Counts:
        prices = self._fit_prices
        return np.where(self.match.ground() == self.seat, _OWN_GROUND * prices, prices)

    @cached_property
    def _fit_prices(self) -> Counts:
        grid, free = self.survey.grid, self.survey.free
        if not self.careful:
            return grid.unpack(free).astype(np.int32)
        chances = Draws(self.match, grid).chances(free)
        prices: Counts = np.minimum(_DEAREST, 250 // np.maximum(chances, 1)) * (chances > 0)
        return prices

    def steps_from_home(self, tile: Tile) -> int:
        """How far a tile is from the nearest castle that it holds."""
        return min((steps(tile, castle.centre) for castle in self.held), default=0)

    @staticmethod
    def cheapest(goals: Iterable[Goal | None]) -> Goal | None:
        """The one that takes fewest pieces."""
        return min(filter(None, goals), key=lambda goal: goal.pieces, default=None)


def _name(entity: Entity) -> str:
    return f"building {entity.id}"
