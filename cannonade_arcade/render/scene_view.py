"""A match as it is seen: its diorama, the camera on it, and what the pointer is over."""

from collections.abc import Iterable, Sequence
from math import floor
from time import perf_counter

from cannonade_arcade.render.camera import Camera
from cannonade_arcade.render.renderer import Renderer
from cannonade_arcade.render.scene.match_scene import MatchScene
from cannonade_arcade.render.scene.overlays import Cursor
from cannonade_core.sim.match import Match
from cannonade_core.sim.values.cues import Mark
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.space import Point, Tile

_PICKING_STEP = 0.02


class SceneView:
    """Shows `match`, which may be replaced at any time, as after a rollback or an undo."""

    def __init__(self, renderer: Renderer, match: Match, decorations: bool = True) -> None:
        self._renderer = renderer
        self._decorations = decorations
        self._drawn = perf_counter()
        self.match = match
        self.match_scene = MatchScene(renderer.mesh_cache, match, decorations)
        self._camera = Camera(match.board.shape, renderer.window.get_size())

    @property
    def camera(self) -> Camera:
        self._camera.resize(self.match.board.shape, self._renderer.window.get_size())
        return self._camera

    def update(self, seconds: float, events: Sequence[Event] = (), fraction: float = 0.0) -> None:
        """Takes the game seconds passed, their events, and the part of the next tick that has."""
        if not self.match_scene.suits(self.match):
            self.close()
            self.match_scene = MatchScene(self._renderer.mesh_cache, self.match, self._decorations)
        self.match_scene.draw_list.reduced_motion = self._renderer.reduced_motion
        self.match_scene.update(self.match, seconds, events, fraction)
        self._renderer.mishaps = self.match_scene.mishaps

    def draw(self, marks: Iterable[Mark] = (), cursors: Iterable[Cursor] = ()) -> None:
        """Fills the window."""
        camera, before, self._drawn = self.camera, self._drawn, perf_counter()
        if self._renderer.reduced_motion:
            camera.settle()
        camera.ease(min(self._drawn - before, 0.1))
        self.match_scene.compose(marks, cursors)
        self._renderer.draw(self.match_scene.draw_list, camera.view)

    def pick(self, x: float, y: float) -> Tile:
        """The tile under a point of the window, even off the board. A wall hides the ground."""
        camera, walls = self.camera, self.match_scene.entity_models.walls
        (ground_x, ground_z), (high_x, high_z) = (camera.ground_at(x, y, h) for h in (0, 1))
        highest = float(self.match_scene.ground.decks.max()) if walls else 0.0
        for step in range(int(min(highest, 5) / _PICKING_STEP), 0, -1):
            height = step * _PICKING_STEP
            tile = (
                floor(ground_x + (high_x - ground_x) * height),
                floor(ground_z + (high_z - ground_z) * height),
            )
            if walls.get(tile, 0.0) >= height:
                return tile
        return floor(ground_x), floor(ground_z)

    def above(self, entity: int) -> Point | None:
        """The top of an entity's model."""
        instance = self.match_scene.entity_models.instances.get(entity)
        return instance.top if instance else None

    def close(self) -> None:
        """Frees its GL memory. It cannot be drawn again."""
        self._renderer.release(self.match_scene.draw_list)
