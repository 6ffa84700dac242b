"""Two real games that share the test's window, each with its own folders, on the loopback."""

import time
from contextlib import contextmanager

import pytest


class Friends:
    """`host` and `guest` are worked inside `with friends.at(game)`, since events go to one only."""

    def __init__(self, host, tmp_path, monkeypatch):
        from cannonade_arcade.app import App
        from cannonade_arcade.audio import Audio
        from cannonade_arcade.menu.main_menu import MainMenu
        from cannonade_core.loading import Loader

        self._monkeypatch, self.host, first = monkeypatch, host, host.app
        home, mods = tmp_path / "guest" / "home", tmp_path / "guest" / "mods"
        home.mkdir(parents=True)
        (home / "settings.toml").write_text('quality = "low"\n')
        self._listen(first, False)
        self._enter(home)
        parts = {"renderer": first.renderer, "ui": first.ui, "audio": Audio(lambda: None)}
        app = App(first.window, Loader(), lambda app: MainMenu(app, backdrop=False), **parts)
        self._listen(app, False)
        app.to_menu()
        first._home = app._home
        self.guest = type(host)(app, mods, home)

    @contextmanager
    def at(self, game):
        self._enter(game.home)
        self._listen(game.app, True)
        try:
            game.wait(0)
            yield game
        finally:
            self._listen(game.app, False)

    def until(self, condition, step=0.0):
        """Give both games frames, in each of which `step` seconds pass."""
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, (self.host.words, self.guest.words)
            time.sleep(0.01)
            for game in (self.host, self.guest):
                self._enter(game.home)
                game.app.update(step)

    def open_room(self):
        """Host on the loopback, and copy the invite."""
        with self.at(self.host) as host:
            host.click("Host a game")
            host.wait(0)
            host.click("Your name")
            host.type("Ada {0}")
            while not host.sees("This machine alone"):
                host.click("Your address")
            host.click("Open the room")
            host.wait(0)
            host.click("Copy")

    def join(self):
        with self.at(self.guest) as guest:
            guest.click("Join a game")
            guest.wait(0)
            guest.click("Your name")
            guest.type("Bo")
            guest.click("Paste")
            guest.click("Join")
        self.until(lambda: len(self.guest.app.stack) == 1)

    def start(self):
        self.until(lambda: self.guest.sees("Not ready"))
        with self.at(self.guest) as guest:
            guest.click("I am ready")
        self.until(lambda: not self.host.sees("Waiting for"))
        with self.at(self.host) as host:
            host.click("Start")
        self.until(lambda: self.guest.app.stack[0].match_screen)

    def _enter(self, home):
        self._monkeypatch.setenv("CANNONADE_HOME", str(home))
        self._monkeypatch.chdir(home.parent)

    def _listen(self, app, on):
        change = app.window.push_handlers if on else app.window.remove_handlers
        change(app.router, on_update=app.update, on_draw=app.draw)


@pytest.fixture
def friends(game, tmp_path, monkeypatch):
    """A host who has the mod `gift`, and a guest who has none."""
    game.save("gift/mod.toml", 'id = "gift"\nversion = "1.2"')
    game.save("gift/patches/base/buildings/wall.toml", "health = 55")
    game.app.mods.reload(asked=False)
    friends = Friends(game, tmp_path, monkeypatch)
    yield friends
    friends.guest.app.close()
