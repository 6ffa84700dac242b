"""The warlord in the wall phase: it leaves gaps that the next pieces will fit."""

from collections.abc import Iterator

import numpy as np

from cannonade_bots.phases.goals import ROOM, Goal, GoalPlanner
from cannonade_bots.phases.wall_phase import WallTurn
from cannonade_bots.planner.grids import (
    Counts,
    corner_of,
    mask_of,
    squared_distances,
    tiles_of,
    window_round,
)
from cannonade_bots.planner.holdings import held_castles
from cannonade_bots.planner.pieces import Cells, Move, filling_moves, fit_chances
from cannonade_bots.planner.rings import pieces_needed
from cannonade_bots.planner.survey import Survey
from cannonade_core.api import Mask

PRIZES = "prizes"
"""The layer of the board in which a rule set gives the points for enclosing a tile."""

_MOVES_WEIGHED, _PRIZES_WEIGHED = 16, 4
# The worth of a storey on an outer wall within five tiles of a castle.
_VITAL = 95


class WarlordGoalPlanner(GoalPlanner):
    """The knight's goals, and the tiles that pay a prize."""

    def goals(self) -> Iterator[Goal | None]:
        yield from self.repairs()
        yield self.prize()
        if self.short_of_room:
            yield self.yard()
        yield self.claim()
        yield self.siege()
        yield self.room()

    def prize(self) -> Goal | None:
        """A ring round the prize that is cheapest to enclose."""
        survey = self.survey
        tiles = tiles_of((self.match.board.layer(PRIZES) > 0) & survey.free & survey.outside)
        tiles.sort(key=self.steps_from_home)
        return self.cheapest(
            self.new_ring(f"prize {tile}", [tile]) for tile in tiles[:_PRIZES_WEIGHED]
        )


class WarlordWallTurn(WallTurn):
    """One turn of a warlord that holds a wall piece."""

    planner = WarlordGoalPlanner

    @property
    def careful(self) -> bool:
        return True

    def fill(self, cells: Cells, closed: Survey) -> list[Move]:
        """Of the moves that cover most, the one after which the ring should take fewest pieces.

        A storey on a castle's ring comes before another spare room.
        """
        if self.state.goal.startswith(ROOM):
            storeys = self.stack(cells)
            if storeys and storeys[0].worth >= _VITAL * len(cells):
                return storeys
        gaps = self.state.gaps
        moves = filling_moves(self.survey, cells, gaps, closed, _MOVES_WEIGHED)
        if len(moves) < 2:
            return moves
        shape = self.survey.free.shape
        window = window_round(mask_of(shape, gaps), 4)
        left, near = corner_of(window)
        boards = np.array([(self.survey.free & ~mask_of(shape, m.covers))[window] for m in moves])
        prizes = self.match.board.layer(PRIZES)

        def price(move: Move, chances: Counts) -> float:
            rest = [gap for gap in gaps if gap not in move.covers]
            waiting = sum(
                10_000 // max(15, chances.item(x - left, z - near)) - 100 for x, z in rest
            )
            spoiled = sum(
                closed.yard.item(tile) + 30 * (prizes.item(tile) > 0) for tile in move.covers
            )
            return pieces_needed(rest) + waiting / 200 + spoiled / 10

        prices = list(map(price, moves, fit_chances(self.match, boards)))
        return [moves[prices.index(min(prices))]]

    def storey_worth(self, bare: Mask) -> Counts:
        """Most on the outer walls of its castles' rooms, where one hit would open a castle."""
        nearest = np.full(bare.shape, 100, np.int32)
        for castle in held_castles(self.seat, self.match):
            np.minimum(nearest, squared_distances(bare.shape, castle.centre), out=nearest)
        worth: Counts = self.survey.exposed * (120 - nearest)
        return worth

    def shed(self, cells: Cells, closed: Survey) -> None:
        """Put a piece out of the way rather than wait out a discard."""
        if not self.play(self.dump(cells, closed)):
            super().shed(cells, closed)
