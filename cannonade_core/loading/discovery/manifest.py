"""mod.toml: a mod's id and version, and the other mods that it needs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Annotated, NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version
from pydantic import AfterValidator, Field, ValidationError

from cannonade_core.loading import limits
from cannonade_core.loading.discovery.settings import SETTINGS, Setting
from cannonade_core.loading.files.sources import MANIFEST
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.schema.pydantic_errors import explain
from cannonade_core.loading.wording import ID, ID_RULE, Key, as_id
from cannonade_core.sim.values.definition import Definition, PlayerText
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.text import LabelKey
from cannonade_core.spelling import closest, suggestion

ENGINE = "cannonade"
PACKAGE_PREFIX = "cannonade_"
RESERVED_IDS = ("core", "arcade", ENGINE)

_NUMBERS = r"[0-9]{1,9}(?:\.[0-9]{1,9})*+"


class Requirement(NamedTuple):
    """Another mod, and the versions of it that are meant."""

    mod: str
    versions: SpecifierSet

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        """Read `fire>=1.2`. Raises `ValueError`."""
        name = ID.match(text.strip())
        try:
            if name:
                return cls(name[0], SpecifierSet(text.strip()[name.end() :], prereleases=True))
        except InvalidSpecifier:
            pass
        corrected = _corrected_requirement(text)
        hint = f'write "{corrected}"' if corrected else 'such as "fire>=1.2"'
        raise ValueError(f'"{text}" is not a mod\'s id with its versions\n{hint}')

    def fits(self, version: str) -> bool:
        """Whether the version is one of those meant."""
        return self.versions.contains(version)


def _corrected_requirement(text: str) -> str | None:
    """Translate a range as npm and Cargo write it: `gun^1.2`, `gun~1.2`, `gun@1.x`, `gun 1.2`."""
    match = re.fullmatch(rf"({ID.pattern}+)[ @=:]*([~^]?) *v?({_NUMBERS})(\.[x*])?", text.strip())
    if match is None:
        return None
    mod, operator, version, wildcard = match.groups()
    if not operator:
        return f"{mod}=={version}.*" if wildcard else f"{mod}>={version}"
    numbers = [int(part) for part in version.split(".")]
    first_nonzero = next((place for place, number in enumerate(numbers) if number), len(numbers))
    place = min(first_nonzero if operator == "^" else 1, len(numbers) - 1)
    limit = ".".join(map(str, [*numbers[:place], numbers[place] + 1]))
    return f"{mod}>={version},<{limit}"


def _check_id(text: str) -> str:
    if not ID.fullmatch(text):
        raise ValueError(f'an id is {ID_RULE}\nwrite: id = "{as_id(text)}"')
    if text in RESERVED_IDS:
        raise ValueError(f'the id "{text}" belongs to the engine\nchoose another')
    return text


def _check_version(text: str) -> str:
    try:
        Version(text)
    except InvalidVersion:
        match = re.fullmatch(rf"\W*v?({_NUMBERS})[\W_]+([A-Za-z0-9]+(?:[._+-][A-Za-z0-9]+)*)", text)
        hint = f'write "{match[1]}+{match[2].replace("+", ".")}"' if match else 'such as "1.0.0"'
        raise ValueError(f'"{text}" is not a version\n{hint}') from None
    return text


def _check_requirement(text: str) -> str:
    Requirement.parse(text)
    return text


_Requirements = tuple[Annotated[str, AfterValidator(_check_requirement)], ...]


class Manifest(Definition):
    """A mod's mod.toml."""

    id: Annotated[str, AfterValidator(_check_id)] = Field(
        description="The mod's name in ids: lower-case letters, digits and _."
    )
    version: Annotated[str, AfterValidator(_check_version)] = Field(
        description='The version, in quotes, by PEP 440: "1.0.0".'
    )
    name: PlayerText = Field(
        default="", description="The name that players see. The id, if absent."
    )
    description: PlayerText = Field(
        default="", description="A sentence or two for the Mods screen."
    )
    icon: str = Field(
        default="",
        description="Its picture on the Mods screen, up to 1024 x 1024: a path from its root. "
        "If absent, any icon.png there.",
    )
    authors: tuple[str, ...] = Field(default=(), description="Who made it.")
    license: str = Field(default="", description='Its licence, such as "MIT".')
    homepage: str = Field(default="", description="Where to read more.")
    format: int = Field(default=1, ge=1, description="The format of the mod's data files.")
    requires: _Requirements = Field(
        default=(),
        description='Mods that it cannot load without: "fire>=1.2". "cannonade" is the engine.',
    )
    optional: _Requirements = Field(
        default=(), description="Mods that it loads after, and may patch, if they are there."
    )
    conflicts: _Requirements = Field(
        default=(), description="Mods beside which it must not be loaded."
    )
    include: tuple[str, ...] = Field(
        default=(),
        description='More files for `cannonade pack` to ship, as in .gitignore: "levels/*.json".',
    )
    enabled_by_default: bool = Field(
        default=True, description="Whether it loads before the player has chosen."
    )
    settings: Mapping[LabelKey, Setting] = Field(
        default={},
        max_length=limits.SETTINGS,
        description='What the player can choose. The data reads one as { setting = "<label>" }.',
    )


