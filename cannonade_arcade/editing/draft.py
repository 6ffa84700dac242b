"""The work in an editor, with its undo history."""

from abc import ABC, abstractmethod
from collections import deque
from typing import Generic, TypeVar

UNTITLED = "Untitled"
"""The name of a draft that has never been saved."""

_MOST_STEPS = 200

Version = TypeVar("Version")


class Draft(ABC, Generic[Version]):
    """Something that is being edited. All changes up to `end_stroke` are one step to undo."""

    def __init__(self) -> None:
        self._past: deque[Version] = deque(maxlen=_MOST_STEPS)
        self._future: deque[Version] = deque()
        self._in_stroke = False

    @property
    @abstractmethod
    def unsaved(self) -> bool:
        """Whether it differs from what was opened or last saved."""

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def end_stroke(self) -> None:
        self._in_stroke = False

    @abstractmethod
    def _restore(self, version: Version) -> Version | None:
        """Go to a version, and return the one that it replaced; None if it cannot be shown."""

    def _remember(self, before: Version, *, begins_stroke: bool = False) -> None:
        """Make a new step, which undoes to `before`."""
        self._past.append(before)
        self._future.clear()
        self._in_stroke = begins_stroke

    def _step(self, source: deque[Version], other: deque[Version]) -> None:
        self._in_stroke = False
        if source and (replaced := self._restore(source.pop())) is not None:
            other.append(replaced)
