"""Fixtures for window tests: one window for the whole run, and a person to work it."""

import math
import shutil
import textwrap
import time

import pytest
from hypothesis import strategies as st


@pytest.fixture(scope="session")
def _only_window(display):
    from cannonade_arcade.startup import NoWindow, open_window

    try:
        window = open_window((1024, 640))
    except NoWindow as error:
        pytest.skip(str(error))
    yield window
    window.close()


def _resize(window, size):
    if window.get_size() != size:
        window.set_size(*size)
        window.flip()  # The driver takes the new size at the next swap.
        window.dispatch_events()


@pytest.fixture
def window(_only_window):
    """The real window, at 1024 x 640."""
    _resize(_only_window, (1024, 640))
    return _only_window


@pytest.fixture(scope="session")
def _only_renderer(_only_window):
    from cannonade_arcade.render import Renderer

    return Renderer(_only_window)


@pytest.fixture(scope="session")
def _only_ui(_only_window):
    """Its shaders and its drawn letters take longer to make than most tests take to run."""
    from cannonade_arcade.ui import Ui

    return Ui(_only_window.ctx)


@pytest.fixture(scope="session")
def _folder(tmp_path_factory):
    return tmp_path_factory.mktemp("game")


@pytest.fixture(scope="session")
def _loaders():
    """Kept from test to test, like their folder, so that the base game is read only once."""
    return {}


@pytest.fixture
def launch(window, _only_renderer, _only_ui, _folder, _loaders, monkeypatch):
    """Starts the game at its menu, in an empty folder and with a user's folder of its own."""
    from cannonade_arcade.app import App
    from cannonade_arcade.audio import Audio
    from cannonade_arcade.menu.main_menu import MainMenu
    from cannonade_core.loading import Loader

    for each in _folder.iterdir():
        shutil.rmtree(each) if each.is_dir() else each.unlink()
    home, mods = _folder / "home", _folder / "mods"
    home.mkdir()
    mods.mkdir()
    (home / "settings.toml").write_text('quality = "low"\n')
    monkeypatch.setenv("CANNONADE_HOME", str(home))
    monkeypatch.setattr("cannonade_arcade.app._SECONDS_BETWEEN_LOADING_FRAMES", float("inf"))
    monkeypatch.chdir(_folder)
    running = []

    def start(trust=False, guarded=False):
        """Unless it is `guarded`, a fault that the game would survive fails the test."""
        if not guarded:
            monkeypatch.setattr("cannonade_arcade.fault_guard.FaultGuard.report", _raise)
        _only_ui.by_keys = False
        _only_ui.forget_pictures()
        while running:
            running.pop().close()
        loader, silence = _loaders.setdefault(trust, Loader(trust=trust)), Audio(lambda: None)
        app = App(window, loader, MainMenu, renderer=_only_renderer, ui=_only_ui, audio=silence)
        running.append(app)
        app.show(MainMenu(app, backdrop=False))
        game = Game(app, mods, home)
        game.wait(0)
        return game

    yield start
    while running:
        running.pop().close()


@pytest.fixture
def game(launch):
    """A person at the main menu."""
    return launch()


