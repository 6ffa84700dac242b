"""Remembering what was worked out from an entry, since a reload leaves most entries as they are."""

from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import ref

from cannonade_core.sim.values.definition import Entry

T = TypeVar("T")


class _Result(ref[Entry], Generic[T]):
    """A weak reference to an entry, with the entry's `id` and what was worked out from it."""

    __slots__ = ("key", "value")
    key: int
    value: T


class PerEntry(Generic[T]):
    """A function of an entry that runs once for each. A result is dropped with its entry."""

    def __init__(self, function: Callable[[Entry], T]) -> None:
        known: dict[int, _Result[T]] = {}
        self._function, self._known = function, known
        self._forget = lambda result: known.pop(result.key)

    @property
    def is_used(self) -> bool:
        """Whether it holds any result."""
        return bool(self._known)

    def __call__(self, entry: Entry) -> T:
        result = self._known.get(id(entry))
        if result is None:
            value = self._function(entry)
            result = self._known[id(entry)] = _Result(entry, self._forget)
            result.key, result.value = id(entry), value
        return result.value
