"""Where a wall piece does most good, and how likely the next one is to fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cannonade_bots.planner.grids import Counts
from cannonade_bots.planner.rings import loose_ends
from cannonade_bots.planner.survey import BitSurvey, Survey
from cannonade_core.api import Command, Match, PieceDef, Tile, turned
from cannonade_core.unstable import BitGrid

Cells = tuple[Tile, ...]

# What it is worth to cover a gap, each loose end of one, closed ground, and any other tile.
_GAP, _LOOSE_END, _INSIDE, _WASTED = 100, 20, -30, -1


@dataclass(frozen=True, slots=True)
class Move:
    """The piece in hand on `tile`, after `turns` more quarter turns. It then `covers` these."""

    tile: Tile
    turns: int
    covers: Cells
    worth: int

    def play(self, seat: int, match: Match) -> bool:
        """Turn the piece and place it. If the rules refuse, it is turned back."""
        if self.turns and match.command(Command(seat, "turn", value=self.turns)) is not None:
            return False
        if match.command(Command(seat, "place", self.tile)) is None:
            return True
        if self.turns:
            match.command(Command(seat, "turn", value=4 - self.turns))
        return False


def piece_in_hand(seat: int, match: Match) -> Cells | None:
    """The cells of the piece that a seat can place now, turned as it is held."""
    hand = match.seats[seat].hand
    if hand is None or hand.kind != "piece" or hand.ready_at > match.tick:
        return None
    return turned(match.catalog.get(PieceDef, hand.id).cells, hand.turns)


def best_placement(survey: Survey, cells: Cells, gaps: Sequence[Tile]) -> Move | None:
    """The move that covers most gaps and least ground inside their ring; None if none covers any.

    It prefers lone gaps and the ends of runs, so as not to leave holes of one tile.
    """
    bits, wanted = survey._bits, survey._pack(gaps)
    moves = filling_moves(bits, cells, wanted, bits.with_walls(wanted), 1)
    return moves[0] if moves else None


def filling_moves(
    survey: BitSurvey, cells: Cells, gaps: int, closed: BitSurvey, count: int
) -> list[Move]:
    """The best moves that cover a gap. `closed` is the board with the gaps filled."""
    grid, size = survey.grid, len(cells)
    poses, (ends, alone), inside = _poses(cells, grid), loose_ends(grid, gaps), closed.yard
    covering = [_by_gaps_covered(pose, survey, gaps) for pose in poses]
    found: list[tuple[int, int, int]] = []
    for covered in range(size, 0, -1):
        plain = _GAP * covered + _WASTED * (size - covered)
        if len(found) == count:
            most_ends = min(covered, ends.bit_count()) + min(covered, alone.bit_count())
            if plain + _LOOSE_END * most_ends < -found[-1][0]:
                break
        for number, levels in enumerate(covering):
            places, shape = levels[covered] ^ levels[covered + 1], poses[number].shape
            while places:
                place = places.bit_length() - 1
                places ^= 1 << place
                under = shape << place
                loose = (under & ends).bit_count() + (under & alone).bit_count()
                worth = plain + _LOOSE_END * loose + _INSIDE * (under & inside).bit_count()
                found.append((-worth, number, place))
        found.sort()
        del found[count:]
    return [poses[number].move(place, -loss) for loss, number, place in found]


def _by_gaps_covered(pose: "_Pose", survey: BitSurvey, gaps: int) -> list[int]:
    """For each number from 0, the legal places at which a pose covers at least so many gaps."""
    levels = [pose.places(survey.free, survey.reach)] + [0] * (len(pose.offsets) + 1)
    for done, offset in enumerate(pose.offsets):
        under = gaps >> offset
        for level in range(done, -1, -1):
            levels[level + 1] |= levels[level] & under
    return levels


def best_moves(
    grid: BitGrid, cells: Cells, worth: Counts, allowed: int, *touching: int
) -> list[Move]:
    """The move of highest total `worth` that lies on `allowed` and covers some of each set."""
    moves = []
    for pose in _poses(cells, grid):
        if legal := pose.places(allowed, *touching):
            places = grid.unpack(legal).ravel().nonzero()[0]
            totals = worth.take(np.add.outer(pose.offsets, places)).sum(axis=0)
            best = totals.argmax()
            moves.append(pose.move(places.item(best), totals.item(best)))
    return [max(moves, key=lambda move: move.worth)] if moves else []


class Draws:
    """The pieces that could come next, and how likely one is to fit.

    If the rules do not deal by weight, all pieces count alike.
    """

    def __init__(self, match: Match, grid: BitGrid) -> None:
        pieces = match.stock.pieces.values()
        weighted = [(round(1000 * piece.draw_weight), piece.cells) for piece in pieces]
        weighted = [pair for pair in weighted if pair[0]] or [(1, cells) for _, cells in weighted]
        self._pieces = [(weight, _poses(cells, grid)) for weight, cells in weighted]
        self._grid, self._whole = grid, max(1, sum(weight for weight, _ in weighted))

    def chances(self, free: int) -> Counts:
        """For each tile, the chance in percent that the next piece can cover it."""
        weights = self._grid.unpack(free) * np.int64(self._whole if self._pieces else 0)
        for weight, missed in self._misses(free, free):
            weights[self._grid.unpack(missed)] -= weight
        return (-(-100 * weights // self._whole)).astype(np.int32)

    def doubtful(self, free: int, tiles: int) -> list[int]:
        """The same chance for each of these free tiles that some piece cannot cover."""
        lost: dict[Tile, int] = {}
        for weight, missed in self._misses(free, tiles):
            for tile in self._grid.tiles(missed):
                lost[tile] = lost.get(tile, 0) + weight
        return [100 - 100 * weight // self._whole for weight in lost.values()]

    def _misses(self, free: int, tiles: int) -> list[tuple[int, int]]:
        """The weight of each piece that cannot cover all of these tiles, and those it cannot."""
        misses = []
        for weight, poses in self._pieces:
            missed = tiles
            for pose in poses:
                places, covered = pose.on_board, 0
                for offset in pose.offsets:
                    places &= free >> offset
                for offset in pose.offsets:
                    covered |= places << offset
                missed ^= missed & covered
                if not missed:
                    break
            else:
                misses.append((weight, missed))
        return misses


class _Pose(NamedTuple):
    """A piece turned one way. Its place is the bit of its lowest cell, which `offsets` are from."""

    turns: int
    cells: Cells
    offsets: tuple[int, ...]
    shape: int
    on_board: int
    depth: int

    def places(self, allowed: int, *touching: int) -> int:
        """Where it lies on `allowed` and covers some of each other set."""
        places, offsets = self.on_board, self.offsets
        for offset in offsets:
            places &= allowed >> offset
        for tiles in touching:
            touched = 0
            for offset in offsets:
                touched |= tiles >> offset
            places &= touched
        return places

    def move(self, place: int, worth: int) -> Move:
        (x, z), (low_x, low_z) = divmod(place, self.depth), min(self.cells)
        x, z = x - low_x, z - low_z
        return Move((x, z), self.turns, tuple([(x + dx, z + dz) for dx, dz in self.cells]), worth)


@lru_cache(maxsize=512)
def _poses(cells: Cells, grid: BitGrid) -> tuple[_Pose, ...]:
    """The piece's different shapes, each with the turns that give it."""
    poses: dict[frozenset[Tile], _Pose] = {}
    for turns in range(4):
        pose = turned(cells, turns)
        low_x, low_z = min(pose)
        moved = frozenset((x - low_x, z - low_z) for x, z in pose)
        # A piece need not have a block under the cursor, which must be on the board all the same.
        xs, zs = zip((-low_x, -low_z), *moved, strict=True)
        on_board = grid.box(-min(xs), -min(zs), grid.width - max(xs), grid.depth - max(zs))
        if on_board and moved not in poses:
            offsets = tuple(sorted(x * grid.depth + z for x, z in moved))
            shape = sum(1 << offset for offset in offsets)
            poses[moved] = _Pose(turns, pose, offsets, shape, on_board, grid.depth)
    return tuple(poses.values())
