"""A mod as it was found, and as the player is told of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cannonade_core.loading.discovery.manifest import Manifest
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.sim.values.problem import Problem

State = Literal["loaded", "disabled", "untrusted", "broken", "blocked"]
Form = Literal["folder", "zip", "package"]

CODE = "__init__.py"


@dataclass(frozen=True)
class Mod:
    """One line of the list of mods.

    A `broken` mod has a mistake in its mod.toml or its code. A `blocked` one lacks a mod that it
    requires, or conflicts with one. A `required` one is a part of the base game. `seal` is what
    trust is given to: a folder's real path or a zip's hash.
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
    seal: str = field(repr=False)


@dataclass(eq=False)
class FoundMod:
    """A mod during one load.

    One that is `named` was asked for on the command line. One that `is_spare` only lies beside a
    mod that is being validated, and counts if no other has its id.
    """

    manifest: Manifest
    document: Document
    cache: FileCache
    form: Form
    seal: str
    has_code: bool
    problems: list[Problem] = field(default_factory=list)
    named: bool = False
    is_spare: bool = False
    state: State = "loaded"

    @property
    def id(self) -> str:
        """The mod's id."""
        return self.manifest.id

    def summary(self, required: bool = False) -> Mod:
        """What is left of it for the list of mods."""
        manifest = self.manifest
        return Mod(
            id=manifest.id,
            version=manifest.version,
            name=manifest.name or manifest.id,
            description=manifest.description,
            state=self.state,
            form=self.form,
            path=self.cache.source.path,
            has_code=self.has_code,
            required=required,
            seal=self.seal,
        )
