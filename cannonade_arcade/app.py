"""The running game: a stack of screens, the services that they share, and the frame loop."""

import contextlib
import gc
import time
from collections.abc import Callable, Iterator
from functools import partial

import arcade
from PIL import Image

from cannonade_arcade import drawing
from cannonade_arcade.audio import Audio
from cannonade_arcade.fault_guard import FaultGuard
from cannonade_arcade.input.bindings import with_defaults
from cannonade_arcade.input.keyboard import Keyboard
from cannonade_arcade.input.keyboard_layout import read_legends
from cannonade_arcade.input.router import InputRouter
from cannonade_arcade.languages import LanguageChoice
from cannonade_arcade.live_mods import LiveMods
from cannonade_arcade.problems_screen import ProblemsScreen
from cannonade_arcade.render import Renderer
from cannonade_arcade.screen import Screen
from cannonade_arcade.settings import Settings, SettingsFile
from cannonade_arcade.theming import Theming
from cannonade_arcade.ui import Ui, Verbatim, Words
from cannonade_arcade.ui.notifications import Notifications
from cannonade_arcade.window import Window
from cannonade_core.api import Catalog, Problem, Text
from cannonade_core.frontend import Content, Loader, Locales, ProgressFile, reason_of, user_folder

Progress = Callable[[float, Words], None]

_SECONDS_BETWEEN_LOADING_FRAMES = 0.1
_SECONDS_BEFORE_SAVING = 0.5
_SECONDS_WITHOUT_A_FRAME = 5.0


