"""The base class of everything that a plugin registers by name, and its checks at import."""

import inspect
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar, get_args, get_origin

from cannonade_core.sim.mechanics.state import StateView
from cannonade_core.sim.values.definition import Definition, Origin
from cannonade_core.sim.values.problem import Objection
from cannonade_core.spelling import closest

if TYPE_CHECKING:
    from cannonade_core.sim.content.catalog import Catalog

S_co = TypeVar("S_co", bound=StateView, covariant=True)


class Stateful(Protocol[S_co]):
    """Lets a type checker see which `State` a mechanic's `state()` gives."""

    @property
    def State(self) -> type[S_co]: ...  # noqa: N802

    @property
    def slot(self) -> str: ...


class Mechanic(Definition):
    """Parameters from TOML as fields, and what they do as methods.

    An instance is frozen and shared. What changes in a match goes in a nested `State` class.
    """

    registry: ClassVar[str]
    """What these are called in `cannonade list`; their hook is `cannonade_<registry>`."""

    class State(StateView):
        """Subclass this, with annotated JSON-like fields that have defaults."""

    @cached_property
    def kind(self) -> str:
        """The full id under which the class is registered, such as `weapons:cannon`."""
        return type(self).__name__.lower()

    @cached_property
    def slot(self) -> str:
        """The label of the TOML table that holds these parameters."""
        return self.kind.rpartition(":")[2]

    @cached_property
    def slot_origin(self) -> Origin | None:
        """Internal: where that table was written, unless the mechanic was made in code."""
        return None

    def check(self, entry: Any, catalog: "Catalog") -> Iterable[Objection]:
        """Tell the validator what is wrong with these parameters in the entry that holds them."""
        return ()

    def _bind(self, kind: str, slot: str, origin: Origin | None) -> Self:
        self.__dict__.update(kind=kind, slot=slot, slot_origin=origin)
        return self

    def _varied(self, changes: Mapping[str, object], cls: type[Self] | None = None) -> Self:
        """A validated copy with other values, or of a reloaded class."""
        cls = cls or type(self)
        kept = {name: getattr(self, name) for name in self.model_fields_set & set(cls.model_fields)}
        varied = cls.model_validate({**kept, **changes})
        # Defaults that name entries were made full ids by the loader, so they are carried over.
        for name in cls.model_fields.keys() & self.__dict__.keys() - changes.keys():
            varied.__dict__[name] = self.__dict__[name]
        return varied._bind(self.kind, self.slot, self.slot_origin)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        if not (isinstance(cls.State, type) and issubclass(cls.State, StateView)):
            base = cls.__mro__[1].__name__
            raise TypeError(f"{cls.__name__}.State must be written `class State({base}.State)`")
        for name, field in cls.model_fields.items():
            if name in ("kind", "slot", "state"):
                raise TypeError(f'{cls.__name__} cannot have a parameter named "{name}"')
            if _mutable(field.annotation):
                raise TypeError(
                    f'the parameter "{name}" of {cls.__name__} is mutable: use a tuple or a '
                    "Mapping, and keep what changes in a State class"
                )
        _refuse_lone_values(cls)
        _refuse_misspelt_methods(cls)
        _refuse_wrong_signatures(cls)


def _mutable(annotation: object) -> bool:
    origin = get_origin(annotation) or annotation
    return origin in (list, dict, set) or any(map(_mutable, get_args(annotation)))


def _refuse_lone_values(cls: type[Mechanic]) -> None:
    """`(Landed)` is no tuple, and a role would be taken letter by letter."""
    for name in ("hears", "hears_own", "roles", "needs_parts"):
        value = vars(cls).get(name)
        if isinstance(value, str | type):
            shown = value.__name__ if isinstance(value, type) else f'"{value}"'
            raise TypeError(f"{cls.__name__}.{name} must be a tuple: write `{name} = ({shown},)`")
    if isinstance(hears := vars(cls).get("hears"), list | set):
        raise TypeError(f"{cls.__name__}.hears must be a tuple, not a {type(hears).__name__}")


def _refuse_wrong_signatures(cls: type[Mechanic]) -> None:
    """Else the mistake would show only once a match calls the method, perhaps a player's."""
    engine = [base for base in cls.__mro__[1:] if base.__module__.startswith(f"{__package__}.")]
    for name, method in vars(cls).items():
        wanted = next((vars(base)[name] for base in engine if name in vars(base)), None)
        if inspect.isfunction(method) and inspect.isfunction(wanted) and name[0] != "_":
            arguments = wanted.__code__.co_varnames[: wanted.__code__.co_argcount]
            try:
                inspect.signature(method).bind(*arguments)
            except TypeError:
                written = f"def {name}({', '.join(arguments)})"
                raise TypeError(f"{cls.__name__}.{name} must be written `{written}`") from None


def _refuse_misspelt_methods(cls: type[Mechanic]) -> None:
    """A misspelt `on_...` method would never be called, and nothing would say so."""
    known = {name for base in cls.__mro__[1:] for name in vars(base) if name.startswith("on_")}
    for name, value in vars(cls).items():
        if name in ("on_tick", "on_update") and "on_wake" in known:
            raise TypeError(
                f"{cls.__name__}.{name} is never called; write on_wake, and ask for it with wake_at"
            )
        unknown = name.startswith("on_") and callable(value) and name not in known
        if unknown and (close := closest(name, sorted(known - set(vars(cls))), strict=True)):
            raise TypeError(f'{cls.__name__}.{name} is never called; did you mean "{close}"?')
    hears = getattr(cls, "hears", True) or getattr(cls, "hears_own", False)
    if "on_event" in known and "on_event" in vars(cls) and not hears:
        raise TypeError(
            f"{cls.__name__}.on_event is never called; name its events, as in `hears = (Landed,)`"
        )
