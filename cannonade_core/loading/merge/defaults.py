"""A field's default as a layer, as if the mod that declares the field had written it."""

from collections.abc import Mapping

from pydantic import BaseModel

from cannonade_core.loading.discovery.manifest import mod_of_module
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.layers import Layer
from cannonade_core.loading.merge.resolver import Resolver
from cannonade_core.loading.schema.field_types import KeyShape
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.mechanics.mechanic import Mechanic


def unwritten(value: object, mod: str = "") -> Layer:
    """Return a layer that comes from no file."""
    return Layer(value, Document(mod, "", None, None), ())


def default_of(field: KeyShape, resolver: Resolver | None) -> Layer | None:
    """Return a field's default as a layer, or None if it has none that TOML could hold."""
    value = _as_data(field.default, resolver)
    is_data = isinstance(value, str | int | float | list | dict)
    return unwritten(value, mod_of_module(field.module) or BASE) if is_data else None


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
