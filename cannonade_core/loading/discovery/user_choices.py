"""What the player has decided about mods: which are on, and whose code may run."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

import tomli_w

from cannonade_core import home
from cannonade_core.loading import limits
from cannonade_core.loading.discovery.mod_info import Mod
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import shown
from cannonade_core.loading.files.toml_document import parse
from cannonade_core.sim.values.problem import Problem


@dataclass
class Choices:
    """`trusted` holds, for each id, the real paths of folders and the hashes of zips."""

    enabled: dict[str, bool] = field(default_factory=dict)
    trusted: dict[str, list[str]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def choices_file() -> Path:
    """Where the choices are kept: in the user's folder, which no mod's data can reach."""
    return home.user_folder() / "mod-choices.toml"


def read_choices() -> Choices:
    """The saved choices. A damaged file gives the defaults and a warning."""
    path = choices_file()
    try:
        with path.open("rb") as file:
            data = parse("", path.name, shown(path), file.read(limits.TOML_BYTES + 1)).data
    except (FileNotFoundError, NotADirectoryError):
        return Choices()
    except OSError:
        data = None
    if data is not None:
        enabled, trusted = data.get("enabled", {}), data.get("trusted", {})
        if _all_are(enabled, bool) and _all_are(trusted, list):
            return Choices(enabled, trusted)
    message = "this file is damaged, so every mod is at its default and none is trusted"
    hint = "mend or delete it, or choose again"
    return Choices(problems=[Problem("warning", "bad-choices", message, hint, file=shown(path))])


def enable(mod: Mod) -> None:
    """Turn a mod on, from the next load."""
    choices = read_choices()
    choices.enabled[mod.id] = True
    _write(choices)


def disable(mod: Mod) -> None:
    """Turn a mod off, from the next load. Raises `Refused` for a part of the base game."""
    if mod.required:
        message = f'"{mod.id}" is a part of the base game and cannot be disabled'
        raise Refused(Problem("error", "required-mod", message, mod=mod.id))
    choices = read_choices()
    choices.enabled[mod.id] = False
    _write(choices)


def trust(mod: Mod) -> None:
    """Let a mod's Python run: that of this very folder, or of this very zip."""
    choices = read_choices()
    seals = choices.trusted.setdefault(mod.id, [])
    if mod.seal not in seals:
        seals.append(mod.seal)
        _write(choices)


def distrust(mod: str) -> None:
    """Take back all trust that was given under an id."""
    choices = read_choices()
    if choices.trusted.pop(mod, None):
        _write(choices)


def unwritable(path: Path, error: OSError) -> Refused:
    """The refusal for a full or read-only disk."""
    message = f"cannot be written: {error.strerror or error}"
    return Refused(Problem("error", "unwritable", message, file=shown(path)))


def _write(choices: Choices) -> None:
    path = choices_file()
    try:
        if choices.problems:
            shutil.copyfile(path, path.with_suffix(".toml.bak"))
        text = tomli_w.dumps({"enabled": choices.enabled, "trusted": choices.trusted})
        home.write_atomically(path, text)
    except OSError as error:
        raise unwritable(path, error) from None


def _all_are(table: object, kind: type) -> bool:
    return isinstance(table, dict) and all(isinstance(value, kind) for value in table.values())
