"""What the player has chosen, and the file that keeps it."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli_w
from pydantic import Field, ValidationError, field_validator

from cannonade_arcade.input.bindings import DEFAULTS, Bindings, suits
from cannonade_core.api import Definition, Problem
from cannonade_core.frontend import (
    Document,
    language_code,
    locked,
    parse,
    reason_of,
    suggestion,
    write_atomically,
)

FORMAT = 1
AUTO = "auto"
_BY_POSITION = "keys_by_position"

_Volume = Annotated[float, Field(ge=0, le=1)]


class Settings(Definition):
    """The keys of settings.toml. `controls` holds only what differs from the defaults."""

    language: str = AUTO
    master_volume: _Volume = 0.8
    sound_volume: _Volume = 1.0
    music_volume: _Volume = 0.8
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    full_screen: bool = False
    reduced_motion: bool = False
    hints: bool = True
    lean_in: bool = True
    mouse_speed: Annotated[float, Field(ge=0.1, le=10)] = 1.0
    online_name: str = ""
    relay: str = ""
    public_address: str = ""
    controls: Bindings = Field(default_factory=dict)

    @field_validator("language")
    @classmethod
    def _a_language(cls, language: str) -> str:
        code = AUTO if language == AUTO else language_code(language)
        if code is None:
            raise ValueError(f'it should be "{AUTO}", or a code such as "de" or "pt_BR"')
        return code

    @field_validator("controls")
    @classmethod
    def _known_controls(cls, controls: Bindings) -> Bindings:
        for device, actions in controls.items():
            for action, names in actions.items():
                if action not in DEFAULTS.get(device, {}):
                    raise ValueError(f'there is no control "{device}.{action}"')
                if unfit := [name for name in names if not suits(device, name)]:
                    raise ValueError(f'"{device}.{action}" cannot take "{unfit[0]}"')
        return controls


class SettingsFile:
    """The file of the settings. One that cannot be read whole is set aside before it is replaced.

    Unless the file says that its keys go by position, they are named by what they print, and
    `position_of` finds each on the player's keyboard.
    """

    def __init__(self, path: Path, position_of: Callable[[str], str] = str) -> None:
        self._path, self._position_of = path, position_of
        self._writable = True
        self._known = Settings()
        self.problems: tuple[Problem, ...] = ()

    def load(self) -> Settings:
        """The good keys of the file, and defaults for the rest. It sets `problems`."""
        self._known = self._read()
        return self._known

    def save(self, settings: Settings) -> None:
        """Write what has changed since the last load or save, and keep another process's changes.

        Raises `OSError` if it cannot, and the old file is then as it was.
        """
        with locked(self._path):
            stored = self._read()
            if not self._writable:
                raise OSError(0, "the file that is there could not be read, and is left alone")
            if self.problems:
                names = (f"settings.damaged{n or ''}.toml" for n in itertools.count())
                spare = next(path for path in map(self._path.with_name, names) if not path.exists())
                write_atomically(spare, self._path.read_bytes())
            data = _merged(*(each.model_dump() for each in (self._known, settings, stored)))
            marker = {_BY_POSITION: True} if "controls" in data else {}
            write_atomically(self._path, tomli_w.dumps({"format": FORMAT, **marker, **data}))
        self._known, self.problems = settings, ()

    def _read(self) -> Settings:
        self._writable, self.problems = True, ()
        try:
            content = self._path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return Settings()
        except OSError as error:
            self._writable = False
            message = f"the settings cannot be read ({reason_of(error)}), so the defaults apply"
            self.problems = (Problem("warning", "unreadable", message, file=str(self._path)),)
            return Settings()
        document = parse("", self._path.name, str(self._path), content)
        settings = self._salvage(document)
        note = "; the defaults apply" * (document.data is None)
        self.problems = tuple(
            replace(problem, severity="warning", message=problem.message + note)
            for problem in document.problems
        )
        return settings

    def _salvage(self, document: Document) -> Settings:
        """The file's good keys. The bad ones join the document's problems."""

        def complain(key: str, code: str, message: str, hint: str | None = None) -> None:
            document.problems.append(document.problem(code, message, hint, key=(key,)))

        data = dict(document.data or {})
        written = data.pop("format", FORMAT)
        if type(written) is int and written > FORMAT:
            self._writable = False
            message = "these settings are from a newer Cannonade, so the defaults apply"
            complain("format", "newer-format", message, "upgrade Cannonade, or delete the file")
            return Settings()
        if written != FORMAT:
            complain("format", "bad-value", f"the format is {FORMAT}")
        by_position = data.pop(_BY_POSITION, False)
        if type(by_position) is not bool:
            complain(_BY_POSITION, "bad-value", f'"{_BY_POSITION}" is true or false')
        good: dict[str, Any] = {}
        for key, value in data.items():
            if key not in Settings.model_fields:
                hint = suggestion(key, Settings.model_fields, "settings")
                complain(key, "unknown-key", f'there is no setting "{key}"', hint)
                continue
            try:
                Settings.model_validate({key: value})
            except ValidationError as error:
                reason = error.errors()[0]["msg"].removeprefix("Value error, ")
                reason = reason.replace("Input should", "it should")
                complain(key, "bad-value", f'"{key}" has its default, since {reason}')
            else:
                good[key] = value
        for actions in good.get("controls", {}).values() if not by_position else ():
            for action, names in actions.items():
                actions[action] = [self._position_of(name) for name in names]
        return Settings.model_validate(good)


def _merged(before: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Their table with the changes that lead from `before` to ours. Empty tables are left out."""
    result = {}
    for key in ours | theirs:
        old, new, stored = before.get(key), ours.get(key), theirs.get(key)
        if isinstance(new or stored, dict):
            value = _merged(old or {}, new or {}, stored or {}) or None
        else:
            value = stored if new == old else new
        if value not in (None, {}):
            result[key] = value
    return result
