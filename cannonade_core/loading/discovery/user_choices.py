"""What the player has decided about mods: which are on, whose code may run, and their settings."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tomli_w

from cannonade_core import home
from cannonade_core.home import reason_of
from cannonade_core.loading import limits
from cannonade_core.loading.discovery.mod_info import FoundMod, Mod
from cannonade_core.loading.discovery.settings import SETTINGS, Unfit, find_setting
from cannonade_core.loading.discovery.trust import folder_identity
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import shown
from cannonade_core.loading.files.toml_document import Document, parse
from cannonade_core.sim.content.catalog import SettingValue
from cannonade_core.sim.values.problem import Problem

FORMAT = 1
_NEWER = "newer-format"
_KEYS = ("format", "enabled", "trusted", SETTINGS)


@dataclass
class Choices:
    """The contents of mod-choices.toml, by mod id. `trusted` holds identities: see `trust.py`.

    `settings` are kept as they were stored, whether or not a mod still takes them, and so are
    the `unknown` keys. Without a `document`, `problems` says why the file could not be used.
    """

    enabled: dict[str, bool] = field(default_factory=dict)
    trusted: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    unknown: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    document: Document | None = None

    def settings_of(self, mod: FoundMod) -> tuple[dict[str, SettingValue], list[Problem]]:
        """Return the stored values that a mod takes, and a warning for each of the others."""
        values, problems = {}, []
        for name, value in self.settings.get(mod.id, {}).items():
            path = f"{mod.id}.{name}"
            try:
                setting = find_setting({mod.id: mod.manifest.settings}, mod.id, name)
                values[name] = setting.checked(value, path)
            except Unfit as unfit:
                assert self.document
                text = f"your stored value is kept, but not used: {unfit.message.text}"
                hint = f"choose again, or forget it: cannonade mods reset {path}"
                problem = self.document.problem(
                    "unfit-setting",
                    text,
                    "\n".join(filter(None, (unfit.message.hint, hint))),
                    key=(SETTINGS, mod.id, name),
                    at_value=True,
                    severity="warning",
                )
                problems.append(replace(problem, mod=mod.id))
        return values, problems


def choices_file() -> Path:
    """Where the choices are kept: in the user's folder, which no mod's data can reach."""
    return home.user_folder() / "mod-choices.toml"


def read_choices() -> Choices:
    """The saved choices. A damaged file gives the defaults and a warning."""
    choices = _read()
    # Version 1.0 stored a folder's bare path. That trust goes to the folder that is there now.
    if any(
        _is_bare_path(identity)
        for identities in choices.trusted.values()
        for identity in identities
    ):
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
        identities = choices.trusted.setdefault(mod.id, [])
        if mod.identity not in identities:
            identities.append(mod.identity)


def distrust(mod: str) -> None:
    """Take back all trust that was given under an id."""
    if mod in read_choices().trusted:
        with _changing() as choices:
            choices.trusted.pop(mod, None)


def store_settings(mod: Mod, values: Mapping[str, SettingValue]) -> None:
    """Keep values for some of a mod's settings, from the next load. Raises `Refused`."""
    with _changing() as choices:
        choices.settings.setdefault(mod.id, {}).update(values)


def reset_settings(mod: str, names: Iterable[str] | None = None) -> None:
    """Forget the stored values of some of a mod's settings, or of all. Raises `Refused`."""
    with _changing() as choices:
        stored = choices.settings.get(mod, {})
        for name in list(stored) if names is None else names:
            stored.pop(name, None)


def unwritable(path: Path, error: OSError) -> Refused:
    """The refusal for a full or read-only disk."""
    message = f"cannot be written: {reason_of(error)}"
    return Refused(Problem("error", "unwritable", message, file=shown(path)))


def _read() -> Choices:
    path = choices_file()
    try:
        with path.open("rb") as file:
            document = parse("", path.name, shown(path), file.read(limits.TOML_BYTES + 1))
    except (FileNotFoundError, NotADirectoryError):
        return Choices()
    except OSError:
        document = Document("", path.name, shown(path), None)
    if (data := document.data) is not None:
        if type(written := data.get("format")) is int and written > FORMAT:
            message = "these choices are from a newer Cannonade, and are neither used nor changed"
            hint = "upgrade Cannonade, or move the file away"
            newer = document.problem(_NEWER, message, hint, key=("format",), severity="warning")
            return Choices(problems=[newer])
        enabled, trusted = data.get("enabled", {}), data.get("trusted", {})
        settings = data.get(SETTINGS, {})
        if _all_are(enabled, bool) and _all_are(trusted, list) and _all_are(settings, dict):
            unknown = {key: value for key, value in data.items() if key not in _KEYS}
            problems = [document.unused((key,), _KEYS) for key in unknown]
            return Choices(enabled, trusted, settings, unknown, problems, document)
    message = "this file is damaged, so every mod is at its default and none is trusted"
    hint = "mend or delete it, or choose again"
    problem = Problem("warning", "bad-choices", message, hint, file=shown(path))
    for cause in document.problems[:1] if document.data is None else ():
        text = f"{message}: {cause.message}"
        problem = replace(cause, severity="warning", code=problem.code, message=text)
        problem = replace(problem, hint=cause.hint or hint)
    return Choices(problems=[problem])


@contextmanager
def _changing() -> Iterator[Choices]:
    """Read the choices, let the block change them, and save them, while other processes wait."""
    path = choices_file()
    try:
        with home.locked(path):
            choices = _read()
            if newer := next((p for p in choices.problems if p.code == _NEWER), None):
                raise Refused(replace(newer, severity="error"))
            for identities in choices.trusted.values():
                identities[:] = [
                    folder_identity(identity) if _is_bare_path(identity) else identity
                    for identity in identities
                ]
            yield choices
            if choices.problems and not choices.document:
                home.keep_copy(path)
            tables: dict[str, Any] = {"enabled": choices.enabled, "trusted": choices.trusted}
            if settings := {mod: values for mod, values in choices.settings.items() if values}:
                tables[SETTINGS] = settings
            tables |= choices.unknown
            home.write_atomically(path, tomli_w.dumps({"format": FORMAT, **tables}))
    except OSError as error:
        raise unwritable(path, error) from None


def _is_bare_path(identity: object) -> bool:
    return isinstance(identity, str) and Path(identity).is_absolute()


def _all_are(table: object, kind: type) -> bool:
    return isinstance(table, dict) and all(isinstance(value, kind) for value in table.values())
