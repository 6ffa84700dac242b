"""A match with a diorama that follows it. Neither needs a window."""

import pytest

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.meshes.cache import Kits
from cannonade_arcade.render.meshes.primitives import TUMBLING, VERTEX
from cannonade_arcade.render.scene.match_scene import Diorama
from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks

LEGEND = {"c": "cannon", "k": "castle", "h": "cannon22a", "r": "rocket_station", "s": "ship"}


@pytest.fixture(scope="session")
def kits():
    return Kits()


@pytest.fixture
def show(workshop, kits):
    """Lays out a board, as `workshop.lay_out` does, and gives a `Show` of it."""

    def lay_out(board, legend=LEGEND, *, decorated=False, **options):
        return Show(workshop.lay_out(board, legend, **options), kits, decorated)

    return lay_out


class Show:
    def __init__(self, arena, kits, decorated):
        self.arena, self.match = arena, arena.match
        self.diorama = Diorama(kits, self.match, decorated)
        self.stage = self.diorama.stage
        self.frame(0)

    def frame(self, seconds=1 / 60, fraction=0.0, marks=(), hands=()):
        self.diorama.update(self.match, seconds, self.match.take_events(), fraction)
        self.diorama.compose([*self.match.marks(None), *marks], hands)

    def run(self, seconds, **signs):
        for _ in range(ticks(seconds)):
            self.match.advance(1)
            self.frame(1 / TICKS_PER_SECOND, **signs)

    def figure(self, place):
        return self.diorama.population.figures[self.arena[place].id]

    def poses(self, flag):
        return self.stage.batch.poses[self.stage.batch.having(flag)]

    def part(self, place, name):
        """The flags and the pose of a named part."""
        figure = self.figure(place)
        index = next(i for i, piece in enumerate(figure.mesh.pieces) if name in piece.names)
        slot = figure._block.slots[index]
        return self.stage.batch.flags[slot], self.stage.batch.poses[slot].copy()

    @property
    def debris(self):
        """The pose of each bit. Nothing is drawn, so every vertex is still unsent."""
        pieces, motion = self.stage.batch, VERTEX.fields["motion"][1]
        starts = {start for start, data in pieces.unsent.items() if data[motion] == TUMBLING}
        ends = {start: start + len(pieces.unsent[start]) // VERTEX.itemsize for start in starts}
        slots = pieces.having(vertex_batch.MOVING)
        return pieces.poses[
            [s for s in slots if any(a <= pieces.firsts[s] < b for a, b in ends.items())]
        ]
