"""Answers that a match keeps until they are out of date. They are no part of its state."""

from collections.abc import Callable, Hashable
from typing import TypeVar

T = TypeVar("T")


class AnswerCache:
    """The store behind `Match.cached`."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, object] = {}
        self._stamped: dict[Hashable, tuple[Hashable, object]] = {}
        self._revision = -1

    def get(self, key: Hashable, build: Callable[[], T], revision: int, stamp: Hashable) -> T:
        """The answer kept for this stamp, or else for this revision of the board, or a new one."""
        if stamp is not None:
            kept = self._stamped.get(key)
            if kept is None or kept[0] != stamp:
                kept = self._stamped[key] = stamp, build()
            return kept[1]  # type: ignore[return-value]
        if self._revision != revision:
            self._answers.clear()
            self._revision = revision
        if key not in self._answers:
            self._answers[key] = build()
        return self._answers[key]  # type: ignore[return-value]

    def expire(self) -> None:
        """Forget the answers that have no stamp."""
        self._answers.clear()
