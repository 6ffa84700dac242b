"""A match on the screen: its scene, the camera on it, and what the pointer is over."""

from collections.abc import Iterable, Sequence
from math import floor
from time import perf_counter

import numpy as np

from cannonade_arcade.render.camera import Camera
from cannonade_arcade.render.gl.chores import Chore
from cannonade_arcade.render.renderer import Renderer
from cannonade_arcade.render.scene.match_scene import MatchScene
from cannonade_arcade.render.scene.overlays import Cursor
from cannonade_arcade.render.scene.picking import pick
from cannonade_core.api import Activity, Entity, Event, Mark, Match, Point, StatusDef, Tile
from cannonade_core.frontend import ThemeDef

_PLACING = (Activity.BUILD, Activity.ARM)
_THE_MATCH = "the match"
_RETRY_SECONDS = 1.0
_USUAL_THEME = "base:meadow"
_PLAIN_THEME = ThemeDef()


class SceneView:
    """Shows `match`, which may be replaced at any time, as after a rollback or an undo.

    `theme` is the full id of one that the player chose in place of the match's own.
    None of its methods raises. After a fault `match_scene` is None, and the last picture stays.
    """

    def __init__(
        self, renderer: Renderer, match: Match, decorations: bool = True, theme: str | None = None
    ) -> None:
        self._renderer = renderer
        self._decorations = decorations
        self._drawn = perf_counter()
        self.match = match
        self._catalog = match.catalog
        self._chosen_theme = theme
        self.theme, self._themed = theme_of(match, theme), (match.catalog, match.mode)
        self._retry_at = 0.0
        self._shows_ghost = False
        self.match_scene: MatchScene | None = None
        self._camera = Camera(match.board.shape, renderer.window.get_size())
        try:
            self._fitting_scene()
        except Exception as error:
            self._fail(error)

    @property
    def camera(self) -> Camera:
        """The camera, fitted to the present board and window."""
        self._camera.resize(self.match.board.shape, self._renderer.window.get_size())
        return self._camera

    def has_time_for(self, chore: Chore) -> bool:
        """Return whether this frame is short enough for a chore, or it has waited enough."""
        return not self.match_scene or self.match_scene.draw_list.chores.take(chore)

    def update(self, seconds: float, events: Sequence[Event] = (), fraction: float = 0.0) -> None:
        """Follow the match by `seconds` of game time, with their events.

        `fraction` is the part of the next tick that has passed.
        """
        if self.match.catalog is not self._catalog:
            self._catalog, self._retry_at = self.match.catalog, 0.0
            self._renderer.faults.forget(_THE_MATCH)
        if self._themed[0] is not self.match.catalog or self._themed[1] is not self.match.mode:
            self._themed = self.match.catalog, self.match.mode
            self.theme = theme_of(self.match, self._chosen_theme)
        if perf_counter() >= self._retry_at:
            try:
                scene = self._fitting_scene()
                scene.draw_list.reduced_motion = self._renderer.reduced_motion
                scene.draw_list.theme = self.theme
                scene.update(self.match, seconds, events, fraction)
            except Exception as error:
                self._fail(error)

    def draw(self, marks: Iterable[Mark] = (), cursors: Sequence[Cursor] = ()) -> None:
        """Fills the window."""
        self._shows_ghost = any(each.preview and each.preview.building for each in cursors)
        camera, before, self._drawn = self.camera, self._drawn, perf_counter()
        if self._renderer.reduced_motion:
            camera.settle()
        camera.ease(min(self._drawn - before, 0.1))
        try:
            if self.match_scene:
                self.match_scene.compose(marks, cursors)
                self._renderer.draw(self.match_scene.draw_list, camera.view)
        except Exception as error:
            self._fail(error)
        if not self.match_scene:
            self._renderer.repeat_picture()

    def pick(self, x: float, y: float) -> Tile:
        """Return the tile of what is under a point of the window, even off the board.

        While something is being placed only walls count, since the ground behind a castle must
        stay within reach.
        """
        camera = self.camera
        (ground_x, ground_z), (high_x, high_z) = (camera.ground_at(x, y, h) for h in (0, 1))
        try:
            if self.match_scene:
                foot = np.array([ground_x, 0, ground_z])
                slope = np.array([high_x, 1, high_z]) - foot
                placing = self._shows_ghost or self.match.phase.activity in _PLACING
                return pick(self.match, self.match_scene.entity_models, foot, slope, not placing)
        except Exception as error:
            self._fail(error)
        return floor(ground_x), floor(ground_z)

    def above(self, entity: int) -> Point | None:
        """The top of an entity's model."""
        instance = (
            self.match_scene.entity_models.instances.get(entity) if self.match_scene else None
        )
        return instance.top if instance else None

    def status_bearers(self) -> list[tuple[Entity, Sequence[tuple[StatusDef, int]]]]:
        """The entities that have statuses, each with those and their stacks."""
        bearers = self.match_scene.status_looks.bearers.values() if self.match_scene else ()
        return [(entity, look.statuses) for entity, look in bearers]

    def close(self) -> None:
        """Frees its GL memory. It cannot be drawn again."""
        self._renderer.faults.forget(_THE_MATCH)
        self._drop_scene()

    def _fitting_scene(self) -> MatchScene:
        if not (self.match_scene and self.match_scene.suits(self.match)):
            self._drop_scene()
            self.match_scene = MatchScene(
                self._renderer.mesh_cache, self.match, self.theme, self._decorations
            )
        return self.match_scene

    def _drop_scene(self) -> None:
        if self.match_scene:
            self._renderer.release(self.match_scene.draw_list)
        self.match_scene = None

    def _fail(self, error: Exception) -> None:
        """After a fault the scene may be half changed, so it is built anew a moment later."""
        self._retry_at = perf_counter() + _RETRY_SECONDS
        self._renderer.faults.record(_THE_MATCH, error)
        with self._renderer.faults.caught(_THE_MATCH):
            self._drop_scene()


def theme_of(match: Match, chosen: str | None = None) -> ThemeDef:
    """Return the theme that was chosen, or else the map's or the mode's, or else the usual one."""
    themes = match.catalog.of(ThemeDef)
    names = (chosen, match.mode.theme, _USUAL_THEME)
    return next((themes[name] for name in names if name and name in themes), _PLAIN_THEME)
