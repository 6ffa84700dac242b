"""What a mechanic remembers in a match: declared as a class, stored as a plain dict."""

import inspect
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, get_type_hints

import numpy as np
from pydantic import TypeAdapter

if TYPE_CHECKING:
    from cannonade_core.sim.state.scope import Scope

Stored = dict[str, Any]

_SCALARS = frozenset({type(None), bool, int, float, str})
_STORED_AS_IS = _SCALARS | {list, tuple, dict}


def plain(value: Any) -> Any:
    """A deep copy of JSON-like data. Raises `TypeError` for anything else."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is list or kind is tuple:
        if not value:
            return kind()
        return kind([item if type(item) in _SCALARS else plain(item) for item in value])
    if kind is dict:
        copy = {}
        for key, item in value.items():
            key = key if type(key) in _SCALARS else plain(key)
            copy[key] = item if type(item) in _SCALARS else plain(item)
        return copy
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str):
        return str(value)
    raise TypeError(
        f"a state cannot hold a {kind.__name__}, only None, numbers, text, and lists, tuples "
        "and dicts of those; for an entity or a shot, keep its id"
    )


class ReadOnlyError(RuntimeError):
    """Code that was only asked a question for the screen tried to change the match."""

    def __init__(self) -> None:
        super().__init__("a method that only answers, such as show(), must not change the match")


class ReadOnlyState(dict[str, Any]):
    """The copy of a stored state that a mod sees while the match is being looked at."""

    def __setitem__(self, name: str, value: Any) -> None:
        raise ReadOnlyError


class StateView:
    """Typed access to a stored state. Each annotated field needs a default."""

    _defaults: ClassVar[Stored] = {}
    _adapters: ClassVar[dict[str, TypeAdapter[Any]]]

    def __init_subclass__(cls) -> None:
        cls._defaults = dict(cls._defaults)
        cls._adapters = {}
        for name in inspect.get_annotations(cls):
            if not hasattr(cls, name):
                raise TypeError(
                    f'the state field "{name}" needs a default, as in `{name}: int = 0`'
                )
            cls._defaults[name] = None
        cls._defaults = {name: plain(getattr(cls, name)) for name in cls._defaults}

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._defaults:
            raise AttributeError(f'"{name}" is not declared in {type(self).__qualname__}')
        self.__dict__[name] = value if type(value) in _STORED_AS_IS else plain(value)

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__qualname__}({values})"

    @classmethod
    def _fresh(cls) -> Stored:
        return plain(cls._defaults) if cls._defaults else {}

    @classmethod
    def _rebuilt(cls, old: Stored) -> Stored:
        """The state after a reload: each field keeps its value if that still fits its type."""
        state = cls._fresh()
        for name in state.keys() & old.keys():
            # Annotations are a mod's code: whatever they raise, the default stands.
            with suppress(Exception):
                if name not in cls._adapters:
                    cls._adapters[name] = TypeAdapter(get_type_hints(cls)[name])
                fitted = plain(cls._adapters[name].validate_python(old[name]))
                # A 0 in a float field stays 0, or a reload would change the match's hash.
                state[name] = plain(old[name]) if fitted == old[name] else fitted
        return state


V = TypeVar("V", bound=StateView)

_new, _set_fields = object.__new__, vars(StateView)["__dict__"].__set__


def view_of(kind: type[V], stored: Stored, scope: "Scope") -> V:
    """A stored state under its class, or a read-only copy while the match is being looked at."""
    view = _new(kind)
    _set_fields(view, scope.read_only_copy(stored) if scope.read_only else stored)
    return view
