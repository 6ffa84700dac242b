"""A field's default as a step, as if the mod that declares the field had written it in a file."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel

from cannonade_core.loading.documents import Document
from cannonade_core.loading.shapes import KeyShape
from cannonade_core.loading.steps import Step
from cannonade_core.sim.mechanic import Mechanic

KindOf = Callable[[type[Mechanic]], str | None]


def unwritten(value: object, mod: str = "") -> Step:
    """A step that is in no file."""
    return Step(value, Document(mod, "", None, None), ())


def default_of(field: KeyShape, kind_of: KindOf) -> Step | None:
    """None if the field has no default that TOML could hold."""
    value = _as_data(field.info.get_default(call_default_factory=True, validated_data={}), kind_of)
    return (
        unwritten(value, field.mod) if isinstance(value, str | int | float | list | dict) else None
    )


def _as_data(value: object, kind_of: KindOf) -> object:
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        data = {fields[n].alias or n: getattr(value, n) for n in sorted(value.model_fields_set)}
        value = data | {"kind": kind_of(type(value))} if isinstance(value, Mechanic) else data
    if isinstance(value, Mapping):
        return {key: _as_data(item, kind_of) for key, item in value.items() if item is not None}
    if isinstance(value, tuple | list | frozenset):
        return [_as_data(item, kind_of) for item in value]
    return value
