"""Every solid thing on a stage, in one run of vertices, so that a pass is one call to GL."""

from collections import defaultdict
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from cannonade_arcade.render.geometry import Floats, Ints
from cannonade_arcade.render.mesh import Mesh

SLOTS_A_ROW = 256
POSE = 16
"""The numbers that place a piece. The shader reads them as four texels."""

PLACE, SCALE, TURN = slice(0, 3), 3, slice(4, 8)
TEAM, EMBLEM = slice(8, 11), 11
SHADE, FLASH, HINGE = 12, 13, slice(14, 16)
"""A flash above 0 whitens a piece, and one below 0 reddens it."""

STILL = 1
MOVING = 2
GHOST = 4
OUTLINED = 8
LASTING_SHADOW = 16
"""It stays in one place, so its shadow may be cached."""
FRESH = 32
"""Still, but not yet in the cached picture."""


@dataclass(frozen=True, eq=False)
class Block:
    """One copy of a mesh in a batch, with a slot for each of its pieces."""

    start: int
    room: int
    slots: Ints


class Batch:
    """Hands out room for meshes. `unsent` holds the vertices that GL has yet to be given."""

    def __init__(self) -> None:
        self.poses: Floats = np.zeros((SLOTS_A_ROW, POSE), np.float32)
        self.flags: Ints = np.zeros(SLOTS_A_ROW, np.uint8)
        self.firsts: Ints = np.zeros(SLOTS_A_ROW, np.int32)
        self.counts: Ints = np.zeros(SLOTS_A_ROW, np.int32)
        self.radii: Floats = np.zeros(SLOTS_A_ROW, np.float32)
        self.unsent: dict[int, bytes] = {}
        self.length = 0
        self._free_slots = list(range(SLOTS_A_ROW))
        self._free_room: defaultdict[int, list[int]] = defaultdict(list)

    def add(self, mesh: Mesh) -> Block:
        """Copies a mesh in. It shows once its slots have poses and flags."""
        while len(self._free_slots) < len(mesh.counts):
            self._grow()
        slots = np.array([heappop(self._free_slots) for _ in mesh.counts], np.intp)
        room = _room_for(len(mesh.vertices))
        if self._free_room[room]:
            start = self._free_room[room].pop()
        else:
            start, self.length = self.length, self.length + room
        mesh.vertices["slot"] = slots[mesh.owners]
        self.unsent[start] = mesh.vertices.tobytes()
        self.firsts[slots] = start + mesh.counts.cumsum() - mesh.counts
        self.counts[slots] = mesh.counts
        self.radii[slots] = (mesh.radius**2 + mesh.height**2) ** 0.5
        return Block(start, room, slots)

    def remove(self, block: Block) -> None:
        self.flags[block.slots] = 0
        self.unsent.pop(block.start, None)
        self._free_room[block.room].append(block.start)
        for slot in block.slots.tolist():
            heappush(self._free_slots, slot)

    def having(self, flags: int, among: Ints | None = None) -> Ints:
        """The slots that have any of the flags."""
        if among is None:
            return np.flatnonzero(self.flags & flags)
        return among[self.flags[among] & flags != 0]

    def _grow(self) -> None:
        size = len(self.flags)
        more = max(size // 2 // SLOTS_A_ROW, 1) * SLOTS_A_ROW
        self._free_slots.extend(range(size, size + more))
        self.poses = np.pad(self.poses, ((0, more), (0, 0)))
        self.flags, self.firsts, self.counts = (
            np.pad(column, (0, more)) for column in (self.flags, self.firsts, self.counts)
        )
        self.radii = np.pad(self.radii, (0, more))


def _room_for(vertices: int) -> int:
    """Rounds up to one of a few sizes, so that freed room is soon wanted again."""
    step = 1 << max(vertices.bit_length() - 2, 5)
    return (vertices // step + 1) * step
