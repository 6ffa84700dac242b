"""The warlord in the wall phase: it leaves gaps that the next pieces will fit."""

from collections.abc import Iterator
from math import inf

import numpy as np

from cannonade_bots.phases.goals import ROOM, Goal, GoalPlanner
from cannonade_bots.phases.wall_phase import WallTurn
from cannonade_bots.planner.grids import Counts, squared_distances
from cannonade_bots.planner.holdings import held_castles
from cannonade_bots.planner.pieces import Cells, Draws, Move, filling_moves
from cannonade_bots.planner.rings import pieces_needed
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.unstable import PRIZES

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
        survey, grid = self.survey, self.survey.grid
        prizes = grid.pack(self.match.board.layer(PRIZES) > 0)
        tiles = grid.tiles(prizes & survey.free & survey.outside)
        tiles.sort(key=self.steps_from_home)
        return self.cheapest(
            self.new_ring(f"prize {tile}", grid.bits([tile])) for tile in tiles[:_PRIZES_WEIGHED]
        )


class WarlordWallTurn(WallTurn):
    """One turn of a warlord that holds a wall piece."""

    planner = WarlordGoalPlanner

    @property
    def careful(self) -> bool:
        return True

    def fill(self, cells: Cells, closed: BitSurvey) -> list[Move]:
        """Of the moves that cover most, the one after which the ring should take fewest pieces.

        A storey on a castle's ring comes before another spare room.
        """
        if self.state.goal.startswith(ROOM):
            storeys = self.stack(cells)
            if storeys and storeys[0].worth >= _VITAL * len(cells):
                return storeys
        gaps, grid = self.gaps, self.grid
        moves = filling_moves(self.survey, cells, gaps, closed, _MOVES_WEIGHED)
        if len(moves) < 2:
            return moves
        draws, prizes = Draws(self.match, grid), grid.pack(self.match.board.layer(PRIZES) > 0)

        def least_price(move: Move) -> tuple[float, Move, int]:
            under = grid.bits(move.covers)
            spoiled = (under & closed.yard).bit_count() + 30 * (under & prizes).bit_count()
            return pieces_needed(grid, gaps & ~under) + spoiled / 10, move, under

        best, lowest = moves[0], inf
        for price, move, under in map(least_price, moves):
            if price < lowest:
                chances = draws.doubtful(self.survey.free & ~under, gaps & ~under)
                price += sum(10_000 // max(15, chance) - 100 for chance in chances) / 200
                if price < lowest:
                    best, lowest = move, price
        return [best]

    def storey_worth(self) -> Counts:
        """Most on the outer walls of its castles' rooms, where one hit would open a castle."""
        nearest = np.full(self.match.board.shape, 100, np.int32)
        for castle in held_castles(self.seat, self.match, self.state.castles):
            np.minimum(
                nearest, squared_distances(self.match.board.shape, castle.centre), out=nearest
            )
        worth: Counts = self.grid.unpack(self.survey.exposed) * (120 - nearest)
        return worth

    def shed(self, cells: Cells, closed: BitSurvey) -> None:
        """Put a piece out of the way rather than wait out a discard."""
        if not self.play(self.dump(cells, closed)):
            super().shed(cells, closed)
