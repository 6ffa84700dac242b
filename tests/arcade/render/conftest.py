"""A match with a scene that follows it. Neither needs a window."""

import pytest

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.meshes.cache import MeshCache
from cannonade_arcade.render.meshes.primitives import TUMBLING, VERTEX
from cannonade_arcade.render.scene.match_scene import MatchScene
from cannonade_core.formats.theme import ThemeDef
from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks

LEGEND = {"c": "cannon", "k": "castle", "h": "cannon22a", "r": "rocket_station", "s": "ship"}


@pytest.fixture(scope="session")
def mesh_cache():
    return MeshCache()


@pytest.fixture
def show(workshop, mesh_cache):
    """Lays out a board, as `workshop.lay_out` does, and gives a `Show` of it."""

    def lay_out(board, legend=LEGEND, *, decorated=False, **options):
        return Show(workshop.lay_out(board, legend, **options), mesh_cache, decorated)

    return lay_out


class Show:
    def __init__(self, arena, mesh_cache, decorated):
        self.arena, self.match = arena, arena.match
        self.match_scene = MatchScene(mesh_cache, self.match, ThemeDef(), decorated)
        self.draw_list = self.match_scene.draw_list
        self.frame(0)

    def frame(self, seconds=1 / 60, fraction=0.0, marks=(), cursors=()):
        self.match_scene.update(self.match, seconds, self.match.take_events(), fraction)
        self.match_scene.compose([*self.match.marks(None), *marks], cursors)

    def run(self, seconds, **overlays):
        for _ in range(ticks(seconds)):
            self.match.advance(1)
            self.frame(1 / TICKS_PER_SECOND, **overlays)

    def instance(self, place):
        return self.match_scene.entity_models.instances[self.arena[place].id]

    def poses(self, flag):
        return self.draw_list.batch.poses[self.draw_list.batch.having(flag)]

    def part(self, place, name):
        """The flags and the pose of a named part."""
        instance = self.instance(place)
        index = next(i for i, piece in enumerate(instance.mesh.pieces) if name in piece.names)
        slot = instance._allocation.slots[index]
        return self.draw_list.batch.flags[slot], self.draw_list.batch.poses[slot].copy()

    @property
    def debris(self):
        """The pose of each bit. Nothing is drawn, so every vertex is still unsent."""
        pieces, motion = self.draw_list.batch, VERTEX.fields["motion"][1]
        starts = {start for start, data in pieces.unsent.items() if data[motion] == TUMBLING}
        ends = {start: start + len(pieces.unsent[start]) // VERTEX.itemsize for start in starts}
        slots = pieces.having(vertex_batch.MOVING)
        return pieces.poses[
            [s for s in slots if any(a <= pieces.firsts[s] < b for a, b in ends.items())]
        ]
