"""Warnings about content that loads, but perhaps not as it was meant to."""

from collections.abc import Iterator

from cannonade_core.loading.files.index import Address, is_patch
from cannonade_core.loading.merge.keys.layers import Layer, Mistake, selects
from cannonade_core.loading.merge.namespace import ModGraph
from cannonade_core.loading.merge.results import BuildResult
from cannonade_core.loading.validate.catalog_checks import as_mistake
from cannonade_core.loading.validate.isolation import Validated
from cannonade_core.loading.wording import LEFT_OUT, Key, dotted, listed, spelt
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import suggestion


def warnings(valid: Validated) -> Iterator[Problem]:
    """Warnings about entries, conflicts between patches, and patches that do nothing."""
    ancestries = valid.merged.ancestries.values()
    for (address, built), ancestry in zip(valid.merged.built.items(), ancestries, strict=True):
        if mistake := ancestry.mistake:
            yield mistake.problem()
        if built.mistakes:
            yield from map(Mistake.problem, built.mistakes)
        if built.overwritten:
            yield from _conflicts(address, built, valid)
    base_game, builder = valid.resolver.names.mods.base_game, valid.builder()
    for finding in valid.checked.findings:
        address = Address(finding.kind, finding.id)
        built = valid.merged.built[address]
        mistake = as_mistake(finding, builder.origins(built))
        # The base game has no warnings of its own, so one on a patched entry is a patch's doing.
        is_unwritten = address.mod in base_game and not is_patch(mistake.layers[-1].document)
        culprit = built.patches[-1] if is_unwritten and built.patches else None
        yield from valid.merged.problems(address, [mistake], culprit)
    yield from valid.checked.faults
    yield from _unused_patches(valid)


def _conflicts(address: Address, built: BuildResult, valid: Validated) -> Iterator[Problem]:
    mods, by_target = valid.resolver.names.mods, valid.merged.files.by_target
    # A conflict that an entry only inherits is reported for its ancestor.
    own = {*by_target.get(address, ()), *by_target.get(None, ())}
    contests: dict[Key, tuple[list[Layer], Layer]] = {}
    for key, earlier, later in built.overwritten:
        contests[key] = ([*contests.get(key, ([], later))[0], earlier], later)
    for key, (losers, winner) in contests.items():
        mod = winner.document.mod
        rivals = [layer for layer in losers if _are_rivals(layer, winner, mods)]
        if rivals and winner.document in own:
            others = list(dict.fromkeys(f'"{layer.document.mod}"' for layer in rivals))
            everyone = listed([*others, f'"{mod}"'])
            message = f"{everyone} each set {dotted(key)} of "
            message += f'{address.id}; "{mod}" wins, with {spelt(winner.value)}'
            hint = f'if that is meant, add {listed(others)} to optional in the mod.toml of "{mod}"'
            yield winner.document.problem(
                "conflict", message, hint, key=winner.key, severity="warning"
            )


def _are_rivals(loser: Layer, winner: Layer, mods: ModGraph) -> bool:
    one, other = loser.document, winner.document
    if not (is_patch(one) and is_patch(other)) or loser.value == winner.value:
        return False
    # A patch on a child is meant to win over one on its parent.
    same_target = one.path == other.path or selects(loser) or selects(winner)
    related = mods.depends(other.mod, one.mod) or mods.depends(one.mod, other.mod)
    return same_target and not related


def _unused_patches(valid: Validated) -> Iterator[Problem]:
    applied = {patch for built in valid.merged.built.values() for patch in built.patches}
    for document, target in valid.merged.files.patches:
        select = valid.cache.source_of(document).select
        if document in applied:
            continue
        if target:
            message = f"this patch is dropped: {target.id} is left out"
            yield document.problem(LEFT_OUT, message, severity="warning")
        elif select:
            entries = valid.checked.catalog.entries.get(select.kind, {}).values()
            tags = {tag for entry in entries for tag in entry.tags}
            unknown = next((tag for tag in select.tags if tag not in tags), None)
            hint = suggestion(unknown, tags, "tags") if unknown else None
            message = f"this selects none of the {select.kind}"
            yield document.problem("no-effect", message, hint, key=("select",), severity="warning")
