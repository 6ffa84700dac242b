"""The core's checks across entries."""

from collections.abc import Iterator, Sequence

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import EntityDef, ModeDef
from cannonade_core.sim.content.walk import parts_of
from cannonade_core.sim.effect_checks import EffectChecks
from cannonade_core.sim.faults.blame import NOT_FAULTS, fault_problem
from cannonade_core.sim.maps import checks as map_checks
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Finding, Objection, Problem


def findings(catalog: Catalog) -> Iterator[Finding | Problem]:
    """What each mechanic objects to. A `check` that itself fails gives a Problem."""
    effect_checks = EffectChecks(catalog)
    for drawn in catalog.of(MapDef).values():
        yield from _guarded(drawn, map_checks.findings(drawn, catalog))
    for mode in catalog.of(ModeDef).values():
        yield from _guarded(mode, map_checks.findings_of_mode(mode, catalog))
    for entries in catalog.entries.values():
        for entry in entries.values():
            for found in effect_checks.objections(entry):
                yield _finding(entry, "", found)
            for key, mechanic in mechanics_in(entry):
                if isinstance(entry, EntityDef) and isinstance(mechanic, Behaviour):
                    yield from _missing_parts(entry, mechanic, catalog)
                objections = _objections(entry, key, mechanic, catalog)
                yield from _guarded(entry, objections, mechanic.kind.partition(":")[0])


def _objections(entry: Entry, key: str, mechanic: Mechanic, catalog: Catalog) -> Iterator[Finding]:
    for found in mechanic.check(entry, catalog):
        yield _finding(entry, key, found)


def _guarded(
    entry: Entry, found: Iterator[Finding], mod: str | None = None
) -> Sequence[Finding | Problem]:
    try:
        return list(found)
    except NOT_FAULTS:
        raise
    except BaseException as error:
        return [fault_problem(error, f"checking {entry.id}", mod)]


def mechanics_in(entry: Entry) -> Iterator[tuple[str, Mechanic]]:
    """An entry's mechanics, those within others too, and their dotted keys."""
    return parts_of(entry, (Mechanic,))


def _finding(entry: Entry, key: str, found: Objection) -> Finding:
    at = ".".join(filter(None, (key, found.field)))
    return Finding(
        entry.folder, entry.id, at, found.code, found.message, found.hint, found.severity
    )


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
