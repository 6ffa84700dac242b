"""What the player has decided about mods: which are on, and whose code may run."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import tomli_w

from cannonade_core import home
from cannonade_core.loading import limits
from cannonade_core.loading.discovery.mod_info import Mod
from cannonade_core.loading.discovery.trust import folder_seal
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import shown
from cannonade_core.loading.files.toml_document import parse
from cannonade_core.sim.values.problem import Problem


@dataclass
class Choices:
    """The contents of mod-choices.toml, by mod id. `trusted` holds seals: see `trust.py`."""

    enabled: dict[str, bool] = field(default_factory=dict)
    trusted: dict[str, list[str]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def choices_file() -> Path:
    """Where the choices are kept: in the user's folder, which no mod's data can reach."""
    return home.user_folder() / "mod-choices.toml"


def read_choices() -> Choices:
    """The saved choices. A damaged file gives the defaults and a warning."""
    choices = _read()
    # Version 1.0 stored a folder's bare path. That trust goes to the folder that is there now.
    if any(_is_bare_path(seal) for seals in choices.trusted.values() for seal in seals):
        with suppress(Refused), _changing() as choices:
            pass
    return choices


def enable(mod: Mod) -> None:
    """Turn a mod on, from the next load. Raises `Refused` if the choice cannot be saved."""
    with _changing() as choices:
        choices.enabled[mod.id] = True


def disable(mod: Mod) -> None:
    """Turn a mod off, from the next load. Raises `Refused` for a part of the base game."""
    if mod.required:
        message = f'"{mod.id}" is a part of the base game and cannot be disabled'
        raise Refused(Problem("error", "required-mod", message, mod=mod.id))
    with _changing() as choices:
        choices.enabled[mod.id] = False


def trust(mod: Mod) -> None:
    """Let a mod's Python run, until its folder is replaced or its zip changes."""
    with _changing() as choices:
        seals = choices.trusted.setdefault(mod.id, [])
        if mod.seal not in seals:
            seals.append(mod.seal)


def distrust(mod: str) -> None:
    """Take back all trust that was given under an id."""
    if mod in read_choices().trusted:
        with _changing() as choices:
            choices.trusted.pop(mod, None)


def unwritable(path: Path, error: OSError) -> Refused:
    """The refusal for a full or read-only disk."""
    message = f"cannot be written: {error.strerror or error}"
    return Refused(Problem("error", "unwritable", message, file=shown(path)))


def _read() -> Choices:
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


@contextmanager
def _changing() -> Iterator[Choices]:
    """Read the choices, let the block change them, and save them, while other processes wait."""
    path = choices_file()
    try:
        with home.locked(path):
            choices = _read()
            for seals in choices.trusted.values():
                seals[:] = [folder_seal(seal) if _is_bare_path(seal) else seal for seal in seals]
            yield choices
            if choices.problems:
                home.keep_copy(path)
            text = tomli_w.dumps({"enabled": choices.enabled, "trusted": choices.trusted})
            home.write_atomically(path, text)
    except OSError as error:
        raise unwritable(path, error) from None


def _is_bare_path(seal: object) -> bool:
    return isinstance(seal, str) and Path(seal).is_absolute()


def _all_are(table: object, kind: type) -> bool:
    return isinstance(table, dict) and all(isinstance(value, kind) for value in table.values())
