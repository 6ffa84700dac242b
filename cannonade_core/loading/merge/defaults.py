"""A field's default as a step, as if the mod that declares the field had written it in a file."""

from collections.abc import Mapping

from pydantic import BaseModel

from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.layers import Layer
from cannonade_core.loading.merge.resolver import Resolver
from cannonade_core.loading.schema.field_types import KeyShape
from cannonade_core.sim.mechanics.mechanic import Mechanic


def unwritten(value: object, mod: str = "") -> Layer:
    """A step that is in no file."""
    return Layer(value, Document(mod, "", None, None), ())


def default_of(field: KeyShape, resolver: Resolver | None) -> Layer | None:
    """None if the field has no default that TOML could hold."""
    value = _as_data(field.info.get_default(call_default_factory=True, validated_data={}), resolver)
    return (
        unwritten(value, field.mod) if isinstance(value, str | int | float | list | dict) else None
    )


def _as_data(value: object, resolver: Resolver | None) -> object:
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        data = {fields[n].alias or n: getattr(value, n) for n in sorted(value.model_fields_set)}
        value = (
            data | {"kind": resolver.kind_of(type(value))}
            if resolver and isinstance(value, Mechanic)
            else data
        )
    if isinstance(value, Mapping):
        return {key: _as_data(item, resolver) for key, item in value.items() if item is not None}
    if isinstance(value, tuple | list | frozenset):
        return [_as_data(item, resolver) for item in value]
    return value
