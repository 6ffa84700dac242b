"""Every screen in a pseudo-language that is 40% longer than English, and languages as they change.

A new screen joins `screens`. The walk fails on a class of screen that it does not reach, on a word
that is not translated, and on a line that is cut short or lies over another.
"""

import importlib
import inspect
import pkgutil
import re
import shutil
from itertools import combinations, product
from pathlib import Path
from string import Formatter, ascii_letters

import pytest
from PIL import Image

from cannonade_core.formats.locale.language import Language, Translation
from cannonade_core.loading.locales import Locales
from cannonade_core.translating.collecting import collect

ROOT = Path(__file__).parents[2]
# Letters of about the same widths, none of them ASCII.
DISGUISE = str.maketrans(ascii_letters, "áþçďéŗğĥíĵķĺмñöрǫŕšţüνŵхýžÁßÇĎÉГĞĤÍĴĶĹМÑÖÞǪŔŠŢÜΥŴХÝŽ")
# What rightly stays as it is: paths, files, ids, keys of TOML, and two names.
VERBATIM = re.compile(r"\S*[/\\_]\S*|\w+[.:][a-z]+|^[a-z]+: .*|Cannonade|English")


def screens(game):
    """Goes to each screen in turn, and yields a name for it."""
    yield from menus(game)
    yield from matches(game)
    yield from campaigns(game)
    yield from sandbox(game)
    yield from map_editor(game)
    yield from replays(game)
    yield from workbench(game)
    yield from online(game)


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
    from cannonade_core.frontend import LOOPBACK, Address, GuestRoom, HostRoom, ListeningDoor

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
    other = GuestRoom(lobby.room.invite, app.content, "Åß", watch=True)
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
    other = HostRoom(ListeningDoor(Address(LOOPBACK, 0)), app.content, setup, "Åß")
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
    game.click(pseudo(english))
    game.wait(0)


def labels(game):
    return [widget.label for widget in game.app.laid_out().focus.widgets]


