"""Making a Catalog of some entries, and running the checks that span several of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TypeGuard

from cannonade_core.formats.model import ModelDef
from cannonade_core.formats.scenario import ScenarioDef
from cannonade_core.loading.files.index import Address
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.merge.keys.layers import Mistake, Origins, layers_at
from cannonade_core.loading.plugins.load_guard import located
from cannonade_core.loading.steps import Steps
from cannonade_core.loading.validate.readings import Reading
from cannonade_core.loading.wording import spelt
from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.checks import Checks, layout_checks
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import ModeDef
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Finding, Problem

_HOOK = "cannonade_checks"
_WITH_MAPS: tuple[type[MapDef | ModeDef | CampaignDef], ...] = (MapDef, ModeDef, CampaignDef)
_ENTRIES_A_STEP = 100


@dataclass
class Checked:
    """A catalog, what the checks found in its entries, and the faults of the checks themselves.

    `layouts` has, for each entry that holds maps, what laying them out read and found.
    """

    catalog: Catalog
    findings: list[Finding] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)
    layouts: dict[Address, Reading] = field(default_factory=dict)


def check(
    builder: EntryBuilder, entries: Mapping[Address, Entry], earlier: Checked | None = None
) -> Steps[Checked]:
    """Make the catalog of some entries, and run every check whose `earlier` result may not hold."""
    checked = Checked(catalog := _catalog(builder, entries))

    def run(call: Callable[[], Iterable[object] | None], mod: str | None = None) -> None:
        results = builder.guard.call(partial(_all_of, call), "checking the content", mod)
        for result in [results] if isinstance(results, Problem) else results:
            if isinstance(result, Problem):
                checked.faults.append(located(result))
            elif _is_finding(result) and Address(result.kind, result.id) in entries:
                checked.findings.append(result)
            else:
                message = f"{_HOOK} gave {spelt(repr(result))}, which is no Finding on an entry"
                hint = 'give a folder and a full id: Finding("buildings", entry.id, ...)'
                checked.faults.append(Problem("error", "bad-hook", message, hint, mod))

    checks = Checks(catalog, builder.cache.outline)
    counted: set[str] = set()
    run(lambda: counted.update(checks.counters()))
    for kind in _WITH_MAPS:
        for full_id in catalog.of(kind):
            address = Address(kind.folder, full_id)
            reading = earlier and earlier.layouts.get(address)
            if reading and reading.holds_for(catalog, counted):
                checked.findings += reading.findings
            else:
                reading, known = Reading(catalog, counted), len(checked.findings)
                entry = reading.catalog.of(kind)[full_id]
                for call in layout_checks(entry, reading.catalog, counted):
                    yield
                    run(call)
                reading.end(checked.findings[known:])
            if not checked.faults:
                checked.layouts[address] = reading
    in_order = [entry for held in catalog.entries.values() for entry in held.values()]
    for start in range(0, len(in_order), _ENTRIES_A_STEP):
        yield
        run(partial(checks.findings, in_order[start : start + _ENTRIES_A_STEP]))
    for scenario in catalog.of(ScenarioDef).values():
        yield
        run(partial(scenario.findings, catalog))
    for model in catalog.of(ModelDef).values():
        if model.file:
            yield
            run(model.findings)
    for hook in builder.registry.hooks.get(_HOOK, ()):
        yield
        run(partial(hook, catalog=catalog), hook.mod)
    return checked


def _catalog(builder: EntryBuilder, entries: Mapping[Address, Entry]) -> Catalog:
    registry = builder.registry
    by_kind: dict[str, dict[str, Entry]] = {kind: {} for kind in registry.kinds}
    for (kind, full_id), entry in entries.items():
        by_kind[kind][full_id] = entry
    return Catalog(
        by_kind,
        registry.mechanics,
        registry.hooks,
        builder.resolver.names.renamed,
        registry.events,
        settings={mod: each.values for mod, each in builder.cache.settings.items()},
        entry_digest=builder.cache.digest,
    )


def as_mistake(finding: Finding, origins: Origins) -> Mistake:
    """Return a finding as a Mistake, which knows the files that wrote the value."""
    parts = finding.key.replace("[", ".").replace("]", "").split(".")
    key = tuple(int(part) if part.isdecimal() else part for part in parts if part)
    layers = layers_at(origins, key)
    said = finding.code, finding.message, finding.hint
    return Mistake(key, *said, layers, severity=finding.severity, offset=finding.offset)


def _all_of(call: Callable[[], Iterable[object] | None]) -> list[object]:
    return list(call() or ())


def _is_finding(result: object) -> TypeGuard[Finding]:
    if not isinstance(result, Finding):
        return False
    texts = (result.kind, result.id, result.key, result.code, result.message, result.hint or "")
    if not (result.offset is None or (isinstance(result.offset, int) and result.offset >= 0)):
        return False
    return all(isinstance(text, str) for text in texts) and result.severity in ("error", "warning")
