"""A mod as the loader holds it during a load, and as the list of mods shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cannonade_core.loading.discovery.manifest import Manifest
from cannonade_core.loading.discovery.settings import Setting
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.sim.content.catalog import SettingValue
from cannonade_core.sim.values.definition import Asset
from cannonade_core.sim.values.problem import Problem

State = Literal["loaded", "disabled", "untrusted", "broken", "blocked"]
Form = Literal["folder", "zip", "package"]


@dataclass(frozen=True)
class Mod:
    """One line of the list of mods.

    A `broken` mod has a mistake in its mod.toml or its code. A `blocked` one lacks a mod that it
    requires, or conflicts with one. A `required` one is a part of the base game. `identity` is what
    trust is given to: this very folder, or a zip's hash. `values` has the player's choice, or else
    the default, for each of its `settings`.
    """

    id: str
    version: str
    name: str
    description: str
    state: State
    form: Form
    path: Path
    has_code: bool
    required: bool
    identity: str = field(repr=False)
    settings: Mapping[str, Setting] = field(repr=False, hash=False)
    values: Mapping[str, SettingValue] = field(hash=False)
    icon: Asset | None = None


@dataclass(eq=False)
class FoundMod:
    """A mod during one load.

    It is `named` if its own path was given on the command line. It `is_spare` if it only lies
    beside a mod that is being validated; it then counts only if no other has its id.
    """

    manifest: Manifest
    document: Document
    cache: FileCache
    form: Form
    identity: str
    has_code: bool
    problems: list[Problem] = field(default_factory=list)
    named: bool = False
    is_spare: bool = False
    state: State = "loaded"
    chosen: Mapping[str, SettingValue] = field(default_factory=dict)
    """The values of its settings that the player has chosen."""
    icon: Asset | None = None

    @property
    def id(self) -> str:
        """The mod's id."""
        return self.manifest.id

    @property
    def path(self) -> Path:
        """The mod's folder or zip."""
        return self.cache.source.path

    @property
    def values(self) -> dict[str, SettingValue]:
        """The value of each of its settings."""
        declared = self.manifest.settings.items()
        return {name: each.checked(self.chosen.get(name, each.default)) for name, each in declared}

    def summary(self, required: bool = False) -> Mod:
        """Return its line in the list of mods."""
        manifest = self.manifest
        return Mod(
            id=manifest.id,
            version=manifest.version,
            name=manifest.name or manifest.id,
            description=manifest.description,
            state=self.state,
            form=self.form,
            path=self.path,
            has_code=self.has_code,
            required=required,
            identity=self.identity,
            settings=manifest.settings,
            values=self.values,
            icon=self.icon,
        )