def pseudo(template):
    """A template in other letters, with two more of them for every five."""
    count = 0

    def longer(letter):
        nonlocal count
        count += 2
        return letter[0] + "ä" * (count // 5 - (count - 2) // 5)

    result = ""
    for words, name, spec, _ in Formatter().parse(template):
        result += re.sub("[A-Za-z]", longer, words).translate(DISGUISE)
        result += "" if name is None else f"{{{name}:{spec}}}"
    return result


def pseudo_language(content, *owners):
    """It has only what `cannonade translate` finds."""
    texts = [text for owner in owners for text in collect(content, owner).texts]
    messages = {
        (text.context, text.template): Translation(
            (pseudo(text.template), pseudo(text.plural or text.template)), lambda n: n != 1
        )
        for text in sorted(texts, key=lambda text: bool(text.plural))
    }
    return Language("eo", messages)


def screen_classes():
    from cannonade_arcade.screen import Screen

    for module in pkgutil.walk_packages([str(ROOT / "cannonade_arcade")], "cannonade_arcade."):
        importlib.import_module(module.name)
    classes = [Screen]
    for each in classes:
        classes += each.__subclasses__()
    ours = (each for each in classes[1:] if each.__module__.startswith("cannonade_arcade."))
    return {each for each in ours if not inspect.isabstract(each)}


def for_modders(screen):
    """The keys, values and events that an open workbench shows as they are spelt in code."""
    if not getattr(getattr(screen, "session", None), "is_open", False):
        return ""
    session, (_, _, sections) = screen.session, screen.workbench._inspection._describe()
    titles = [section.title.arguments for section in sections]
    facts = [fact[:3] for section in sections for fact in section.facts]
    changes = [take.changes for take in session.loop.takes] if session.loop else []
    return repr([titles, facts, changes, session.log.lines])


class Proofreader:
    """Sees every line of a frame, those that are scrolled out of sight too."""

    def __init__(self, game, monkeypatch):
        from cannonade_arcade.ui import Rect, Ui
        from cannonade_arcade.ui.text.layout import TextLayout

        self.game, self.lines, paint = game, [], Ui.label

        def label(ui, rect, text, *arguments, **options):
            clip, ui.clip, before = ui.clip, Rect(-1e6, -1e6, 3e6, 3e6), len(ui.words)
            paint(ui, rect, text, *arguments, **options)
            ui.clip = clip
            for shown, place in ui.words[before:]:
                is_cut = shown.endswith("…") and shown not in ui.translated(text)
                is_seen = clip.holds(*place.centre) and ui.focus is game.screen.focus
                self.lines.append((shown, is_cut, place if is_seen else None))

        monkeypatch.setattr(Ui, "label", label)
        monkeypatch.setattr(Ui, "replayed", lambda ui, slot, shows, paint: paint())
        monkeypatch.setattr(Ui, "picture", lambda *_: None)
        monkeypatch.setattr(TextLayout, "image", lambda *_: (Image.new("L", (1, 1)), 0, 0))

    def faults(self):
        app = self.game.app
        app.laid_out()
        app.notifications.drop_shown()
        self.lines.clear()
        tooltips = [
            line for each in app.laid_out().focus.widgets for line in each.tooltip.split("\n")
        ]
        # What is meant for modders stays in English.
        draft = getattr(app.stack[0], "draft", None)
        misfit = getattr(getattr(draft, "preview", None), "misfit", None)
        english = " ".join([*map(repr, (*app.problems, misfit or 0)), *app.content.changes])
        english += for_modders(app.top)
        ids = {mod.id for mod in app.content.mods}
        for line in (*(line for line, _, _ in self.lines), *tooltips):
            words = set(re.findall("[A-Za-z]{3,}", VERBATIM.sub("", line))) - ids
            if any(word not in english for word in words):
                yield f"not translated: {line}"
        yield from (
            f"cut short: {line}" for line, is_cut, _ in self.lines if is_cut and "ä" in line
        )
        if app.top.view is None and not app.notifications._messages:
            seen = {(line, *place.centre): place for line, _, place in self.lines if place}
            for (one, first), (other, second) in combinations(seen.items(), 2):
                if first.inset(2).touches(second.inset(2)):
                    yield f"overlap: {one[0]} and {other[0]}"


@pytest.fixture
def fresh_atlas(_only_ui):
    yield
    _only_ui.atlas.patches.clear()


def test_every_screen_is_translated_and_fits_in_a_longer_language(game, monkeypatch, fresh_atlas):
    shutil.copytree(ROOT / "mods/contraptions", game.mods / "contraptions")
    (game.home / "mod-choices.toml").write_text("[enabled]\ncontraptions = true\n")
    game.press("f5")
    language = pseudo_language(game.app.content, "cannonade", "contraptions")
    monkeypatch.setattr(Locales, "language", lambda *_, **__: (language, []))
    game.app.ui.use_language(language, language, ())
    proofreader, faults, visited = Proofreader(game, monkeypatch), {}, set()
    for name in screens(game):
        visited.update(type(game.screen).__mro__)
        for fault in proofreader.faults():
            if faults.setdefault(fault, name) == name:
                print(f"{name}: {fault}")
    assert not faults, "they are listed in the output"
    assert not screen_classes() - visited, "add these to `screens`"


GERMAN = 'msgid "Settings"\nmsgstr "{}"\n\nmsgid "Not now"\nmsgstr "Vertrauen"\n'


def add_german(game, word="Einstellungen"):
    game.save("deutsch/mod.toml", 'id = "deutsch"\nversion = "1.0"')
    game.save("deutsch/locale/de.po", GERMAN.format(word))


def test_the_systems_language_is_used_and_follows_each_save(game, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_AT:en")
    add_german(game, "Optionen")
    game.soon(lambda: "Optionen" in labels(game))
    add_german(game, "Wünsche")
    game.soon(lambda: "Wünsche" in labels(game))
    assert game.sees("deutsch locale/de.po")
    add_german(game, 'Op"tionen')
    game.soon(lambda: game.app.problems)
    assert [(each.code, each.line) for each in game.app.problems] == [("syntax", 2)]
    assert "Wünsche" in labels(game)


def test_the_flag_holds_for_one_run_and_an_unknown_language_is_refused(game):
    from cannonade_arcade.cli.launch import Launch
    from cannonade_core.frontend import WrongCall

    add_german(game)
    game.app.language.flag = Launch([game.mods], False).language("de-at")
    game.press("f5")
    assert "Einstellungen" in labels(game) and game.app.settings.language == "auto"
    with pytest.raises(WrongCall, match="xx"):
        Launch([game.mods], False).language("xx")


def test_the_picker_changes_the_language_at_once_and_stores_it(game):
    add_german(game)
    game.press("f5")
    game.click("Settings")
    game.click("Language")
    game.click("Language")
    assert game.sees("Einstellungen") and game.sees("Deutsch")
    game.wait(1)
    assert 'language = "de"' in (game.home / "settings.toml").read_text()


def test_no_mod_has_a_say_in_the_words_of_a_dialog(game):
    add_german(game)
    game.app.change_settings(language="de")
    game.save("other/mod.toml", 'id = "other"\nversion = "1.0"\nname = "Settings"')
    game.save("other/__init__.py", "")
    game.press("f5")
    game.wait(0)
    assert "Einstellungen" in game.words
    assert "Vertrauen" not in labels(game) and not game.sees("Einstellungen?")
    assert game.screen.own_style and len(labels(game)) == 2
