"""The errors and value origins that are collected while one entry is merged."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from cannonade_core.loading import limits
from cannonade_core.loading.files.index import Address
from cannonade_core.loading.files.toml_document import Severity
from cannonade_core.loading.merge.keys.layers import (
    Layer,
    Mistake,
    all_tables,
    layers_at,
)
from cannonade_core.loading.merge.keys.operators import operator_error
from cannonade_core.loading.merge.resolver import Lookup, Resolution, Resolver
from cannonade_core.loading.wording import Key, dotted, spelt

UNSET: Any = object()
"""In place of a value that no layer sets, or that has an error."""


class TooManyErrors(Exception):
    """Ends a merge that has found too many mistakes to list."""


class MergeTrace:
    """What is recorded about one entry. Without a `resolver`, the entry can name no other.

    `origins` has the layers of each key, `lookups` each name that was resolved, `references` the
    entries that this one needs, `overwritten` each layer with the one that discarded it, and
    `tables` the model of each table.
    """

    def __init__(self, resolver: Resolver | None) -> None:
        self.resolver = resolver
        self.mistakes: list[Mistake] = []
        self.origins: dict[Key, Sequence[Layer]] = {}
        self.lookups: dict[Lookup, Resolution] = {}
        self.references: list[tuple[Key, Address]] = []
        self.overwritten: list[tuple[Key, Layer, Layer]] = []
        self.tables: dict[Key, type[BaseModel]] = {}

    def include(self, other: "MergeTrace") -> None:
        """Record what another trace, which has no mistakes, has recorded."""
        self.origins |= other.origins
        self.lookups |= other.lookups
        self.references += other.references
        self.overwritten += other.overwritten
        self.tables |= other.tables

    def live(self, layers: Sequence[Layer], key: Key) -> Sequence[Layer]:
        """Return the layers that no later one replaces or deletes."""
        if all_tables(layers) or (len(layers) == 1 and not layers[0].is_operator):
            return layers
        live: list[Layer] = []
        for layer in layers:
            is_operator = layer.is_operator
            if is_operator and (flaw := operator_error(layer.value)):
                self.report(key, "bad-operator", *flaw[1:], [layer.into(flaw[0])])
            elif layer.replaces or (not is_operator and live and not live[-1].is_table):
                self.overwritten += [(key, earlier, layer) for earlier in live]
                if not is_operator:
                    live = [layer]
                elif "replace" in layer.value:
                    live = [*self.live([layer.into("replace")._replace(amends=False)], key)]
                else:
                    live = []
            else:
                live.append(layer)
        return live

    def resolve(
        self, kind: str, layer: Layer, key: Key, *, optional: bool = False, at_value: bool = True
    ) -> Resolution | None:
        """Return what a name means in the file that wrote it, or None after an error."""
        assert self.resolver
        if not isinstance(layer.value, str):
            message = f"{dotted(key)} must be text in quotes, not {spelt(layer.value)}"
            self.report(key, "wrong-type", message, None, [layer], at_value=True)
            return None
        lookup = Lookup(kind, layer.value, layer.document.mod)
        resolution = self.lookups[lookup] = self.resolver.resolve(lookup)
        if resolution.message and (
            layer.document.file is not None or not (resolution.id or optional)
        ):
            severity: Severity = "warning" if resolution.id or optional else "error"
            layers = [layer] if layer.document.file else layers_at(self.origins, key[:-1])
            self.report(key, *resolution.message, layers, at_value=at_value, severity=severity)
        return resolution if resolution.id else None

    def report(
        self,
        key: Key,
        code: str,
        message: str,
        hint: str | None,
        layers: Sequence[Layer],
        *,
        at_value: bool = False,
        severity: Severity = "error",
    ) -> Any:
        """Record a mistake, and return `UNSET` for its value. Raises `TooManyErrors`."""
        self.mistakes.append(Mistake(key, code, message, hint, layers, at_value, severity))
        if len(self.mistakes) >= limits.PROBLEMS_PER_ENTRY and self.tables:
            raise TooManyErrors
        return UNSET
