"""The translations and fonts of the mods in play.

The game's own translations are read only when their language is asked for, so that they cost
nothing to those who play in another.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cannonade_core.formats.font import NO_FONT, is_a_font, is_font_path
from cannonade_core.formats.locale.language import (
    ENGLISH,
    Language,
    MessageKey,
    Translation,
    language_code,
    number_marks,
)
from cannonade_core.loading import limits
from cannonade_core.loading.discovery.finder import base_folder
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import TOOL_FOLDERS, shown
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.values.definition import Asset
from cannonade_core.sim.values.problem import Problem

LOCALE = "locale"


class LocaleFile(NamedTuple):
    """One mod's translations into one language. `file` is its path for a message."""

    mod: str
    code: str
    file: str
    content: bytes
    is_the_games: bool

    def read(self) -> tuple[Mapping[MessageKey, Translation] | None, list[Problem]]:
        """Its good translations, or None if it is no .po file, and its problems."""
        from cannonade_core.formats.locale.po_file import Unreadable, read_translations

        try:
            messages, problems = read_translations(self.content, self.code)
        except Unreadable as error:
            return None, [replace(error.problem, mod=self.mod, file=self.file)]
        return messages, [replace(each, mod=self.mod, file=self.file) for each in problems]


@dataclass(frozen=True)
class Locales:
    """Every locale file and font, in load order."""

    files: tuple[LocaleFile, ...] = ()
    fonts: tuple[Asset, ...] = ()
    problems: tuple[Problem, ...] = field(default=(), compare=False)

    @classmethod
    def of_the_game(cls) -> "Locales":
        """The game's own files, for what is shown before the mods are loaded."""
        paths = sorted((base_folder() / LOCALE).glob("*.po"))
        return cls(tuple(LocaleFile(BASE, p.stem, shown(p), p.read_bytes(), True) for p in paths))

    @property
    def codes(self) -> list[str]:
        """The languages that can be chosen, English first."""
        return [ENGLISH, *sorted({file.code for file in self.files} - {ENGLISH})]

    def best(self, wanted: Iterable[str]) -> str:
        """The first wanted language that there is, in the nearest variety. Else English."""
        for code in wanted:
            varieties = [each for each in self.codes if _root(each) == _root(code)]
            if varieties:
                return max(varieties, key=lambda each: (each in _lineage(code), len(each)))
        return ENGLISH

    def language(self, code: str, *, games_own: bool = False) -> tuple[Language, list[Problem]]:
        """A language, and its files' problems. With `games_own`, no mod has a say in it.

        A later mod's translation wins, and that of "pt_BR" wins over that of "pt".
        """
        messages: dict[MessageKey, Translation] = {}
        problems: list[Problem] = []
        for variety in _lineage(code):
            for file in self.files:
                if file.code == variety and (file.is_the_games or not games_own):
                    found, more = file.read()
                    messages.update(found or {})
                    problems += more
        return Language(code, messages, number_marks(code) if messages else {}), problems

    def changes_since(self, earlier: "Locales") -> Iterator[str]:
        """A line for each file that is new or has changed."""
        for file in self.files:
            if file not in earlier.files:
                yield f"{file.mod} {LOCALE}/{file.code}.po"
        yield from (font.path for font in self.fonts if font not in earlier.fonts)


def find_locales(
    mods: Iterable[FoundMod], base_game: Collection[str], earlier: Locales | None
) -> Locales:
    """Collect and check the mods' files. One that no longer parses keeps its `earlier` content."""
    before = earlier.files if earlier else ()
    files: list[LocaleFile] = []
    fonts: list[Asset] = []
    problems: list[Problem] = []
    for mod in mods:
        for path in [path for path in mod.cache.files if not path.endswith(".toml")]:
            try:
                if path.lower().endswith(".po") and not path.startswith(TOOL_FOLDERS):
                    file = _locale_file(mod, path, mod.id in base_game and mod.form == "package")
                    is_checked = mod.named or not file.is_the_games
                    messages, more = file.read() if is_checked else ({}, [])
                    problems += more
                    last_good = (each for each in before if each.file == file.file)
                    files += last_good if messages is None else [file]
                elif is_font_path(path):
                    fonts.append(_font(mod, path))
            except Refused as refusal:
                problems += [replace(problem, mod=mod.id) for problem in refusal.problems]
    return Locales(tuple(files), tuple(fonts), tuple(problems))


def _locale_file(mod: FoundMod, path: str, is_the_games: bool) -> LocaleFile:
    file = mod.cache.source.show(path)
    folder, _, name = path.rpartition("/")
    code = language_code(name[:-3])
    if folder.lower() != LOCALE or code is None:
        message = f"translations are read only from {LOCALE}/<language>.po"
        hint = f"move it to {LOCALE}/{code or 'de'}.po" + ", for German" * (code is None)
        raise Refused(Problem("warning", "unread-file", message, hint, file=file))
    content = mod.cache.content(path, limits.LOCALE_BYTES + 1)
    if len(content) > limits.LOCALE_BYTES:
        message = f"a .po file may hold at most {limits.LOCALE_BYTES // limits.MIB} MiB"
        raise Refused(Problem("error", "file-too-large", message, file=file))
    return LocaleFile(mod.id, code, file, content, is_the_games)


def _font(mod: FoundMod, path: str) -> Asset:
    font = mod.cache.asset(path)
    if not font.parsed(is_a_font):
        message = f"this {NO_FONT}"
        raise Refused(Problem("error", "bad-font", message, file=mod.cache.source.show(path)))
    return font


def _root(code: str) -> str:
    return code.partition("_")[0]


def _lineage(code: str) -> list[str]:
    """From the language to the variety: "zh", "zh_Hant", "zh_Hant_TW"."""
    parts = code.split("_")
    return ["_".join(parts[: count + 1]) for count in range(len(parts))]
