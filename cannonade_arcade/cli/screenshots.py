"""Pictures of a match at chosen moments, for the `screenshot` command."""

import io
from dataclasses import replace
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.match.local_game import MatchOptions, launch_match
from cannonade_core.api import TICKS_PER_SECOND, Entity, Role, Terrain, Tile, square, steps, ticks
from cannonade_core.frontend import Failed, check_output, say, write_output

# Smoke and debris last about this long, so earlier ticks need not be shown one by one.
_TICKS_OF_EFFECTS = ticks(3)
_MUZZLE_TICKS, _LANDING_TICKS, _LONGEST_FLIGHT = 2, 4, ticks(120)
_CLOSE_UP = 3.0
_NEW_GUN_DISTANCE = 8


class ScreenshotTaker:
    """Starts a match and saves pictures of it in a folder."""

    def __init__(self, app: App, options: MatchOptions, folder: Path) -> None:
        self._app, self._folder = app, folder
        self._screen = launch_match(app, replace(options, kept=False))
        self._tick = 0
        self._zoom: float | None = None
        self._centre: Tile | None = None

    def aim(self, centre: Tile | None, zoom: float | None) -> None:
        self._centre, self._zoom = centre, zoom

    def picture_at(self, seconds: float) -> None:
        self._pass(ticks(seconds) - self._tick)
        self._save(f"{seconds:g}s", self._centre)

    def picture_a_shot(self, target: Tile, *, wet: bool, at_the_gun: bool) -> None:
        """Fire the first gun that reaches a tile, or a new one, whatever the phase."""
        match = self._screen.match
        if match.result or match.held:
            raise Failed("the match is over by then, so nothing can fire", "give an earlier --at")
        if wet:
            if standing := match.entities.at(target):
                match.remove(standing, "erased")
            match.board.set_terrain([target], Terrain.WATER)
        guns = (gun for gun in match.entities.with_role(Role.FIRES) if match.can_fire(gun, target))
        gun = next(guns, None) or self._new_gun(target)
        self._screen.view.camera.frame(None)
        flying = set(match.shots)
        match.fire(gun, target)
        fired = set(match.shots) - flying
        self._pass(_MUZZLE_TICKS)
        self._save("muzzle", gun.centre if at_the_gun else self._centre)
        for _ in range(_LONGEST_FLIGHT):
            if not fired & set(self._screen.match.shots):
                break
            self._pass(1)
        self._pass(_LANDING_TICKS)
        self._save("landing", self._centre or (target if at_the_gun else None))

    def _new_gun(self, target: Tile) -> Entity:
        match = self._screen.match
        kinds = [each for each in match.stock.buildings.values() if Role.FIRES in each.roles]
        around = square((target[0] - 16, target[1] - 16), 33)
        sites = sorted(around, key=lambda tile: abs(steps(tile, target) - _NEW_GUN_DISTANCE))
        vacant = match.board.vacant(match.tick)
        for kind in sorted(kinds, key=lambda each: (-each.draw_weight, each.size)):
            for site in sites:
                if all(tile in match.board and vacant[tile] for tile in square(site, kind.size)):
                    gun = match.spawn(kind.id, 0, site)
                    if match.can_fire(gun, target):
                        return gun
                    match.remove(gun, "erased")
                    break
        raise Failed(f"no gun of this mode can fire at {target[0]},{target[1]}")

    def _pass(self, count: int) -> None:
        self._tick += count
        while count > 0:
            step = max(min(count - _TICKS_OF_EFFECTS, TICKS_PER_SECOND), 1)
            self._screen.update(step / TICKS_PER_SECOND)
            self._app.notifications.update(step / TICKS_PER_SECOND)
            count -= step

    def _save(self, moment: str, centre: Tile | None) -> None:
        app, screen = self._app, self._screen
        screen.update(0)
        app.laid_out()
        screen.view.camera.settle()
        if centre or self._zoom:
            x, z = centre or (screen.match.board.width // 2, screen.match.board.depth // 2)
            screen.view.camera.look_at(x + 0.5, z + 0.5, self._zoom or _CLOSE_UP)
            screen.view.camera.settle()
        png = io.BytesIO()
        app.picture().save(png, "PNG")
        path = self._folder / f"{screen.match.mode.id.partition(':')[2]}-{moment}.png"
        check_output(path, ".png")
        write_output(path, png.getvalue(), "screenshot")
        say(str(path))