class Game:
    """Works the app through the window's own events. Time passes only in `wait`.

    Nothing is drawn unless a test asks, since software GL is slow. Points are interface units.
    """

    def __init__(self, app, mods, home):
        self.app, self.mods, self.home = app, mods, home
        self.window = app.window

    @property
    def screen(self):
        return self.app.top

    @property
    def words(self):
        """Each line of text on the screen."""
        self.app.laid_out()
        return [text for text, _ in self.app.ui.words]

    def sees(self, text):
        return text in " ".join(self.words)

    @property
    def match(self):
        return self.app.stack[0].match

    @property
    def sounds(self):
        """The bare names of the cues played since this was last read."""
        cues = [cue.partition(":")[2] for cue in self.app.audio.played]
        self.app.audio.played.clear()
        return cues

    def play(self, mode, *players, seed=1, **rules):
        """Go straight into a match, with these parameters of its rule set."""
        from cannonade_arcade.match.local_game import MatchOptions, launch_match
        from cannonade_core.sim.mechanics.types import Setup

        launch_match(
            self.app, MatchOptions(Setup(mode, seed, players, rules=rules), decorations=False)
        )
        self.wait(0)

    def save(self, path, text):
        """Write a file under mods/, as an editor would."""
        (self.mods / path).parent.mkdir(parents=True, exist_ok=True)
        (self.mods / path).write_text(textwrap.dedent(text), encoding="utf-8")

    def trust(self, name):
        """Wait for a mod that was saved to be found, and let its code run."""
        from cannonade_core import loading

        self.soon(lambda: name in [mod.id for mod in self.app.content.mods])
        loading.trust(next(mod for mod in self.app.content.mods if mod.id == name))
        self.app.mods.reload(asked=False)

    def steer(self, tile, person=0, keys=("left", "right", "down", "up")):
        """Tap keys until a person's cursor is on a tile."""
        at = self.app.stack[0].people.all[person].tile
        for axis in (0, 1):
            way = tile[axis] - at[axis]
            self.press(*[keys[axis * 2 + (way > 0)]] * abs(way))

    def wait(self, seconds, step=0.1):
        """Let time pass, in frames of `step` seconds."""
        frames = max(round(seconds / step), 2 if self.app.router.drops_presses else 1)
        for _ in range(frames):
            self.send("on_update", seconds / frames)
        self.app.laid_out()

    def until(self, condition, seconds=120, step=0.1):
        """Let time pass until something holds."""
        for _ in range(round(seconds / step)):
            if condition():
                return
            self.send("on_update", step)
        pytest.fail(f"it did not happen within {seconds} s; the screen says {self.words}")

    def soon(self, condition):
        """Wait in real time, for another thread or process. No game time passes."""
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"it never happened; the screen says {self.words}"
            time.sleep(0.02)
            self.send("on_update", 0)

    def send(self, event, *arguments):
        self.window.dispatch_event(event, *arguments)
        self.window.dispatch_pending_events()

    def hold(self, name, modifiers=0):
        self.send("on_key_press", _symbol(name), modifiers)

    def release(self, name):
        self.send("on_key_release", _symbol(name), 0)

    def press(self, *chords):
        """Tap keys, such as "x", "escape" or "ctrl+z"."""
        from pyglet.window import key

        for chord in chords:
            *held, name = chord.split("+")
            self.hold(name, sum(getattr(key, f"MOD_{each.upper()}") for each in held))
            if name == "backspace":
                self.send("on_text_motion", key.MOTION_BACKSPACE)
            self.release(name)

    def type(self, text):
        for character in text:
            self.send("on_text", character)

    def control(self, label, nth=0):
        controls = self.app.laid_out().focus.widgets
        found = [control for control in controls if control.label == label]
        assert len(found) > nth, f"no {label!r} among {[control.label for control in controls]}"
        return found[nth]

    def at(self, tile, height=0.0):
        """Where the middle of a tile is on the screen."""
        view = next(screen.view for screen in self.app.stack[::-1] if screen.view)
        self.app.laid_out()
        view.camera.settle()
        return view.project((tile[0] + 0.5, height, tile[1] + 0.5))

    def point(self, target, buttons=0):
        """Move the mouse to a control's label or to a point. Returns it in window units."""
        if isinstance(target, str):
            if scroll := (control := self.control(target)).scroll:
                scroll.move(control.rect.centre[1] - scroll.rect.centre[1])
            target = self.control(target).rect.centre
        unit, (old_x, old_y) = self.app.unit, self.app.pointer
        place = (target[0] * unit, self.window.height - target[1] * unit)
        change = ((target[0] - old_x) * unit, (old_y - target[1]) * unit)
        if buttons:
            self.send("on_mouse_drag", *place, *change, buttons, 0)
        else:
            self.send("on_mouse_motion", *place, *change)
        return place

    def click(self, target, button="left"):
        self.drag(target, button=button)

    def drag(self, start, *path, button="left"):
        code = {"left": 1, "middle": 2, "right": 4}[button]
        place = self.point(start)
        self.send("on_mouse_press", *place, code, 0)
        for target in path:
            place = self.point(target, code)
        self.send("on_mouse_release", *place, code, 0)

    def wheel(self, target, steps):
        from cannonade_arcade.input import router

        self.send("on_mouse_scroll", *self.point(target), 0, steps * router.WHEEL_UP)

    def plug_in(self):
        """A controller: `pad.tap("a", "down")`, or pyglet's own events by `dispatch_event`."""
        pad = _controller()
        self.app.router.pads.connect(pad)
        return pad

    def resize(self, size):
        _resize(self.window, size)

    def picture(self):
        """Draw a frame, and return it as an image."""
        return self.app.picture()


def _raise(guard, error):
    raise error


def _symbol(name):
    from pyglet.window import key

    return getattr(key, f"_{name}" if name.isdigit() else name.upper())


def _controller():
    from pyglet.event import EventDispatcher
    from pyglet.math import Vec2

    directions = {"up": Vec2(0, 1), "down": Vec2(0, -1), "left": Vec2(-1, 0), "right": Vec2(1, 0)}

    class Controller(EventDispatcher):
        event_types = (
            *("on_button_press", "on_button_release"),
            *("on_dpad_motion", "on_stick_motion", "on_trigger_motion"),
        )

        def open(self):
            pass

        def tap(self, *buttons):
            for button in buttons:
                if button in directions:
                    self.dispatch_event("on_dpad_motion", self, directions[button])
                    self.dispatch_event("on_dpad_motion", self, Vec2())
                else:
                    self.dispatch_event("on_button_press", self, button)
                    self.dispatch_event("on_button_release", self, button)

    return Controller()


@pytest.fixture(scope="session")
def edges():
    """Gives a strategy for a definition's keys, whose numbers are at the ends of their ranges."""

    def values(schema):
        if "anyOf" in schema:
            return values(schema["anyOf"][0])
        if "enum" in schema:
            return st.sampled_from(schema["enum"])
        if "prefixItems" in schema:
            items = [values(item) for item in schema["prefixItems"]]
            return st.tuples(*items)
        if schema.get("type") not in ("number", "integer"):
            return st.booleans() if schema.get("type") == "boolean" else None
        low = schema.get("minimum", math.nextafter(schema.get("exclusiveMinimum", 0), math.inf))
        ends = [low, schema["maximum"], min(max(1, low), schema["maximum"])]
        return st.sampled_from(ends + [5e-324] * (schema["type"] == "number" and low <= 0))

    def keys(definition, **chosen):
        schema = definition.model_json_schema()
        fields = {name: values(field) for name, field in schema["properties"].items()} | chosen
        fields = {name: field for name, field in fields.items() if field is not None}
        required = {name: fields.pop(name) for name in schema.get("required", ())}
        return st.fixed_dictionaries(required, optional=fields)

    return keys
