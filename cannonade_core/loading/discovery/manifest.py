"""mod.toml: what a mod calls itself and which others it needs."""

from typing import Annotated, NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version
from pydantic import AfterValidator, Field

from cannonade_core.loading.wording import ID, ID_RULE, as_id
from cannonade_core.sim.values.definition import Definition

ENGINE = "cannonade"
PACKAGE_PREFIX = "cannonade_"
RESERVED_IDS = ("core", "arcade", ENGINE)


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
        raise ValueError(f'"{text}" is not a mod\'s id with its versions\nsuch as "fire>=1.2"')

    def fits(self, version: str) -> bool:
        """Whether the version is one of those meant."""
        return self.versions.contains(version)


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
        raise ValueError(f'"{text}" is not a version\nsuch as "1.0.0"') from None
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
    name: str = Field(default="", description="The name that players see. The id, if absent.")
    description: str = Field(default="", description="A sentence or two for the Mods screen.")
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
    enabled_by_default: bool = Field(
        default=True, description="Whether it loads before the player has chosen."
    )


def package_of(mod: str) -> str:
    """The name by which a mod's code is imported."""
    return PACKAGE_PREFIX + mod


def mod_of_module(module: str) -> str | None:
    """The mod that a Python module belongs to, if any."""
    package = module.partition(".")[0]
    mod = package.removeprefix(PACKAGE_PREFIX)
    return mod if mod != package and mod not in RESERVED_IDS else None
