"""A layer is the value that one file gives to one key. An entry is its layers, merged in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from cannonade_core.loading.discovery.manifest import mod_of_module
from cannonade_core.loading.files.toml_document import Document, Severity
from cannonade_core.loading.merge.resolver import Resolver
from cannonade_core.loading.schema.field_types import KeyShape
from cannonade_core.loading.schema.reserved import OPERATORS
from cannonade_core.loading.wording import Key
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.problem import Problem

HEADING_KEYS = ("extends", "abstract", "renamed_from")


class PlainTable(dict[str, Any]):
    """A table whose keys are plain keys, though one is spelt like an operator."""


class Layer(NamedTuple):
    """One file's value for one key. It `amends` if the file is a patch or has a parent."""

    value: Any
    document: Document
    key: Key
    amends: bool = False

    def into(self, part: str | int) -> "Layer":
        """Return the same file's layer for a key or an index inside this value."""
        value, document, key, amends = self
        # `Layer(...)` would be a second call, and a load makes some tens for each entry.
        return tuple.__new__(Layer, (value[part], document, (*key, part), amends))

    def items(self) -> "list[Layer]":
        """Return a layer for each item of a list. Items are never merged."""
        return [self.into(index)._replace(amends=False) for index in range(len(self.value))]

    @property
    def words(self) -> set[str]:
        """The operators in an operator table."""
        return set(self.value) if self.is_operator else set()

    @property
    def is_operator(self) -> bool:
        """Whether the value is an operator table."""
        return type(self.value) is dict and not OPERATORS.isdisjoint(self.value)

    @property
    def is_table(self) -> bool:
        """Whether the value is a table that merges."""
        value = self.value
        return OPERATORS.isdisjoint(value) if type(value) is dict else type(value) is PlainTable

    @property
    def replaces(self) -> bool:
        """Whether this layer discards all earlier ones."""
        if type(self.value) is PlainTable:
            return False
        return not isinstance(self.value, dict) or "replace" in self.value or "delete" in self.value


Origins = Mapping[Key, Sequence[Layer]]
"""The layers of each key of an entry."""


@dataclass(frozen=True)
class Mistake:
    """Something wrong at a key of a merged entry. It becomes a Problem once a file is blamed."""

    key: Key
    code: str
    message: str
    hint: str | None
    layers: Sequence[Layer]
    at_value: bool = False
    severity: Severity = "error"
    fault: Problem | None = None
    """Set if a validator's code failed. The problem is then in that code."""
    offset: int | None = None
    """The index of the character at fault, in a value that is text."""

    @property
    def holds_if_incomplete(self) -> bool:
        """Whether it is a mistake in a template too, which may lack keys."""
        is_about_a_table = self.code != "unknown-key" and self.layers[-1].is_table
        return self.code == "unknown-kind" or not (
            is_about_a_table or self.code in ("missing-key", "no-value")
        )

    def problem(self, culprit: Document | None = None) -> Problem:
        """Return a problem in the culprit, or else in the last file that wrote the value."""
        if self.fault:
            return self.fault
        written = [layer for layer in self.layers if layer.document.file is not None]
        layer = next((s for s in reversed(written) if culprit in (None, s.document)), None)
        document = layer.document if layer else culprit or self.layers[-1].document
        # A culprit that never wrote the value is shown at the nearest key, or else at its first.
        keys = [*(document.data or ())]
        nearest = self.key if not keys or not self.key or self.key[0] in keys else (keys[0],)
        return document.problem(
            self.code,
            self.message,
            self.hint,
            key=layer.key if layer else nearest,
            at_value=self.at_value and layer is not None,
            severity=self.severity,
            offset=self.offset if layer and layer is written[-1] else None,
        )


def all_tables(layers: Sequence[Layer]) -> bool:
    """Return whether there are layers, and each is a table that merges."""
    for layer in layers:
        if not layer.is_table:
            return False
    return bool(layers)


def by_key(tables: Sequence[Layer]) -> dict[str, list[Layer]]:
    """Return, for each key of some tables, its layers in order."""
    written: dict[str, list[Layer]] = {}
    for table in tables:
        for name in table.value:
            written.setdefault(name, []).append(table.into(name))
    return written


def layers_at(origins: Origins, key: Key) -> Sequence[Layer]:
    """Return the layers of a value or, if no file wrote it, of the nearest table that holds it."""
    for depth in range(len(key), -1, -1):
        layers = origins.get(key[:depth], ())
        if any(layer.document.file is not None for layer in layers):
            return [layer._replace(key=(*layer.key, *key[depth:])) for layer in layers]
    return origins[()]


def selects(layer: Layer) -> bool:
    """Return whether a layer is from a patch with `select`."""
    return layer.document.path.rpartition("/")[0].lower() == "patches"


def only_adjusts(layer: Layer) -> bool:
    """Return whether a layer holds nothing but operators that need a value to work on."""
    if layer.is_table:
        return bool(layer.value) and all(only_adjusts(layer.into(part)) for part in layer.value)
    return layer.is_operator and "replace" not in layer.value


def unwritten(value: object, mod: str = "") -> Layer:
    """Return a layer that comes from no file."""
    return Layer(value, Document(mod, "", None, None), ())


def default_of(field: KeyShape, resolver: Resolver | None) -> Layer | None:
    """Return a field's default as a layer, or None if it has none that TOML could hold."""
    value = _as_data(field.info.get_default(call_default_factory=True, validated_data={}), resolver)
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
