"""Every screen in a pseudo-language that is 40% longer than English, and in the game's own.

The walk fails on a class of screen that it does not reach, on a word that is not translated, and
on a line that is cut short, lies over another or leaves the window.
"""

import importlib
import inspect
import pkgutil
import re
import shutil
from itertools import combinations
from pathlib import Path
from string import Formatter, ascii_letters

import pytest
from PIL import Image

from cannonade_core.formats.locale.language import Language, Translation
from cannonade_core.loading.locales import Locales
from cannonade_core.translating.collecting import collect

ROOT = Path(__file__).parents[3]
# Letters of about the same widths, none of them ASCII.
DISGUISE = str.maketrans(ascii_letters, "áþçďéŗğĥíĵķĺмñöрǫŕšţüνŵхýžÁßÇĎÉГĞĤÍĴĶĹМÑÖÞǪŔŠŢÜΥŴХÝŽ")
# What rightly stays as it is: paths, files, ids, keys of TOML, and two names.
VERBATIM = re.compile(r"\S*[/\\_]\S*|\w+[.:][a-z]+|^[a-z]+: .*|Cannonade|English")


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

        self.game, self.lines, self.cut, paint = game, [], set(), Ui.label

        def label(ui, rect, text, *arguments, **options):
            clip, ui.clip, before = ui.clip, Rect(-1e6, -1e6, 3e6, 3e6), len(ui.words)
            paint(ui, rect, text, *arguments, **options)
            ui.clip = clip
            for shown, place in ui.words[before:]:
                is_cut = shown.endswith("…") and shown not in ui.translated(text)
                is_seen = clip.holds(*place.centre) and ui.focus is game.screen.focus
                self.lines.append((shown, place if is_seen else None))
                self.cut |= {ui.translated(text)} if is_cut else set()

        monkeypatch.setattr(Ui, "label", label)
        monkeypatch.setattr(Ui, "replayed", lambda ui, slot, shows, paint: paint())
        monkeypatch.setattr(Ui, "picture", lambda *_: None)
        monkeypatch.setattr(TextLayout, "image", lambda *_: (Image.new("L", (1, 1)), 0, 0))

    def faults(self, pseudo_language, real_languages):
        """Those of the screen in each language. The game is left in the pseudo-language."""
        app = self.game.app
        app.laid_out()
        app.notifications.drop_shown()
        cut_in_any = None
        for language in (pseudo_language, *real_languages):
            app.ui.use_language(language, language, ())
            self.lines.clear()
            self.cut.clear()
            widgets = app.laid_out().focus.widgets
            if cut_in_any is None:
                cut_in_any = {text for text in self.cut if "ä" not in text}
                yield from self._untranslated(widgets)
            yield from (f"cut short: {text}" for text in self.cut - cut_in_any)
            yield from self._misplaced()
        app.ui.use_language(pseudo_language, pseudo_language, ())

    def _untranslated(self, widgets):
        app = self.game.app
        tooltips = [line for each in widgets for line in each.tooltip.split("\n")]
        # What is meant for modders stays in English.
        english = " ".join([*map(repr, app.problems), *app.content.changes, for_modders(app.top)])
        ids = {mod.id for mod in app.content.mods}
        for line in (*(line for line, _ in self.lines), *tooltips):
            words = set(re.findall("[A-Za-z]{3,}", VERBATIM.sub("", line))) - ids
            if any(word not in english for word in words):
                yield f"not translated: {line}"

    def _misplaced(self):
        app = self.game.app
        seen = {(line, *place.centre): place for line, place in self.lines if place}
        for (line, *_), place in seen.items():
            if place.x < 0 or place.x + place.width > app.ui.area.width:
                yield f"outside the window: {line}"
        if app.top.view is None and not app.notifications._messages:
            for (one, first), (other, second) in combinations(seen.items(), 2):
                if first.inset(2).touches(second.inset(2)):
                    yield f"overlap: {one[0]} and {other[0]}"


@pytest.fixture
def fresh_atlas(_only_ui):
    yield
    _only_ui.atlas.patches.clear()


def test_every_screen_is_translated_and_fits_in_each_language(
    game, screens, monkeypatch, fresh_atlas
):
    shutil.copytree(ROOT / "mods/contraptions", game.mods / "contraptions")
    (game.home / "mod-choices.toml").write_text("[enabled]\ncontraptions = true\n")
    game.press("f5")
    locales = game.app.content.locales
    shipped = [locales.language(code)[0] for code in locales.codes[1:]]
    assert len(shipped) >= 2
    language = pseudo_language(game.app.content, "cannonade", "contraptions")
    monkeypatch.setattr(Locales, "language", lambda *_, **__: (language, []))
    game.app.ui.use_language(language, language, ())
    proofreader, faults, visited = Proofreader(game, monkeypatch), {}, set()
    for name in screens:
        visited.update(type(game.screen).__mro__)
        for fault in proofreader.faults(language, shipped):
            if faults.setdefault(fault, name) == name:
                print(f"{name}: {fault}")
    assert not faults, "they are listed in the output"
    assert not screen_classes() - visited, "add these to `screens`"
