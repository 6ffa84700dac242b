"""The vertices of every model in a scene, in one buffer, so that a pass is one call to GL."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from cannonade_arcade.render.meshes.mesh import Mesh
from cannonade_arcade.render.meshes.surface import Surface
from cannonade_arcade.render.meshes.transforms import Floats, Ints

MOST_VERTICES = 4_000_000
_SMALL = 2048
SLOTS_A_ROW = 256
POSE = 16
"""The numbers that place a piece, which the shader reads as four texels.

They are its place and scale; its turn, as a quaternion; its seat's colour and emblem; and its
shade, its flash (white above 0, red below) and its hinge. A bit of debris has its velocity and
its birth for a turn, and the seconds of its flight for a hinge.
"""
PLACE, VELOCITY, EMBLEM, FLIGHT = slice(0, 3), slice(4, 7), 11, 14
DEBRIS_SECONDS, DEBRIS_GRAVITY = 2.4, 16.0

STILL = 1
MOVING = 2
GHOST = 4
OUTLINED = 8
LASTING_SHADOW = 16
"""It stays in one place, so its shadow may be cached."""
FRESH = 32
"""Still, but not yet in the cached picture."""


@dataclass(frozen=True, eq=False)
class Allocation:
    """Where one copy of a mesh lies in a batch: its vertices, and a slot for each part."""

    start: int
    room: int
    slots: Ints


class VertexBatch:
    """Allocates room for meshes. Each of their parts has a slot, with a pose and flags.

    `unsent` holds the vertices that GL has yet to be given.
    """

    def __init__(self) -> None:
        self.poses: Floats = np.zeros((SLOTS_A_ROW, POSE), np.float32)
        self.flags: Ints = np.zeros(SLOTS_A_ROW, np.uint8)
        self.firsts: Ints = np.zeros(SLOTS_A_ROW, np.int32)
        self.counts: Ints = np.zeros(SLOTS_A_ROW, np.int32)
        self.boxes: Floats = np.zeros((5, SLOTS_A_ROW), np.float32)
        """A column for each still piece: the `Box` that it stays within."""
        self.surfaces: dict[int, Surface] = {}
        """By slot, for the parts of mesh files that have one."""
        self.unsent: dict[int, bytes] = {}
        self.length = 0
        self._free_slots = list(range(SLOTS_A_ROW))
        self._free_room: defaultdict[int, list[int]] = defaultdict(list)

    def can_afford(self, mesh: Mesh) -> bool:
        """Whether there is memory for another copy of a mesh. There always is for a small one."""
        room = _room_for(len(mesh.vertices))
        return room <= _SMALL or bool(self._free_room[room]) or self.length + room <= MOST_VERTICES

    def add(self, mesh: Mesh) -> Allocation:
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
        self.firsts[slots] = mesh.firsts + start
        self.counts[slots] = mesh.counts
        for slot, piece in zip(slots.tolist(), mesh.pieces, strict=False):
            if piece.surface:
                self.surfaces[slot] = piece.surface
        return Allocation(start, room, slots)

    def remove(self, allocation: Allocation) -> None:
        """Free a mesh's room and slots."""
        self.flags[allocation.slots] = 0
        self.unsent.pop(allocation.start, None)
        self._free_room[allocation.room].append(allocation.start)
        for slot in allocation.slots.tolist():
            heappush(self._free_slots, slot)
            self.surfaces.pop(slot, None)

    def having(self, flags: int, among: Ints | None = None) -> Ints:
        """The slots that have any of the flags."""
        chosen = (self.flags if among is None else self.flags[among]) & flags != 0
        slots: Ints = chosen.nonzero()[0] if among is None else among[chosen]
        return slots

    def by_surface(self, slots: Ints) -> Iterable[tuple[Surface | None, Ints]]:
        """Split some slots into those of each surface, and those without one."""
        if not self.surfaces:
            return [(None, slots)]
        groups = defaultdict(list)
        for slot in slots.tolist():
            groups[self.surfaces.get(slot)].append(slot)
        return [(surface, np.array(group)) for surface, group in groups.items()]

    def _grow(self) -> None:
        size = len(self.flags)
        more = max(size // 2 // SLOTS_A_ROW, 1) * SLOTS_A_ROW
        self._free_slots.extend(range(size, size + more))
        self.poses = np.pad(self.poses, ((0, more), (0, 0)))
        self.flags, self.firsts, self.counts = (
            np.pad(column, (0, more)) for column in (self.flags, self.firsts, self.counts)
        )
        self.boxes = np.pad(self.boxes, ((0, 0), (0, more)))


def _room_for(vertices: int) -> int:
    """Rounds up to one of a few sizes, so that freed room is soon wanted again."""
    step = 1 << max(vertices.bit_length() - 2, 5)
    return (vertices // step + 1) * step
