"""The wall phase: keeping a plan, and making the most of each piece."""

from math import inf

import numpy as np

from cannonade_bots.base import RingBot
from cannonade_bots.phases.goals import ROOM, BudgetSpent, GoalPlanner
from cannonade_bots.planner.grids import Counts, squared_distances
from cannonade_bots.planner.holdings import held_castles
from cannonade_bots.planner.pieces import Cells, Move, best_moves, filling_moves, piece_in_hand
from cannonade_bots.planner.rings import nearest_gap, pieces_needed
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import Command, Match, Role, ticks
from cannonade_core.unstable import BitGrid

# Pieces in a row that cover no gap, before it looks for another ring, and before it gives up.
_PATIENCE, _DESPAIR = 2, 8
_IDLE_ACTIONS = 3


class WallTurn:
    """One turn of a bot that holds a wall piece."""

    planner = GoalPlanner
    survey: BitSurvey

    def __init__(self, bot: RingBot, seat: int, match: Match) -> None:
        self.bot, self.seat, self.match = bot, seat, match
        self.state = bot.state(seat, match)
        self.interval = ticks(bot.build_interval)
        self.grid = BitGrid.of(match.board.shape)
        self.gaps = self.grid.bits(self.state.gaps)
        ends = match.phase.ends
        self.actions = inf if ends is None else (ends - match.tick) // self.interval + 1

    def act(self) -> int:
        """Place or discard the piece, and give the ticks until the next turn."""
        cells = piece_in_hand(self.seat, self.match)
        if cells is None:
            return self.interval
        if not self.gaps and (wait := self._ticks_to_own_tick()):
            return wait
        self.survey = BitSurvey.of(self.seat, self.match)
        self.gaps &= ~self.survey.blockers
        try:
            closed = self.review()
        except BudgetSpent:
            return self._ticks_to_own_tick() or len(self.match.seats)
        done = closed is None or self.state.goal.startswith(ROOM)
        if done and self.bot._offer_to_end_phase(self.seat, self.match):
            return self.interval
        if closed is None:
            return self.interval * (1 if self.play(self.stack(cells)) else _IDLE_ACTIONS)
        if self.play(moves := self.fill(cells, closed)):
            self.state.misses = 0
            self.state.gaps = [gap for gap in self.state.gaps if gap not in moves[0].covers]
        elif not self.play(self.walk(cells, closed)):
            self.miss()
            if not self.play(self.stack(cells)):
                self.shed(cells, closed)
        return self.interval

    def review(self) -> BitSurvey | None:
        """Bring the plan up to date, and give the board as it will be once the plan is built."""
        state, survey = self.state, self.survey
        if self.gaps and self.still_sound():
            closed = survey.with_walls(self.gaps)
            # Blocks that stuck out may have closed the ring along another line.
            self.gaps &= closed.exposed
            if self.gaps:
                if self.gaps.bit_count() < len(state.gaps):
                    state.gaps = self.grid.tiles(self.gaps)
                return closed
        state.gaps = []
        if self._ticks_to_own_tick():
            raise BudgetSpent
        planner = self.planner(self.bot, self.seat, self.match, survey, self.actions, self.careful)
        goal = planner.choose()
        state.rings = {}
        if goal is None:
            return None
        if goal.name != state.goal:
            state.misses, state.away = 0, None
        self.gaps, state.gaps = goal.gaps, self.grid.tiles(goal.gaps)
        state.goal, state.goal_tiles = (
            goal.name,
            self.grid.tiles(goal.tiles) if self.careful else [],
        )
        state.in_time = pieces_needed(self.grid, goal.gaps) <= self.actions
        return survey.with_walls(goal.gaps)

    def _ticks_to_own_tick(self) -> int:
        """Seats take the ticks in turn for their planning, so that no tick has to bear it all."""
        return (self.seat - self.match.tick) % len(self.match.seats)

    @property
    def careful(self) -> bool:
        """Whether it weighs how well pieces fit, as it does once a ring has proved awkward."""
        return self.state.careful

    def still_sound(self) -> bool:
        """Whether what is left of the ring can still be built, and in the time that it expected."""
        if self.gaps & ~self.survey.free:
            return False
        if self.careful and not self.survey.exposed & self.grid.bits(self.state.goal_tiles):
            return False
        return (
            not self.state.in_time
            or self.gaps.bit_count() <= self.actions
            or pieces_needed(self.grid, self.gaps) <= self.actions + 1
        )

    def fill(self, cells: Cells, closed: BitSurvey) -> list[Move]:
        """The move that covers most gaps."""
        return filling_moves(self.survey, cells, self.gaps, closed, 1)

    def walk(self, cells: Cells, closed: BitSurvey) -> list[Move]:
        """The move that brings a gap nearest to being in reach, if it brings one nearer at all."""
        survey = self.survey
        far = self.gaps & ~survey.reach
        if not far:
            return []
        gap, away = nearest_gap(survey, far)
        distances = squared_distances(self.match.board.shape, gap)
        closer = self.grid.pack(distances < (away + 1.5) * (away + 1.5))
        allowed = survey.free & closed.outside
        moves = best_moves(self.grid, cells, -distances, allowed, survey.reach, closer)
        # A walk that gained nothing is a miss, or a bot could follow a cliff for a whole phase.
        if moves and self.state.away is not None and away >= self.state.away:
            self.miss()
        self.state.away = away
        return moves

    def miss(self) -> None:
        """Note a piece that did nothing for the ring."""
        state = self.state
        state.misses += 1
        if state.misses % _PATIENCE == 0:
            state.careful, state.gaps = True, []
        castles = held_castles(self.seat, self.match, state.castles)
        if state.misses >= _DESPAIR and any(map(self.survey.encloses, castles)):
            state.shelved.append(state.goal)

    def stack(self, cells: Cells) -> list[Move]:
        """The move that adds the most useful storeys."""
        walls = self.match.entities.owned_by(self.seat, Role.STACKS)
        bare = self.grid.bits([wall.tile for wall in walls if not wall.storeys])
        return best_moves(self.grid, cells, self.storey_worth(), bare) if bare else []

    def storey_worth(self) -> Counts:
        """What a storey is worth on each wall."""
        return self.grid.unpack(self.survey.exposed).astype(np.int32)

    def shed(self, cells: Cells, closed: BitSurvey) -> None:
        """Be rid of a piece: discard it or, if the rules refuse, put it out of the way."""
        if self.match.command(Command(self.seat, "discard")) is not None:
            self.play(self.dump(cells, closed))

    def dump(self, cells: Cells, closed: BitSurvey) -> list[Move]:
        """The move that is furthest from any castle, and outside the ring if it can be."""
        survey = self.survey
        worth = np.full(self.match.board.shape, 400, np.int32)
        for castle in self.match.entities.with_role(Role.CASTLE):
            np.minimum(worth, squared_distances(worth.shape, castle.centre), out=worth)
        worth[self.grid.unpack(closed.outside)] += 1000
        return best_moves(self.grid, cells, worth, survey.free, survey.reach)

    def play(self, moves: list[Move]) -> bool:
        """Make the first of the moves that the rules allow."""
        return any(move.play(self.seat, self.match) for move in moves)
