"""All the text of a mod or of the game: in its data, its mod.toml and its code."""

import re
from collections.abc import Iterator
from enum import Enum
from importlib.metadata import distribution, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple, get_args, get_origin

from cannonade_core.loading import Content, Refused
from cannonade_core.loading.discovery.finder import Finder
from cannonade_core.loading.discovery.manifest import ENGINE
from cannonade_core.loading.discovery.mod_info import Mod
from cannonade_core.loading.files.sources import MANIFEST, TOOL_FOLDERS
from cannonade_core.loading.wording import dotted
from cannonade_core.sim.content.player_text import FoundText, player_texts
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.recipe import Recipe
from cannonade_core.sim.mechanics.rule_set import RuleSet
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.text import key_as_label, key_in_words
from cannonade_core.translating.code_texts import CodeFile
from cannonade_core.translating.source_text import SourceText

_NO_WORDS = re.compile(r"\s*(\{[^{}]*\})?\s*")


class Collected(NamedTuple):
    """The text of some `owners`. Each text's file begins with the id of its owner."""

    owners: tuple[str, ...]
    texts: list[SourceText]
    problems: list[Problem]


def collect(content: Content, owner: str) -> Collected:
    """The text of the loaded mod with that id, or of the whole game for "cannonade"."""
    is_game = owner == ENGINE
    mods = the_games_mods(content) if is_game else [m for m in content.mods if m.id == owner]
    code = dict(_engine_code()) if is_game else {}
    texts: list[SourceText] = []
    for mod in mods:
        texts += _data_texts(content, mod)
        texts += _mechanic_texts(content, mod)
        code |= _mod_code(mod)
    problems: list[Problem] = []
    for file, source in code.items():
        try:
            parsed = CodeFile(file, source)
        except (SyntaxError, ValueError) as error:
            message = f"this is not Python: {error}"
            raise Refused(Problem("error", "syntax", message, file=file)) from None
        texts += parsed.texts()
        problems += parsed.problems()
    owners = (owner, *(mod.id for mod in mods))
    # A placeholder alone is listed only with a context, for the languages that add a word to it.
    worded = [text for text in texts if text.context or not _NO_WORDS.fullmatch(text.template)]
    return Collected(owners, worded, problems)


def the_games_mods(content: Content) -> list[Mod]:
    """The mods that come with the game, those that a player can switch off too."""
    shipped = distribution(ENGINE).entry_points.select(group=ENGINE).names
    return [mod for mod in content.mods if mod.required or mod.id in shipped]


def _data_texts(content: Content, mod: Mod) -> Iterator[SourceText]:
    for found in player_texts(content.manifest_of(mod.id)):
        yield _described(found, f"{mod.id}/{MANIFEST}")
    for kind, entries in sorted(content.catalog.entries.items()):
        for full_id, entry in sorted(entries.items()):
            for found in player_texts(entry):
                writer, path = content.writer_of(kind, full_id, found.key)
                if writer == mod.id:
                    yield _described(found, f"{mod.id}/{path}")


def _mechanic_texts(content: Content, mod: Mod) -> Iterator[SourceText]:
    """What the screens make of a mod's classes: summaries, parameters and statistics."""
    for registry in content.catalog.mechanics.values():
        for kind, mechanic in registry.items():
            if kind.partition(":")[0] != mod.id:
                continue
            module = mechanic.__module__.partition(".")[2] or "__init__"
            file = f"{mod.id}/{module.replace('.', '/')}.py"
            if issubclass(mechanic, Behaviour):
                yield SourceText(mechanic.book_summary(), file, f"What the book says of {kind}.")
                yield from _parameter_texts(mechanic, file)
            elif issubclass(mechanic, RuleSet):
                for label in mechanic.statistics.values():
                    yield SourceText(label, file, "A statistic on the end screen.")
            elif issubclass(mechanic, Strategy) and "targets" in mechanic.model_fields:
                for choice in _choices(mechanic.model_fields["targets"].annotation):
                    yield SourceText(key_as_label(choice), file, "What a bot aims at.")
            elif issubclass(mechanic, Recipe) and mechanic.describe is Recipe.describe:
                yield SourceText((mechanic.__doc__ or "").strip().partition("\n")[0], file)


def _parameter_texts(behaviour: type[Behaviour], file: str) -> Iterator[SourceText]:
    for name, field in behaviour.model_fields.items():
        yield SourceText(key_as_label(name), file, f"In the book: {field.description}")
        for choice in _choices(field.annotation):
            yield SourceText(key_in_words(choice), file, f"In the book, a value of {name}.")


def _choices(annotation: object) -> list[str]:
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return [str(member.value) for member in annotation]
    return [*map(str, get_args(annotation))] if get_origin(annotation) is Literal else []


def _described(found: FoundText, file: str) -> SourceText:
    return SourceText(found.text, file, f"{dotted(found.key)}: {found.meaning}".rstrip(": "))


def _mod_code(mod: Mod) -> dict[str, bytes]:
    if mod.form == "package":
        return dict(_python_under(mod.path, mod.id))
    cache = Finder().read(mod.path).cache
    paths = [p for p in cache.files if p.endswith(".py") and not p.startswith(TOOL_FOLDERS)]
    return {f"{mod.id}/{path}": cache.content(path) for path in paths}


def _engine_code() -> Iterator[tuple[str, bytes]]:
    frontends = (point.module for point in entry_points(group="cannonade.frontends"))
    for package in sorted({module.partition(".")[0] for module in (__name__, *frontends)}):
        if (spec := find_spec(package)) and spec.origin:
            yield from _python_under(Path(spec.origin).parent, f"{ENGINE}/{package}")


def _python_under(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*.py")):
        # Most files have no text, and parsing them would take most of the time.
        if b"Text" in (source := path.read_bytes()) or b"Translatable" in source:
            yield f"{prefix}/{path.relative_to(folder).as_posix()}", source
