"""The running game: a stack of screens, and everything that they share."""

import contextlib
import gc
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import arcade
from PIL import Image

from cannonade_arcade.audio import Audio
from cannonade_arcade.input.bindings import with_defaults
from cannonade_arcade.input.router import InputRouter
from cannonade_arcade.loading_picture import paint_loading
from cannonade_arcade.render import Renderer
from cannonade_arcade.screens.problems import ProblemsScreen
from cannonade_arcade.screens.screen import Screen
from cannonade_arcade.settings import Settings, SettingsFile
from cannonade_arcade.ui import Ui, theme
from cannonade_arcade.ui.notifications import Notifications
from cannonade_core.api import Catalog, Problem
from cannonade_core.frontend import ModSet, loading, user_folder

Progress = Callable[[float, str], None]

_SECONDS_BETWEEN_LOADING_FRAMES = 0.1
_SECONDS_BEFORE_SAVING = 0.5


class App:
    """Loads the content and takes over the window. `show` a screen, then `run`.

    `home` makes the screen that `to_menu` goes to. `settings` stand in for the player's own.
    """

    def __init__(
        self,
        window: arcade.Window,
        loader: loading.Loader,
        home: Callable[["App"], Screen],
        *,
        settings: Settings | None = None,
        renderer: Renderer | None = None,
        audio: Audio | None = None,
    ) -> None:
        self.window = window
        self.ui = Ui(window.ctx)
        self.notifications = Notifications()
        self.router = InputRouter(self)
        self.stack: list[Screen] = []
        self.mouse_captured = False
        self.finished = False
        self.seconds_to_live: float | None = None
        self.asked_to_trust: set[Path] = set()
        self._loader, self._home = loader, home
        self._settings_file = SettingsFile(user_folder() / "settings.toml")
        self._until_saving: float | None = None
        self._wants_mouse = False
        self._was_loading = False
        self._heap_to_freeze = False
        self._scanned: ModSet | None = None
        with self.loading("Cannonade") as progress:
            progress(0, "Reading the mods")
            self.content = loader.reload(lambda share, doing: progress(share * 0.7, doing))
            progress(0.7, "Mixing the paints")
            self.renderer = renderer or Renderer(window)
            progress(0.9, "Tuning the horns")
            self.audio = audio or Audio()
            self.audio.use(self.catalog)
            self._watcher = loading.Watcher(loader)
            self._apply(settings or self._settings_file.load())
        self.router.pads.discover()
        window.push_handlers(self.router, on_update=self.update, on_draw=self.draw)

    @property
    def catalog(self) -> Catalog:
        return self.content.catalog

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def pointer(self) -> tuple[float, float]:
        """Where the mouse is, in interface units."""
        return self.router.pointer

    @property
    def unit(self) -> float:
        """The window's units, in which the mouse and the renderer count, to an interface unit."""
        return max(self.window.width, 1) / self.ui.area.width

    @property
    def problems(self) -> tuple[Problem, ...]:
        """All that is wrong: in the mods, the settings and whatever is being played."""
        in_play = (problem for screen in self.stack for problem in screen.problems())
        elsewhere = (*self.renderer.problems, *self._settings_file.problems)
        in_view = (each for screen in self.stack if screen.view for each in screen.view.problems)
        return (*self.content.problems, *in_play, *in_view, *elsewhere)

    def is_held(self, name: str) -> bool:
        """Whether a key or a mouse button is down."""
        return (name, None) in self.router.held

    def show(self, screen: Screen) -> None:
        """Replace every screen."""
        while self.stack:
            self._remove_top()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        if self.stack:
            self.top.focus.hovered = self.top.focus.held = None
        self.stack.append(screen)

    def pop(self) -> None:
        """Go back to the screen below, or from the last one to the menu."""
        if len(self.stack) > 1:
            self._remove_top()
        else:
            self.to_menu()

    def to_menu(self) -> None:
        self.show(self._home(self))

    def show_problems(self) -> None:
        if not isinstance(self.top, ProblemsScreen):
            self.push(ProblemsScreen(self))

    def quit(self, *, force: bool = False) -> None:
        if force or all(screen.may_quit() for screen in self.stack[::-1]):
            self.finished = True
            arcade.exit()

    def change_settings(self, **changes: object) -> None:
        """Apply settings now, and save them once a slider has come to rest."""
        self._apply(Settings.model_validate(self.settings.model_dump() | changes))
        self._until_saving = _SECONDS_BEFORE_SAVING

    def reload(self, *, asked: bool = True, scanned: ModSet | None = None) -> None:
        """Read what has changed in the mods, hand it to every screen, and say how it went."""
        self._scanned = None
        before, self.content = self.content, self._loader.reload(scanned=scanned)
        if self.catalog is not before.catalog:
            self.audio.use(self.catalog)
            self.ui.forget_pictures()
            for screen in self.stack[:]:
                if screen.view:
                    screen.view.problems = ()
                screen.on_catalog()
        failed = self.notifications.report(self.problems, again=asked)
        mended = not failed and len(self.content.problems) < len(before.problems)
        if self.content.changes:
            self.notifications.say("Reloaded", self.content.changes, "good")
        elif mended or (asked and not failed):
            self.notifications.say(
                "Reloaded", ["Mended" if mended else "Nothing has changed"], "good"
            )
        elif not failed:
            return
        self.audio.play("reload_failed" if failed else "reload_ok")

    def install(self, path: Path) -> None:
        """Install a zipped mod."""
        try:
            mod = loading.install(path)
        except loading.Refused as refusal:
            self.notifications.say(
                f"{path.name} was not installed", str(refusal).split("\n"), "bad"
            )
            self.audio.play("reload_failed")
            return
        self.asked_to_trust.discard(mod.path)
        self.reload(asked=False)
        self.notifications.say(f"Installed {mod.name} {mod.version}", tone="good")

    @contextlib.contextmanager
    def loading(self, title: str) -> Iterator[Progress]:
        """Yields a function that shows how far a long job has come. Input meanwhile is dropped."""
        shown = float("-inf")

        def progress(share: float, doing: str) -> None:
            nonlocal shown
            if time.monotonic() - shown > _SECONDS_BETWEEN_LOADING_FRAMES:
                self.ui.begin(self.window.get_framebuffer_size())
                paint_loading(self.ui, title, share, doing)
                self._draw_interface()
                self.window.flip()
                shown = time.monotonic()

        try:
            yield progress
        finally:
            self._was_loading = self.router.deaf = True

    def run(self) -> None:
        """Until the player quits."""
        self._heap_to_freeze = True
        self.window.run()

    def close(self) -> None:
        """Give up everything but the window."""
        self._save_settings()
        while self.stack:
            self._remove_top()
        self._capture_mouse(False)
        self.window.remove_handlers(self.router, on_update=self.update, on_draw=self.draw)
        self._watcher.close()
        self.audio.close()

    def update(self, seconds: float) -> None:
        if self._was_loading:
            seconds, self._was_loading = 0, False
        else:
            self.router.deaf = False
        # A reload takes two frames, so that neither runs over its time.
        if self._scanned:
            self.reload(asked=False, scanned=self._scanned)
        elif self._watcher.changed():
            self._scanned = self._loader.scan()
        self.router.update(seconds)
        for screen in self.stack[:]:
            if screen in self.stack:
                screen.update(seconds)
        if self._heap_to_freeze and self.stack[0].view:
            # With the first match the last big library is in. Walking them all would cost the
            # collector 50 ms of some frame, and they stay for good.
            gc.freeze()
            self._heap_to_freeze = False
        self.top.focus.rested += seconds
        self.notifications.update(seconds)
        if self.notifications.report(self.problems) and not self.top.lists_problems:
            self.audio.play("reload_failed")
        self.audio.play_music(next((s.music for s in self.stack[::-1] if s.music), None))
        self._capture_mouse(self.top.captures_mouse)
        if self.seconds_to_live is not None:
            self.seconds_to_live -= seconds
            if self.seconds_to_live <= 0:
                self.quit(force=True)
        if self._until_saving is not None:
            self._until_saving -= seconds
            if self._until_saving <= 0:
                self._save_settings()

    def draw(self) -> None:
        self.laid_out()
        stage = next((screen for screen in self.stack[::-1] if screen.has_picture), None)
        if stage:
            stage.draw_picture()
        else:
            self.window.clear(color_normalized=theme.DARK_OAK)
        self._draw_interface()

    def picture(self) -> Image.Image:
        """Draw a frame and read it back, at the screen's own resolution."""
        self.draw()
        screen, size = self.window.ctx.screen, self.window.get_framebuffer_size()
        pixels = screen.read(viewport=(0, 0, *size), components=4)
        return Image.frombytes("RGBA", size, pixels, "raw", "RGBA", 0, -1).convert("RGB")

    def laid_out(self) -> Screen:
        """The top screen, with its widgets as they now stand."""
        atlas, generation = self.ui.atlas, self.ui.atlas.generation
        self._compose()
        focus = self.top.focus
        lost = self.ui.by_keys and self.top.navigable and not focus.find(focus.key)
        if lost and (widget := focus.current()):
            focus.key = widget.key
            self._compose()
        elif atlas.generation != generation:
            self._compose()
        return self.top

    def _compose(self) -> None:
        ui = self.ui
        ui.begin(self.window.get_framebuffer_size())
        first = len(self.stack) - 1
        while first and self.stack[first].overlay:
            first -= 1
        for screen in self.stack[first:]:
            if screen.dims:
                ui.box(ui.area, theme.faded(theme.DARK_OAK, 0.5))
            ui.turn_to(screen.focus)
            screen.compose(ui)
        self.notifications.compose(ui, with_problems=not any(s.lists_problems for s in self.stack))
        ui.tooltip()

    def _draw_interface(self) -> None:
        screen = self.window.ctx.screen
        screen.use()
        # Arcade scales this and rounds down, which would lose a pixel at 125% or 150%.
        ratio = self.window.get_pixel_ratio()
        width, height = ((side + 0.5) / ratio for side in self.window.get_framebuffer_size())
        screen.viewport = (0, 0, width, height)
        self.ui.draw()

    def _remove_top(self) -> None:
        screen = self.stack.pop()
        screen.close()
        if screen.view:
            screen.view.close()

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self.bindings = with_defaults(settings.controls)
        self.audio.set_volumes(settings.master_volume, settings.sound_volume, settings.music_volume)
        self.renderer.reduced_motion = settings.reduced_motion
        if self.renderer.quality != settings.quality:
            self.renderer.quality = settings.quality
        if self.window.fullscreen != settings.full_screen:
            self.window.set_fullscreen(settings.full_screen)

    def _save_settings(self) -> None:
        if self._until_saving is None:
            return
        self._until_saving = None
        try:
            self._settings_file.save(self.settings)
        except OSError as error:
            lines = [f"They hold until you quit: {error.strerror}."]
            self.notifications.say("The settings could not be saved", lines, "warning")

    def _capture_mouse(self, wanted: bool) -> None:
        if wanted == self._wants_mouse:
            return
        self._wants_mouse, self.mouse_captured = wanted, False
        # Some desktops refuse, each in its own way. The game then follows the free pointer.
        with contextlib.suppress(Exception):
            self.window.set_exclusive_mouse(wanted)
            self.mouse_captured = wanted
