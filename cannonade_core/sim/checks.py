"""The core's checks across entries."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import get_args

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.faults.blame import NOT_FAULTS, fault_problem
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Finding, Problem


def findings(catalog: Catalog) -> Iterator[Finding | Problem]:
    """What each mechanic objects to. A `check` that itself fails gives a Problem."""
    for kind, entries in catalog.entries.items():
        for entry in entries.values():
            for key, mechanic in mechanics_in(entry):
                if isinstance(entry, EntityDef) and isinstance(mechanic, Behaviour):
                    yield from _missing_parts(entry, mechanic, catalog)
                try:
                    yield from [
                        Finding(
                            kind,
                            entry.id,
                            f"{key}.{found.field}" if found.field else key,
                            found.code,
                            found.message,
                            found.hint,
                            found.severity,
                        )
                        for found in mechanic.check(entry, catalog)
                    ]
                except NOT_FAULTS:
                    raise
                except BaseException as error:
                    mod = mechanic.kind.partition(":")[0]
                    yield fault_problem(error, f"checking {entry.id}", mod)


def mechanics_in(entry: Entry) -> Iterator[tuple[str, Mechanic]]:
    """An entry's mechanics and their dotted keys."""
    for name in _fields_with_mechanics(type(entry)):
        value = getattr(entry, name)
        if isinstance(value, Mapping):
            yield from ((f"{name}.{label}", item) for label, item in value.items())
        elif isinstance(value, Mechanic):
            yield name, value


# Most entries are models and sounds, which hold none, and this runs in every reload.
@lru_cache(maxsize=32)
def _fields_with_mechanics(kind: type[Entry]) -> tuple[str, ...]:
    def holds(annotation: object) -> bool:
        return any(
            Mechanic in getattr(part, "__mro__", ()) for part in (annotation, *get_args(annotation))
        )

    return tuple(name for name, field in kind.model_fields.items() if holds(field.annotation))


def _missing_parts(entry: EntityDef, behaviour: Behaviour, catalog: Catalog) -> Iterator[Finding]:
    if not behaviour.needs_parts or entry.model is None:
        return
    parts = getattr(catalog.entries.get("models", {}).get(entry.model), "part_names", None)
    for part in behaviour.needs_parts:
        if parts is not None and part not in parts:
            yield Finding(
                entry.folder,
                entry.id,
                "model",
                "missing-part",
                f'the {behaviour.slot} behaviour moves a part "{part}", which the model '
                f"{entry.model} lacks",
                f'add part = "{part}" to the shapes that should move',
                "warning",
            )
