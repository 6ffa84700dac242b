"""Where a wall piece does most good, and how likely the next one is to fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cannonade_bots.planner.grids import Counts, mask_of
from cannonade_bots.planner.rings import loose_ends
from cannonade_bots.planner.survey import Survey
from cannonade_core.api import Command, Mask, Match, PieceDef, Tile, turned

Cells = tuple[Tile, ...]
T = TypeVar("T", bound=np.generic)

GAP = 100
"""The worth of covering a gap in the middle of a run."""
_LOOSE_END, _INSIDE, _BARRED = 20, -30, -10_000_000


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
    moves = filling_moves(survey, cells, gaps, survey.with_walls(gaps), 1)
    return moves[0] if moves else None


def filling_moves(
    survey: Survey, cells: Cells, gaps: Sequence[Tile], closed: Survey, count: int
) -> list[Move]:
    """The best moves that cover a gap. `closed` is the board with the gaps filled."""
    wanted = mask_of(survey.free.shape, gaps)
    worth = closed.yard * np.int32(_INSIDE) - np.int32(1)
    for gap, ends in zip(gaps, loose_ends(gaps), strict=True):
        worth[gap] = GAP + _LOOSE_END * ends
    return ranked_moves(cells, worth, survey.free, (survey.reach, wanted), count)


def ranked_moves(
    cells: Cells, worth: Counts, allowed: Mask, touching: Iterable[Mask], count: int = 1
) -> list[Move]:
    """The moves of highest total `worth` that lie on `allowed` and cover some of each mask."""
    sheet = _Sheet(allowed.shape, _radius(cells))
    values = sheet.spread(np.where(allowed, worth, np.int32(_BARRED)), _BARRED)
    # A bit for each mask, so that one pass over the cells tests them all.
    masks = [mask * np.uint8(1 << bit) for bit, mask in enumerate(touching)]
    flags = sheet.spread(np.bitwise_or.reduce(masks), 0)
    poses = _poses(cells)
    totals = np.zeros((len(poses), sheet.length), np.int32)
    touched = np.zeros(totals.shape, np.uint8)
    for (_, pose), total, touch in zip(poses, totals, touched, strict=True):
        for cell in pose:
            under = sheet.shifted(cell)
            total += values[under]
            touch |= flags[under]
    # A piece need not have a block under the cursor, which must be on the board all the same.
    touched.reshape(len(poses), sheet.width, sheet.stride)[..., sheet.depth :] = 0
    legal = ((touched == (1 << len(masks)) - 1) & (totals > _BARRED // 2)).ravel().nonzero()[0]
    worths = totals.ravel()[legal]
    if count == 1 and len(legal):
        best = [worths.argmax()]
    else:
        best = list((-worths).argsort(kind="stable")[:count])
    moves = []
    for index in best:
        row, place = divmod(int(legal[index]), sheet.length)
        (turns, pose), (x, z) = poses[row], divmod(place, sheet.stride)
        covers = tuple((x + dx, z + dz) for dx, dz in pose)
        moves.append(Move((x, z), turns, covers, int(worths[index])))
    return moves


def fit_chances(match: Match, free: Mask) -> Counts:
    """For each tile, the chance in percent that the next piece can cover it.

    `free` may be a stack of boards. If the rules do not deal by weight, all pieces count alike.
    """
    pieces = list(match.stock.pieces.values())
    weights = [round(1000 * piece.draw_weight) for piece in pieces]
    if not any(weights):
        weights = [1] * len(pieces)
    sheet = _Sheet(free.shape, max((_radius(piece.cells) for piece in pieces), default=0))
    open_tiles = sheet.spread(free, False)
    whole = sum(weights)
    chances = np.zeros(open_tiles.shape, np.int64)
    for piece, weight in zip(pieces, weights, strict=True):
        if not weight:
            continue
        covered = np.zeros_like(open_tiles)
        for _, pose in _poses(piece.cells):
            unders = [sheet.shifted(cell) for cell in pose]
            fits = open_tiles[..., unders[0]].copy()
            for under in unders[1:]:
                fits &= open_tiles[..., under]
            for under in unders:
                covered[..., under] |= fits
        chances += covered * weight
    return sheet.gather(-(-100 * chances // max(1, whole))).astype(np.int32)


class _Sheet:
    """A board laid out in one padded line, on which moving a piece's cell is taking a slice."""

    def __init__(self, shape: tuple[int, ...], pad: int) -> None:
        self.width, self.depth = shape[-2:]
        self.stride = self.depth + pad
        self.length = self.width * self.stride
        self.origin = pad * self.stride + pad

    def shifted(self, cell: Tile) -> slice:
        start = self.origin + cell[0] * self.stride + cell[1]
        return slice(start, start + self.length)

    def spread(self, grid: NDArray[T], padding: int) -> NDArray[T]:
        line = np.full((*grid.shape[:-2], self.length + 2 * self.origin), padding, grid.dtype)
        self.gather(line)[...] = grid
        return line

    def gather(self, line: NDArray[T]) -> NDArray[T]:
        rows = line[..., self.shifted((0, 0))].reshape(*line.shape[:-1], self.width, self.stride)
        return rows[..., : self.depth]


def _radius(cells: Cells) -> int:
    return max(max(abs(x), abs(z)) for x, z in cells)


@lru_cache(maxsize=512)
def _poses(cells: Cells) -> tuple[tuple[int, Cells], ...]:
    """The piece's different shapes, each with the turns that give it."""
    poses: dict[frozenset[Tile], tuple[int, Cells]] = {}
    for turns in range(4):
        pose = turned(cells, turns)
        left, near = min(pose)
        poses.setdefault(frozenset((x - left, z - near) for x, z in pose), (turns, pose))
    return tuple(poses.values())