def read_manifest(document: Document) -> tuple[Manifest | None, list[Problem]]:
    """Validate a parsed mod.toml. The manifest is None if it has an error."""
    data = document.data
    if data is None:
        return None, document.problems
    if isinstance(data.get("id"), str) and ID.fullmatch(data["id"]):
        document.mod = data["id"]
    problems = [replace(problem, mod=document.mod or None) for problem in document.problems]
    if type(data.get("format")) is int and data["format"] > limits.FORMAT:
        message = f"this mod is in format {data['format']}; this game reads up to {limits.FORMAT}"
        hint = "update Cannonade"
        return None, [
            document.problem("newer-format", message, hint, key=("format",), at_value=True)
        ]
    manifest = None
    try:
        manifest = Manifest.model_validate(data)
    except ValidationError as error:
        found = _errors(document, error)
    else:
        found = _flaws_in_settings(document, manifest)
    errors = list(islice(found, limits.PROBLEMS_PER_ENTRY))
    return None if errors else manifest, [*problems, *errors]


def _errors(document: Document, error: ValidationError) -> Iterator[Problem]:
    data = document.data or {}
    tables: dict[Key, tuple[dict[str, object], type[Definition]]] = {(): (data, Manifest)}
    if isinstance(settings := data.get(SETTINGS), dict):
        tables |= {(SETTINGS, n): (t, Setting) for n, t in settings.items() if isinstance(t, dict)}
    unknown, misspelt = set(), set()
    for here, (table, model) in tables.items():
        for name in (name for name in table if name not in model.model_fields):
            unknown.add((*here, name))
            misspelt.add((*here, closest(name, model.model_fields)))
            hint = suggestion(name, model.model_fields, "keys")
            if here and name in Manifest.model_fields:
                hint = f'"{name}" belongs at the top, above the first [heading]'
            text = f'{"a setting" if here else MANIFEST} has no "{name}"'
            yield document.problem("unknown-key", text, hint, key=(*here, name))
    misspelt |= {key[-1:] for key in unknown}
    for key, message in explain(error, data, MANIFEST):
        if key in unknown or (message.code == "missing-key" and key in misspelt):
            continue
        if key == ("version",) and type(data.get("version")) in (int, float):
            # As it is written, since the number 1.10 is 1.1.
            message = message._replace(hint=f'write: version = "{document.written(key)}"')
        elif key[0] == SETTINGS and not message.hint:
            example = f"[settings.{key[1] if key[1:] else 'power'}] with default = 2, min = 1"
            message = message._replace(hint=f"a setting is a table such as {example} and max = 5")
        yield document.problem(*message, key=key, at_value=True)


def _flaws_in_settings(document: Document, manifest: Manifest) -> Iterator[Problem]:
    for name, setting in manifest.settings.items():
        if not ID.fullmatch(name):
            text, hint = f"a setting's id is {ID_RULE}", f"write: [settings.{as_id(name)}]"
            yield document.problem("bad-id", text, hint, key=(SETTINGS, name))
        for key, message in setting.flaws():
            at_value = not message.code.endswith("-key")
            yield document.problem(*message, key=(SETTINGS, name, *key), at_value=at_value)


def package_of(mod: str) -> str:
    """The name by which a mod's code is imported."""
    return PACKAGE_PREFIX + mod


def mod_of_module(module: str) -> str | None:
    """The mod that a Python module belongs to, if any."""
    package = module.partition(".")[0]
    mod = package.removeprefix(PACKAGE_PREFIX)
    return mod if mod != package and mod not in RESERVED_IDS else None
