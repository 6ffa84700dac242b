"""A walk through every screen, in whatever language the game is in. A new screen joins it."""

import shutil
from itertools import product

import pytest

from cannonade_core.api import Text


@pytest.fixture
def walks(game):
    """The parts of the walk by name. `game.peer` is the other side's room, once there is one."""
    parts = menus, matches, campaigns, sandbox, map_editor, replays, workbench, online
    game.peer = None
    yield {part.__name__: part for part in parts}
    if game.peer:
        game.peer.close()


@pytest.fixture
def screens(game, walks):
    """Goes to each screen in turn, and yields a name for it."""
    return (name for part in walks.values() for name in part(game))


def menus(game):
    from cannonade_arcade.menu.setup import SetupScreen
    from cannonade_arcade.screens.book import BookScreen
    from cannonade_arcade.screens.preview import PreviewScreen

    for label in labels(game):
        game.point(label)
        yield f"menu at {label}"
    for mode in game.app.catalog.entries["modes"].values():
        if mode.listed:
            game.app.push(SetupScreen(game.app, mode.id))
            yield f"set-up of {mode.id}"
            game.press("escape")
    click(game, "Settings")
    for _ in range(5):
        click(game, "Device")
        yield "settings"
    game.click("X")
    yield "rebinding"
    game.press("escape", "escape")
    click(game, "Mods")
    for mod in game.app.content.mods:
        click(game, mod.name)
        yield f"mod {mod.id}"
    game.press("escape")
    for mode in ("base:versus", "classic:classic", "contraptions:contraptions"):
        game.app.push(book := BookScreen(game.app, mode))
        for building, for_modders in product(book._buildings, (False, True)):
            book._chosen, book._for_modders = building, for_modders
            yield f"book at {building}"
        game.press("escape")
    game.save("1/mod.toml", 'id = "x"\nversion = "1.0"')
    game.save("1/__init__.py", "")
    game.press("f5")
    game.wait(0)
    yield "trust"
    game.press("escape")
    yield "menu with a problem"
    game.press("f2")
    yield "problems"
    shutil.rmtree(game.mods / "1")
    game.press("f5")
    game.app.show(PreviewScreen(game.app, "base:cannon"))
    yield "preview"


def matches(game):
    for mode, players in (("practice", 1), ("classic", 2), ("teams", 4), ("versus", 1)):
        game.play(mode, *["human"] * players)
        for _ in range(7):
            yield f"{mode} in {game.match.phase.name}"
            if game.match.phase.ends is not None:
                game.match.advance(game.match.phase.ends - game.match.tick)
            game.wait(0.1)
        game.play(mode, *["human"] * players)
        game.press("escape")
        yield f"{mode} menu"
        game.press("escape")
        game.match.finish([0])
        game.wait(5, step=1)
        yield f"{mode} end"


def campaigns(game):
    from cannonade_arcade.campaigns.welcome import WelcomeScreen

    game.app.to_menu()
    game.app.push(
        WelcomeScreen(game.app, game.app.catalog.entries["campaigns"]["base:lessons"], id)
    )
    yield "welcome"
    game.press("escape")
    click(game, "The Coast")
    yield "levels"
    click(game, "Play")
    yield "level"
    game.match.finish([0])
    game.wait(5, step=1)
    yield "level won"
    click(game, "Onward")
    yield "epilogue"
    click(game, "Dry powder")
    yield "levels with an upgrade"


def sandbox(game):
    game.app.to_menu()
    click(game, "Sandbox")
    yield "sandbox"
    click(game, "Save")
    yield "save"
    game.press("escape")
    click(game, "Scenarios")
    yield "scenarios"
    click(game, next(iter(game.app.catalog.entries["scenarios"].values())).name)
    click(game, "Play")
    yield "battle"
    game.press("escape")
    lab = game.screen.lab
    lab._seeds, lab._limit = 1, 1.0
    click(game, "Run")
    yield "lab at work"
    game.soon(lambda: not lab.trial.running)
    yield "lab"
    click(game, "Watch a battle…")
    yield "battles"


def map_editor(game):
    from cannonade_arcade.map_editor import files

    game.app.to_menu()
    click(game, "Map editor")
    yield "map editor"
    editor = game.screen
    for screen in (
        files.MapList(game.app, print),
        files.SaveMapScreen(game.app, editor.draft, print),
        files.ZoneNameScreen(game.app, print),
    ):
        game.app.push(screen)
        yield type(screen).__name__
        game.app.pop()


def replays(game):
    game.play("versus", "human")
    game.wait(12, step=3)
    game.app.to_menu()
    click(game, "Recordings")
    game.wait(0.3)
    yield "recordings"
    click(game, "Watch")
    yield "viewer"
    click(game, "Save")
    yield "save as"
    game.press("escape")
    click(game, "Play on from here")
    yield "seat picker"


def online(game):
    from cannonade_arcade.online.join_screen import JoinScreen
    from cannonade_core.api import Setup
    from cannonade_core.frontend import LOOPBACK, Address, GuestRoom, HostRoom, PortListener

    def until(condition):
        game.soon(lambda: other.pump() or condition())
        game.wait(0)

    app = game.app
    app.to_menu()
    click(game, "Host a game")
    for way in ("Through a relay", "By a public address", "On this network"):
        click(game, way)
        yield f"host {way}"
    game.screen._address = LOOPBACK
    click(game, "Open the room")
    lobby = game.screen
    other = game.peer = GuestRoom(lobby.room.invite, app.content, "Åß", watch=True)
    until(lambda: other.content)
    yield "host's lobby"
    lobby._choose_mode("base:teams")
    other.sit(1)
    until(lambda: other.seat == 1 and len(other.lobby.setup.players) == 4)
    yield "host's lobby for four"
    click(game, "Mods in play")
    yield "mods in play"
    game.press("escape")
    lobby._start()
    game.wait(0)
    yield "online match"
    game.press("escape")
    click(game, "Your room…")
    yield "room"
    app.to_menu()
    other.close()
    click(game, "Join a game")
    yield "join"
    setup = Setup("base:teams", players=("human",) * 4)
    other = game.peer = HostRoom(PortListener(Address(LOOPBACK, 0)), app.content, setup, "Åß")
    app.push(JoinScreen(app, other.invite))
    until(lambda: len(app.stack) == 1)
    yield "guest's lobby"
    other.start()
    until(lambda: len(app.stack) == 2)
    other.close()
    game.soon(lambda: app.top.own_style)
    yield "parting"


def workbench(game):
    game.play("practice", "human")
    game.press("f3", "n")
    game.point(game.at(game.match.entities.with_role("castle")[0].centre))
    for tab in ("Inspect", "Play", "Place", "Loop"):
        game.wait(0)
        click(game, tab)
        yield f"workbench at {tab}"
    game.press("r")
    game.screen.session.erase(game.match.entities.with_role("seals")[0].tile)
    game.wait(3)
    yield "workbench in a loop"


def click(game, english):
    game.click(game.app.ui.translated(Text(english)))
    game.wait(0)


def labels(game):
    return [widget.label for widget in game.app.laid_out().focus.widgets]
