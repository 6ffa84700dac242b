"""Checking what is assigned to an entity or a shot, so that a slip is reported at its line."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from typing import Any, ClassVar, Self, get_type_hints

from cannonade_core.sim.mechanics.state import ReadOnlyError
from cannonade_core.sim.state.codec import Codec, Context, codec_for
from cannonade_core.sim.state.scope import Scope
from cannonade_core.sim.values.definition import Entry


class Checked:
    """The base of a slotted dataclass whose fields refuse a wrong value, and any during a look."""

    __slots__ = ("_scope",)

    _scope: Scope
    _ranges: ClassVar[Mapping[str, range]] = {}
    """What its whole numbers may be, where their type allows too much."""

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(self, "_scope"):  # One that a test built belongs to no match.
            if self._scope.read_only:
                raise ReadOnlyError
            if not (type(value) is int and value in self._ranges.get(name, ())):
                value = self._checked(name, value)
        object.__setattr__(self, name, value)

    def _checked(self, name: str, value: Any) -> Any:
        if name == "owner":
            return self._scope.checked_owner(value)
        if name in ("tile", "target"):
            return self._scope.checked_tile(value)
        kind: type = type(self)
        codec = _codecs(kind).get(name)
        if codec is None or (name == "definition" and isinstance(value, Entry)):
            return value
        allowed, context = self._ranges.get(name), Context(self._scope)
        try:
            checked = codec.decode(codec.encoded(value, context), context)
            if allowed is None or checked in allowed:
                return checked
        except (TypeError, ValueError, AttributeError):
            pass
        rule = f"; it is a whole number from {allowed[0]} to {allowed[-1]}" if allowed else ""
        raise ValueError(f"{type(self).__name__.lower()}.{name} cannot be {value!r:.60}{rule}")

    def _validate(self) -> None:
        """Raise for a decoded field that its type allows and an assignment would not."""
        for name in ("owner", "tile", "target", *self._ranges):
            if hasattr(self, name):
                setattr(self, name, getattr(self, name))

    @classmethod
    def _builder(cls) -> Callable[..., Self]:
        """A constructor that takes the scope first, and does not pay for the checks."""
        unchecked = cls._unchecked()

        def build(scope: Scope, *values: Any) -> Any:
            made = unchecked(*values)
            made._scope = scope
            made.__class__ = cls
            return made

        return build

    @classmethod
    def _copier(cls) -> Callable[[Self, Scope], Self]:
        """A function that makes a shallow copy for another scope.

        It is written out, as a dataclass's `__init__` is, since a loop takes four times as long.
        """
        lines = [
            "def copy(old, scope):",
            "made = new(unchecked)",
            *(f"made.{name} = old.{name}" for name in cls.__slots__),
            "made._scope, made.__class__ = scope, cls",
            "return made",
        ]
        names: dict[str, Any] = {"new": object.__new__, "unchecked": cls._unchecked(), "cls": cls}
        exec("\n    ".join(lines), names)
        return names["copy"]  # type: ignore[no-any-return]

    @classmethod
    def _unchecked(cls) -> type:
        return type(cls.__name__, (cls,), {"__slots__": (), "__setattr__": object.__setattr__})


set_unchecked = object.__setattr__
"""Assigns a field with no check. For the engine's hot paths, which have made theirs."""


@cache
def _codecs(kind: Any) -> dict[str, Codec]:
    hints = get_type_hints(kind, include_extras=True)
    return {f.name: codec_for(hints[f.name]) for f in fields(kind) if not f.name.startswith("_")}
