"""Making a Catalog of some entries, and running the checks that span several of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TypeGuard

from cannonade_core.formats.model import ModelDef
from cannonade_core.formats.scenario import ScenarioDef
from cannonade_core.loading.files.index import Address
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.merge.layers import Mistake, layers_at
from cannonade_core.loading.merge.results import BuildResult
from cannonade_core.loading.plugins.load_guard import located
from cannonade_core.loading.wording import spelt
from cannonade_core.sim import checks
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Finding, Problem

_HOOK = "cannonade_checks"


@dataclass
class Checked:
    """A catalog, what the checks found in its entries, and the faults of the checks themselves."""

    catalog: Catalog
    findings: list[Finding] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)


def check(builder: EntryBuilder, entries: Mapping[Address, Entry]) -> Checked:
    """Make the catalog of some entries, and run every check on it."""
    registry = builder.registry
    by_kind: dict[str, dict[str, Entry]] = {kind: {} for kind in registry.kinds}
    for (kind, full_id), entry in entries.items():
        by_kind[kind][full_id] = entry
    renamed = builder.resolver.names.renamed
    settings = {mod: each.values for mod, each in builder.cache.settings.items()}
    catalog = Catalog(
        by_kind,
        registry.mechanics,
        registry.hooks,
        renamed,
        registry.events,
        settings=settings,
        entry_digest=builder.cache.digest,
    )
    checked = Checked(catalog)
    calls: list[tuple[str | None, Callable[[], Iterable[object] | None]]] = [
        (None, partial(checks.findings, catalog, builder.cache.outline)),
        *((None, partial(each.findings, catalog)) for each in catalog.of(ScenarioDef).values()),
        *((None, model.findings) for model in catalog.of(ModelDef).values() if model.file),
    ]
    calls += [(hook.mod, partial(hook, catalog=catalog)) for hook in registry.hooks.get(_HOOK, ())]
    for mod, call in calls:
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
    return checked


def as_mistake(finding: Finding, built: BuildResult) -> Mistake:
    """Return a finding as a Mistake, which knows the files that wrote the value."""
    parts = finding.key.replace("[", ".").replace("]", "").split(".")
    key = tuple(int(part) if part.isdecimal() else part for part in parts if part)
    layers = layers_at(built.origins, key)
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
