"""The definition that an entity has under statuses: its own, modified, with lent behaviours.

Since the behaviours themselves carry the changed numbers, no plugin needs to know of statuses.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import floor
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.content.status import Modifier, StatusDef
from cannonade_core.sim.mechanics.behaviour import Behaviour

M = TypeVar("M", bound=BaseModel)

HEALTH, DAMAGE_TAKEN = "health", "damage_taken"

_LARGEST = 1e9
# How far inside an open end of a range a fraction is kept.
_MARGIN = 1e-3


@dataclass(frozen=True, slots=True)
class Derivation:
    """What a derived definition was made from, and what statuses do besides changing it."""

    base: EntityDef
    statuses: tuple[str, ...]
    damage_taken: tuple[Modifier, ...]
    idles: bool


@dataclass(frozen=True, slots=True)
class NumberRange:
    """The values that a numeric parameter may have."""

    whole: bool
    lowest: float
    highest: float


def derivation_of(definition: EntityDef) -> Derivation | None:
    """How a definition was derived, or None for one of the catalog's own."""
    found: Derivation | None = definition.__dict__.get("_derivation")
    return found


def base_of(definition: EntityDef) -> EntityDef:
    """The definition as it is without statuses."""
    derivation = derivation_of(definition)
    return definition if derivation is None else derivation.base


def derive(base: EntityDef, statuses: Sequence[StatusDef]) -> EntityDef:
    """The definition of an entity under statuses, given once for each stack that counts."""
    if not statuses:
        return base
    behaviours = dict(base.behaviours)
    for status in statuses:
        for slot, lent in status.behaviours.items():
            behaviours[f"{status.id}/{slot}"] = lent
    health = changed(base.health, _modifiers(statuses, HEALTH), numbers_of(EntityDef)[HEALTH])
    modified = {slot: _modified(b, slot, statuses) for slot, b in behaviours.items()}
    derived = rebuilt(base, {"health": health, "behaviours": modified})
    derived.__dict__["_derivation"] = Derivation(
        base,
        tuple(status.id for status in statuses),
        tuple(_modifiers(statuses, DAMAGE_TAKEN)),
        any(status.idles for status in statuses),
    )
    return derived


def changed(value: float, modifiers: Sequence[Modifier], within: NumberRange) -> float:
    """A number under modifiers, rounded once and kept within its range."""
    for modifier in modifiers:
        value = max(-_LARGEST, min(value * modifier.times, _LARGEST))
    for modifier in modifiers:
        value += modifier.plus
    value = max(within.lowest, min(value, within.highest))
    return floor(value + 0.5) if within.whole else float(value)


def rebuilt(model: M, changes: Mapping[str, object]) -> M:
    """A copy with other values, unvalidated, and without the first one's cached properties."""
    values = {name: getattr(model, name) for name in type(model).model_fields}
    return type(model).model_construct(set(model.model_fields_set), **{**values, **changes})


@lru_cache(maxsize=256)
def numbers_of(kind: type[BaseModel]) -> Mapping[str, NumberRange]:
    """The numeric parameters of a class, each with its range."""
    found = {}
    for name, field in kind.model_fields.items():
        parts = list(_parts(field.annotation, field.metadata))
        types = {part for part in parts if isinstance(part, type)} - {NoneType}
        if types and types <= {int, float}:
            found[name] = _range(float not in types, parts)
    return found


def _parts(annotation: Any, notes: Sequence[object] = ()) -> Iterator[object]:
    """The types of an annotation and the constraints on them, however they are nested."""
    for note in notes:
        yield from note.metadata if isinstance(note, FieldInfo) else (note,)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _parts(arguments[0], arguments[1:])
    elif origin in (Union, UnionType):
        for option in arguments:
            yield from _parts(option)
    else:
        yield annotation if origin is None else object


def _range(whole: bool, constraints: Sequence[object]) -> NumberRange:
    margin = 1 if whole else _MARGIN

    def bounds(name: str, inset: float) -> list[float]:
        given = (getattr(constraint, name, None) for constraint in constraints)
        return [bound + inset for bound in given if bound is not None]

    lowest = max([-_LARGEST, *bounds("ge", 0), *bounds("gt", margin)])
    return NumberRange(whole, lowest, min([_LARGEST, *bounds("le", 0), *bounds("lt", -margin)]))


def _modifiers(statuses: Sequence[StatusDef], name: str, slot: str = "") -> list[Modifier]:
    found = []
    for status in statuses:
        of_slot = status.modifiers.get(slot)
        written = (
            status.modifiers.get(name),
            of_slot.get(name) if isinstance(of_slot, Mapping) else None,
        )
        found += [modifier for modifier in written if isinstance(modifier, Modifier)]
    return found


def _modified(behaviour: Behaviour, slot: str, statuses: Sequence[StatusDef]) -> Behaviour:
    changes = {
        name: changed(value, modifiers, within)
        for name, within in numbers_of(type(behaviour)).items()
        if (modifiers := _modifiers(statuses, name, behaviour.slot))
        and (value := getattr(behaviour, name)) is not None
    }
    if not changes and slot == behaviour.slot:
        return behaviour
    return relabelled(behaviour, slot, changes)


def relabelled(behaviour: Behaviour, slot: str, changes: Mapping[str, object]) -> Behaviour:
    """A copy of a behaviour under another label, and perhaps with other values."""
    return rebuilt(behaviour, changes)._bind(behaviour.kind, slot, behaviour.slot_origin)
