"""What the player has achieved, and the file that keeps it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cannonade_core.home import keep_copy, locked, reason_of, user_folder, write_atomically
from cannonade_core.loading.files.toml_document import Document, parse
from cannonade_core.loading.wording import Key
from cannonade_core.sim.values.problem import Problem

FORMAT = 1
FILE_NAME = "progress.toml"

_Count = Annotated[int, Field(ge=0, le=2**31)]
_Counter = Annotated[int, Field(ge=-(2**31), le=2**31)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="allow", strict=True)


class LevelRecord(_Table):
    """What the player has done in one level of a campaign."""

    stars: int = Field(default=0, ge=0, le=3, description="The most that a win earned.")
    score: _Counter = Field(default=0, description="The best score of a win.")
    carried: dict[str, _Counter] = Field(
        default_factory=dict, description="The level's `carry` counters after the best win."
    )
    reward: str = Field(default="", description="The upgrade that was taken after it.")


class BestScore(_Table):
    """A line in a mode's table of best scores."""

    score: _Count = 0
    rounds: _Count = 0
    date: str = Field(default="", max_length=10)


class Progress(_Table):
    """The keys of progress.toml.

    Entries are named by full id, and are never checked against the mods in play, so they outlive a
    mod that is removed or reordered. A key that this version does not know is reported, and
    written back.
    """

    wins: dict[str, dict[str, _Count]] = Field(
        default_factory=dict, description="By mode and then by bot, how often it was beaten."
    )
    campaigns: dict[str, dict[str, LevelRecord]] = Field(
        default_factory=dict, description="By campaign, and then by the label of a level."
    )
    scores: dict[str, list[BestScore]] = Field(default_factory=dict, description="By mode.")
    introduced: bool = Field(default=False, description="Whether the lessons have been offered.")


class ProgressFile:
    """The user's progress file. `progress` is what it held when it was last read or changed.

    Of a damaged file the sound parts are used, and a copy is kept before it is replaced.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_folder() / FILE_NAME
        self.problems: tuple[Problem, ...] = ()
        self._refusal: str | None = None
        self._is_damaged = False
        self.progress = self._read()

    def update(self, change: Callable[[Progress], object]) -> Path | None:
        """Change the stored progress, as another game may have left it, and write it.

        Returns where a damaged file is now kept, if there was one. Raises `OSError` if it cannot
        write: the file is then as it was, and the change holds in `progress` alone.
        """
        change(self.progress)
        with locked(self.path):
            stored = self._read()
            if self._refusal:
                raise OSError(0, self._refusal)
            kept = keep_copy(self.path) if self._is_damaged else None
            change(stored)
            values = stored.model_dump(exclude_defaults=True)
            write_atomically(self.path, tomli_w.dumps({"format": FORMAT, **values}))
        self.progress = self._read()
        return kept

    def _read(self) -> Progress:
        self._refusal, self._is_damaged, self.problems = None, False, ()
        try:
            content = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return Progress()
        except OSError as error:
            self._refusal = f"your progress cannot be read ({reason_of(error)})"
            self.problems = (Problem("warning", "unreadable", self._refusal, file=str(self.path)),)
            return Progress()
        document = parse("", self.path.name, str(self.path), content)
        progress = self._salvage(document)
        kept = "a copy of the file is kept when your progress is next saved"
        self._is_damaged = bool(document.problems)
        self.problems = tuple(
            replace(problem, severity="warning", hint=problem.hint or kept)
            for problem in document.problems
        ) + tuple(document.unused(key, known) for key, known in _unknown_keys(progress, ()))
        return progress

    def _salvage(self, document: Document) -> Progress:
        """The file's sound values. The others join the document's problems."""
        data = dict(document.data or {})
        written = data.pop("format", FORMAT)
        if type(written) is int and written > FORMAT:
            self._refusal = "this progress is from a newer Cannonade, and is left alone"
            hint = "upgrade Cannonade, or move the file away"
            problem = document.problem("newer-format", self._refusal, hint, key=("format",))
            document.problems.append(problem)
            return Progress()
        if written != FORMAT:
            message = f"the format is {FORMAT}"
            document.problems.append(document.problem("bad-value", message, key=("format",)))
        mistakes = list(_mistakes(data))
        for key, reason in mistakes:
            message = f'"{key[-1]}" is left out of your progress, since {reason}'
            document.problems.append(document.problem("bad-value", message, key=key))
        # From the end, so that the items of a list keep their places until their turn.
        for key, _ in reversed(mistakes):
            table: Any = data
            for name in key[:-1]:
                table = table[name]
            del table[key[-1]]
        return Progress.model_validate(data)


def _mistakes(data: dict[str, object]) -> Iterator[tuple[Key, str]]:
    """The key of each value that does not fit, and why."""
    try:
        Progress.model_validate(data)
    except ValidationError as error:
        for each in error.errors():
            yield each["loc"], each["msg"].replace("Input should", "it should")


def _unknown_keys(value: object, key: Key) -> Iterator[tuple[Key, Iterable[str]]]:
    """Each key that no table declares, with those that its table does."""
    if isinstance(value, _Table):
        known = type(value).model_fields
        yield from (((*key, name), known) for name in value.model_extra or ())
        value = {name: getattr(value, name) for name in known}
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unknown_keys(item, (*key, name))