class App:
    """Loads the content and takes over the window. `show` a screen, then `run`.

    `home` makes the screen that `to_menu` goes to. `settings` stand in for the player's own, and
    `language` for that setting alone.
    """

    def __init__(
        self,
        window: Window,
        loader: Loader,
        home: Callable[["App"], Screen],
        *,
        settings: Settings | None = None,
        language: str | None = None,
        renderer: Renderer | None = None,
        ui: Ui | None = None,
        audio: Audio | None = None,
    ) -> None:
        self.window = window
        self.ui = ui or Ui(window.ctx)
        self.guard = FaultGuard()
        self.notifications = Notifications()
        self.router = InputRouter(self)
        self.theming = Theming(self)
        self.stack: list[Screen] = []
        self.finished = False
        self.seconds_to_live: float | None = None
        self._home = home
        self.keyboard = Keyboard(partial(read_legends, window))
        with self.guard:
            self.keyboard.refresh()
        self._settings_file = SettingsFile(
            user_folder() / "settings.toml", self.keyboard.position_of
        )
        self.progress_file = ProgressFile()
        self._until_saving: float | None = None
        self._was_loading = False
        self._heap_to_freeze = False
        self._last_update = time.monotonic()
        settings = settings or self._settings_file.load()
        self.language = LanguageChoice(self.ui, language)
        self.language.apply(Locales.of_the_game(), settings.language)
        with self.loading(Verbatim("Cannonade")) as progress:
            progress(0, reading := Text("Reading the mods"))
            content = loader.reload(lambda share, _: progress(share * 0.7, reading))
            progress(0.7, Text("Preparing the graphics"))
            self.renderer = renderer or Renderer(window)
            progress(0.9, Text("Preparing the sound"))
            self.audio = audio or Audio()
            with self.guard:
                self.audio.use(content.catalog)
            self.mods = LiveMods(self, loader, content)
            self._apply(settings)
        self.router.pads.discover()
        window.push_handlers(self.router, on_update=self.update, on_draw=self.draw)

    @property
    def content(self) -> Content:
        return self.mods.content

    @property
    def catalog(self) -> Catalog:
        """What the screens show: that of `content`, or a host's while the player is its guest."""
        return self.mods.borrowed or self.content.catalog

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
        """All that is wrong: in the mods, the user's files, what is being played, and the game."""
        found = [*self.content.problems]
        for screen in self.stack:
            with self.guard:
                found += screen.problems()
        for part in (
            self.renderer,
            self.audio,
            self.language,
            self._settings_file,
            self.progress_file,
            self.guard,
        ):
            found += part.problems
        return tuple(found)

    def is_held(self, name: str) -> bool:
        """Whether a key or a mouse button is down."""
        return (name, None) in self.router.held

    def show(self, screen: Screen) -> None:
        """Replace every screen. The messages that were shown over them go too."""
        self.notifications.drop_shown()
        if self.mods.has_frozen:
            # Else the screens that go now would never be freed.
            gc.unfreeze()
            self.mods.has_frozen, self._heap_to_freeze = False, True
        while self.stack:
            self._remove_top()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        """Put a screen over the others."""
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
        """End `run`, unless a screen has something to ask first and `force` is not given."""
        if force or all(screen.may_quit() for screen in self.stack[::-1]):
            self.finished = True
            arcade.exit()

    def change_settings(self, **changes: object) -> None:
        """Apply settings now, and save them once a slider has come to rest."""
        if "language" in changes:
            self.language.flag = None
        self._apply(Settings.model_validate(self.settings.model_dump() | changes))
        self._until_saving = _SECONDS_BEFORE_SAVING

    @contextlib.contextmanager
    def loading(self, title: Words) -> Iterator[Progress]:
        """Yields a function that shows how far a long job has come. Input meanwhile is dropped."""
        shown = float("-inf")

        def progress(share: float, doing: Words) -> None:
            nonlocal shown
            if time.monotonic() - shown > _SECONDS_BETWEEN_LOADING_FRAMES:
                drawing.draw_loading_frame(self, title, share, doing)
                shown = time.monotonic()

        try:
            yield progress
        finally:
            self._was_loading = self.router.drops_presses = True

    def run(self) -> None:
        """Run the window's loop until the player quits."""
        self._heap_to_freeze = True
        self._last_update = time.monotonic()
        while not self.finished:
            try:
                self.window.run()
                return
            except Exception as error:
                # The loop itself polls the devices, outside every guard. It is started again,
                # unless it no longer gets as far as a frame.
                if time.monotonic() - self._last_update > _SECONDS_WITHOUT_A_FRAME:
                    raise
                self.guard.report(error)

    def close(self) -> None:
        """Release everything but the window."""
        self._save_settings()
        while self.stack:
            self._remove_top()
        self.router.capture_mouse(False)
        self.window.remove_handlers(self.router, on_update=self.update, on_draw=self.draw)
        self.mods.close()
        self.audio.close()

    def update(self, seconds: float) -> None:
        """Let real time pass. Each part is guarded by itself, so a fault in one stops no other."""
        self._last_update = time.monotonic()
        if self._was_loading:
            seconds, self._was_loading = 0, False
        else:
            self.router.drops_presses = False
        with self.guard:
            self.mods.update()
        with self.guard:
            self.router.update(seconds)
        for screen in self.stack[:]:
            with self.guard:
                if screen in self.stack:
                    screen.update(seconds)
        if self._heap_to_freeze and any(screen.view for screen in self.stack):
            # With the first match the last big library is in. Walking them all would cost the
            # collector 50 ms of some frame, and they stay for good.
            gc.collect()
            gc.freeze()
            self._heap_to_freeze = False
        self.top.focus.rested += seconds
        self.notifications.update(seconds)
        with self.guard:
            if self.notifications.report(self.problems) and not self.top.lists_problems:
                self.audio.play("reload_failed")
            self.audio.play_music(next((s.music for s in self.stack[::-1] if s.music), None))
        self.router.capture_mouse(self.top.captures_mouse)
        self._count_down(seconds)

    def draw(self) -> None:
        with self.guard:
            drawing.draw_frame(self)

    def picture(self) -> Image.Image:
        """Draw a frame and read it back, at the screen's own resolution."""
        self.draw()
        return drawing.read_frame(self)

    def laid_out(self) -> Screen:
        """The top screen, with its widgets as they now stand."""
        drawing.lay_out(self)
        return self.top

    def _count_down(self, seconds: float) -> None:
        if self.seconds_to_live is not None:
            self.seconds_to_live -= seconds
            if self.seconds_to_live <= 0:
                self.quit(force=True)
        if self._until_saving is not None:
            self._until_saving -= seconds
            if self._until_saving <= 0:
                self._save_settings()

    def _remove_top(self) -> None:
        screen = self.stack.pop()
        with self.guard:
            screen.close()
        with self.guard:
            if screen.view:
                screen.view.close()

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self.language.apply(self.content.locales, settings.language)
        self.bindings = with_defaults(settings.controls)
        self.renderer.reduced_motion = settings.reduced_motion
        self.renderer.quality = settings.quality
        self.audio.set_volumes(settings.master_volume, settings.sound_volume, settings.music_volume)
        with self.guard:
            if self.window.fullscreen != settings.full_screen:
                self.window.set_fullscreen(settings.full_screen)

    def _save_settings(self) -> None:
        if self._until_saving is None:
            return
        self._until_saving = None
        try:
            self._settings_file.save(self.settings)
        except OSError as error:
            lines = [Text("They hold until you quit: {reason}.", reason=reason_of(error))]
            self.notifications.say(Text("The settings could not be saved"), lines, "warning")
