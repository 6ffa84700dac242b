"""The keys of a TOML table, as its model declares them, in a modder's words."""

import inspect
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from cannonade_core.loading.schema import field_types
from cannonade_core.loading.wording import singular
from cannonade_core.sim.values.definition import Ref

_NOUNS: Mapping[object, str] = {int: "whole number", float: "number", bool: "boolean", str: "text"}
_BOUNDS = {"ge": "from", "gt": "above", "le": "to", "lt": "below"}


@dataclass(frozen=True)
class Key:
    """A dotted key. Without a `default` it is either `required` or may be left unset."""

    name: str
    type: str
    default: object
    required: bool
    description: str
    table: object = None
    """The model of the table that it holds, if it is one."""


def keys_of(model: type[BaseModel], within: tuple[type, ...] = ()) -> Iterator[Key]:
    """A model's keys, each followed by those of the table that it holds."""
    for name, field in field_types.Shapes().keys(model).items():
        info, shape = field.info, field.shape
        required = info.is_required()
        default = None if required else info.get_default(call_default_factory=True)
        plain = (
            None if isinstance(default, BaseModel) else to_jsonable_python(default, fallback=str)
        )
        yield Key(
            name,
            _type(shape) + _range(info),
            plain,
            required,
            info.description or "",
            shape.model if isinstance(shape, field_types.Table) else None,
        )
        if isinstance(shape, field_types.Labelled):
            name, shape = f"{name}.<label>", shape.value
        elif isinstance(shape, field_types.Items) and len(shape.shapes) == 1:
            name, shape = f"{name}[]", shape.shapes[0]
        if isinstance(shape, field_types.Table) and shape.model not in within:
            for key in keys_of(shape.model, (*within, model)):
                yield replace(key, name=f"{name}.{key.name}")


def without_repeats(keys: Sequence[Key]) -> list[Key]:
    """Keep each kind of table's keys only where it is least deep. Other places refer to that."""
    first: dict[object, str] = {}
    for key in sorted(keys, key=lambda key: key.name.count(".")):
        first.setdefault(key.table, key.name)
    kept, skipped = [], "."
    for key in keys:
        if key.name.startswith((f"{skipped}.", f"{skipped}[")):
            continue
        if key.table and first[key.table] != key.name:
            skipped = key.name
            kept.append(replace(key, type=f"{key.type}, with the keys of {first[key.table]}"))
        else:
            kept.append(key)
    return kept


def first_sentence(documented: type) -> str:
    """The first paragraph of a class's own docstring, on one line."""
    return " ".join(inspect.cleandoc(documented.__doc__ or "").partition("\n\n")[0].split())


def as_toml(value: object) -> str:
    """A value as it is written after `=`."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_bare(key)} = {as_toml(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    return json.dumps(value, ensure_ascii=False, default=str)


def _bare(key: object) -> str:
    return str(key) if re.fullmatch(r"[\w-]+", str(key), re.ASCII) else json.dumps(str(key))


def _type(shape: field_types.Shape) -> str:
    match shape:
        case Ref(kind, also):
            return " or ".join([f"{singular(kind)} id", *map(as_toml, also)])
        case field_types.File():
            return "path"
        case field_types.Slot(base):
            return singular(base.registry)
        case field_types.Table():
            return "table"
        case field_types.Labelled(_, value):
            return "table" if value == field_types.Free() else f"table of {_plural(_type(value))}"
        case field_types.Items((only,)):
            return f"list of {_plural(_type(only))}"
        case field_types.Items(items):
            return f"[{', '.join(map(_type, items))}]"
        case field_types.Choice(options, _):
            return " or ".join(dict.fromkeys(map(_type, options)))
        case field_types.Plain(annotation):
            return _scalar(annotation)
    return "anything"


def _plural(noun: str) -> str:
    return f"{noun}s" if re.fullmatch(r"[a-z ]+(?<!s)(?<!text)", noun) else noun


def _scalar(annotation: Any) -> str:
    if get_origin(annotation) is Literal:
        return ", ".join(map(as_toml, get_args(annotation)))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return ", ".join(as_toml(member.value) for member in annotation)
    return _NOUNS.get(annotation, "value")


def _range(info: FieldInfo) -> str:
    bounds = {
        word: as_toml(getattr(note, name))
        for name, word in _BOUNDS.items()
        for note in info.metadata
        if getattr(note, name, None) is not None
    }
    said = "".join(f" {word} {bound}" for word, bound in bounds.items())
    return said if "from" in bounds else said.replace(" to ", ", up to ")
