"""The shape of each field of a model: where its type holds ids, files, tables and slots."""

import types
import typing
from collections.abc import (
    Collection,
    Iterator,
    Mapping,
)
from dataclasses import dataclass
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Asset, DefaultKind, Ref


@dataclass(frozen=True)
class Plain:
    """A value that pydantic validates as it is written. `type` is its class, if it has just one."""

    type: object = None


@dataclass(frozen=True)
class Free:
    """Anything at all, as in `[extra]`."""


@dataclass(frozen=True)
class File:
    """A path to an asset."""


@dataclass(frozen=True)
class Items:
    """A list. The last shape stands for all further items."""

    shapes: "tuple[Shape, ...]"


@dataclass(frozen=True)
class Labelled:
    """A table whose keys the modder chooses."""

    label: "Shape"
    value: "Shape"


@dataclass(frozen=True)
class Table:
    """A table whose keys are the fields of a model."""

    model: type[BaseModel]


@dataclass(frozen=True)
class Slot:
    """A table whose `kind` picks its model from a registry."""

    base: type[Mechanic]
    default_kind: str | None = None


@dataclass(frozen=True)
class Choice:
    """A union. `tag` is the key that tells its tables apart, if it has one."""

    options: "tuple[Shape, ...]"
    tag: str | None


Shape = Plain | Free | File | Ref | Items | Labelled | Table | Slot | Choice


@dataclass(frozen=True, eq=False)
class KeyShape:
    """One key of a table. `module` is the Python module that declares it."""

    name: str
    shape: Shape
    info: FieldInfo
    module: str
    links_default: bool
    is_plain: bool
    holds_slots: bool


class Shapes:
    """A cache of each model's keys and their shapes, made anew when plugins are reloaded."""

    def __init__(self) -> None:
        self._keys: dict[type[BaseModel], dict[str, KeyShape]] = {}
        self._linking: dict[type[BaseModel], list[str]] = {}
        self.defaults: dict[KeyShape, Any] = {}
        """Where the merger keeps each key's default, for as long as these models are in use."""

    def keys(self, model: type[BaseModel]) -> dict[str, KeyShape]:
        """The model's fields, by their key in TOML."""
        if model not in self._keys:
            model.model_rebuild()
            keys = {}
            for name, info in model.model_fields.items():
                shape = _field_shape(info)
                has_default = not info.is_required() and info.default is not None
                links = has_default and _holds(shape, (Ref, Slot), {model})
                module = _declaring_module(model, name)
                keys[info.alias or name] = KeyShape(
                    name, shape, info, module, links, is_plain(shape), _holds(shape, (Slot,), set())
                )
            self._keys[model] = keys
        return self._keys[model]

    def linking(self, model: type[BaseModel]) -> list[str]:
        """The keys whose defaults hold names, and so need the loader even if no file sets them."""
        if model not in self._linking:
            self._linking[model] = [
                k for k, field in self.keys(model).items() if field.links_default
            ]
        return self._linking[model]

    def choose(self, choice: Choice, value: object) -> Shape:
        """The option of a union that a value is meant as."""
        if isinstance(value, dict):
            tables = [(o, self.keys(o.model)) for o in choice.options if isinstance(o, Table)]
            if tag := choice.tag:
                tables = [
                    t for t in tables if value.get(tag) in get_args(t[1][tag].info.annotation)
                ]
            is_nested = (
                any(isinstance(o, Labelled) for o in choice.options)
                and value
                and all(
                    isinstance(inner, dict) and all(name not in keys for _, keys in tables)
                    for name, inner in value.items()
                )
            )
            if tables and not is_nested:
                return max(tables, key=lambda table: len(table[1].keys() & value.keys()))[0]
        if any(isinstance(o, Plain) and value in get_args(o.type) for o in choice.options):
            return Plain()
        wanted: dict[type, Any] = {str: Ref | File, list: Items, dict: Labelled | Slot}
        fitting = (o for o in choice.options if isinstance(o, wanted.get(type(value), ())))
        return next(fitting, Plain())


def is_free(shape: Shape) -> bool:
    """Whether a value may be anything, or is a table of such values."""
    while isinstance(shape, Labelled):
        shape = shape.value
    return isinstance(shape, Free)


def is_plain(shape: Shape) -> bool:
    """Whether pydantic can take a value as it is written."""
    return all(isinstance(part, Plain | Items) for part in _parts(shape))


def models_within(model: type[BaseModel], seen: set[type]) -> Iterator[type[BaseModel]]:
    """The model and each one nested in it, once."""
    if model not in seen:
        seen.add(model)
        yield model
        for info in model.model_fields.values():
            for shape in _parts(_field_shape(info)):
                if isinstance(shape, Table):
                    yield from models_within(shape.model, seen)


def _field_shape(info: FieldInfo) -> Shape:
    return _shape_of(info.annotation, [*info.metadata, info])


def _shape_of(annotation: Any, notes: Collection[object] = ()) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape_of(arguments[0], [*arguments[1:], *notes])
    if hasattr(annotation, "__value__"):  # An alias made by a `type` statement, perhaps recursive.
        is_simple = get_origin(annotation.__value__) is Annotated
        return _shape_of(annotation.__value__, notes) if is_simple else Free()
    if ref := next((note for note in notes if isinstance(note, Ref)), None):
        return ref
    if default := next((note for note in notes if isinstance(note, DefaultKind)), None):
        return Slot(annotation, default.kind)
    if origin in (typing.Union, types.UnionType):
        options = [option for option in arguments if option is not types.NoneType]
        if len(options) == 1:
            return _shape_of(options[0], notes)
        tags = (getattr(note, "discriminator", None) for note in notes)
        tag = next((tag for tag in tags if isinstance(tag, str)), None)
        return Choice(tuple(map(_shape_of, options)), tag)
    if isinstance(origin, type) and arguments:
        if issubclass(origin, Mapping):
            return Labelled(_shape_of(arguments[0]), _shape_of(arguments[-1]))
        if issubclass(origin, Collection):
            return Items(tuple(_shape_of(item) for item in arguments if item is not Ellipsis))
    return _shape_of_class(annotation)


def _shape_of_class(annotation: object) -> Shape:
    if annotation in (Any, object):
        return Free()
    if annotation is Asset:
        return File()
    if isinstance(annotation, type) and issubclass(annotation, Mechanic):
        return Slot(annotation)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Table(annotation)
    return Plain(annotation)


def _parts(shape: Shape) -> Iterator[Shape]:
    yield shape
    match shape:
        case Items(inner) | Choice(inner, _):
            for part in inner:
                yield from _parts(part)
        case Labelled(label, value):
            yield label
            yield from _parts(value)


def _holds(shape: Shape, kinds: tuple[type, ...], seen: set[type]) -> bool:
    for part in _parts(shape):
        if isinstance(part, kinds):
            return True
        if isinstance(part, Table) and part.model not in seen:
            seen.add(part.model)
            fields = part.model.model_fields.values()
            if any(_holds(_field_shape(info), kinds, seen) for info in fields):
                return True
    return False


def _declaring_module(model: type[BaseModel], name: str) -> str:
    owner = next((c for c in model.__mro__ if name in vars(c).get("__annotations__", ())), model)
    return owner.__module__
