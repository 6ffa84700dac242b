"""The core's checks across entries."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from cannonade_core.sim.campaigns import checks as campaign_checks
from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import EntityDef, ModeDef
from cannonade_core.sim.content.status import StatusDef
from cannonade_core.sim.content.walk import parts_of
from cannonade_core.sim.effect_checks import EffectChecks
from cannonade_core.sim.effects.effect import Effect
from cannonade_core.sim.effects.vocabulary import CounterBounds, Filter
from cannonade_core.sim.faults.blame import NOT_FAULTS, fault_problem
from cannonade_core.sim.maps import checks as map_checks
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Finding, Objection, Problem

_WITH_OWN_NAMES = (StatusDef.folder, ModeDef.folder, MapDef.folder, CampaignDef.folder)


class Outline(NamedTuple):
    """The parts of an entry that are checked against the catalog, with their dotted keys.

    `mechanics` are those that have a `check`. `moving` has a model, a slot and the part it moves.
    `effects` are all of its effects.
    """

    selections: Sequence[tuple[str, Filter | CounterBounds]]
    mechanics: Sequence[tuple[str, Mechanic]]
    moving: Sequence[tuple[str, str, str]]
    effects: Sequence[Effect]


def outline_of(entry: Entry) -> Outline:
    """Find the parts of an entry that are checked."""
    selections, mechanics, moving, effects = [], [], [], []
    model = entry.model if isinstance(entry, EntityDef) else None
    for key, part in parts_of(entry, (Mechanic, Filter, CounterBounds)):
        if not isinstance(part, Mechanic):
            selections.append((key, part))
            continue
        if type(part).check is not Mechanic.check:
            mechanics.append((key, part))
        if isinstance(part, Effect):
            effects.append(part)
        elif model and isinstance(part, Behaviour):
            moving += [(model, part.slot, name) for name in part.needs_parts]
    if not (selections or mechanics or effects):
        return _plain_outline(tuple(moving))
    return Outline(tuple(selections), tuple(mechanics), tuple(moving), tuple(effects))


@lru_cache(maxsize=256)
def _plain_outline(moving: tuple[tuple[str, str, str], ...]) -> Outline:
    """Most entries have one of a few outlines, and are checked sooner if they share the object."""
    return Outline((), (), moving, ())


class Checks:
    """Checks the entries of one catalog. A mechanic's `check` that itself fails gives a Problem."""

    def __init__(self, catalog: Catalog, outline: Callable[[Entry], Outline]) -> None:
        self._catalog, self._outline = catalog, outline
        self._effects = EffectChecks(catalog, lambda entry: outline(entry).effects)
        models = catalog.entries.get("models", {})
        self._parts_in = cache(lambda model: getattr(models.get(model), "part_names", None))

    def counters(self) -> Collection[str]:
        """Return the counters that anything counts."""
        return self._effects.counters

    def findings(self, entries: Iterable[Entry]) -> Iterator[Finding | Problem]:
        """Yield what the selections and mechanics of some entries object to."""
        for entry in entries:
            selections, mechanics, moving, _ = self._outline(entry)
            if selections or entry.folder in _WITH_OWN_NAMES:
                for found in self._effects.objections(entry, selections):
                    yield _finding(entry, "", found)
            for model, slot, part in moving:
                if (parts := self._parts_in(model)) is not None and part not in parts:
                    yield _missing_part(entry, model, slot, part)
            for key, mechanic in mechanics:
                objections = _objections(entry, key, mechanic, self._catalog)
                yield from _guarded(entry, objections, mechanic.kind.partition(":")[0])


def layout_checks(
    entry: MapDef | ModeDef | CampaignDef, catalog: Catalog, counted: Collection[str]
) -> list[Callable[[], Sequence[Finding | Problem]]]:
    """Return calls that lay out a map, or those of a mode or a campaign, and say what is wrong.

    Each level has its own, so that a long campaign is not taken for an endless loop.
    """
    if isinstance(entry, MapDef):
        parts = [map_checks.findings(entry, catalog)]
    elif isinstance(entry, ModeDef):
        parts = [map_checks.findings_of_mode(entry, catalog)]
    else:
        parts = campaign_checks.findings_by_level(entry, catalog, counted)
    return [partial(_guarded, entry, part) for part in parts]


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


def _missing_part(entry: Entry, model: str, slot: str, part: str) -> Finding:
    message = f'the {slot} behaviour moves a part "{part}", which the model {model} lacks'
    hint = f'add part = "{part}" to the shapes that should move'
    return Finding(entry.folder, entry.id, "model", "missing-part", message, hint, "warning")
