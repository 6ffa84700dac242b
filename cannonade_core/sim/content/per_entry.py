"""Remembering what was worked out from an entry, since a reload leaves most entries as they are."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar
from weakref import ref

from cannonade_core.sim.values.definition import Entry

T = TypeVar("T")


class PerEntry(Generic[T]):
    """A function of an entry that runs once for each. A result is dropped with its entry."""

    def __init__(self, function: Callable[[Entry], T]) -> None:
        self._function = function
        self._known: dict[int, tuple[T, ref[Entry]]] = {}

    @property
    def is_used(self) -> bool:
        """Whether it holds any result."""
        return bool(self._known)

    def __call__(self, entry: Entry) -> T:
        known = self._known.get(id(entry))
        if known is None:
            forget = partial(self._known.pop, id(entry))
            known = self._known[id(entry)] = self._function(entry), ref(entry, forget)
        return known[0]
