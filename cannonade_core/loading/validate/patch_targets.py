"""Finding the entry that a patch is for, and checking its path against its `select`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cannonade_core.loading.files.index import Address, PatchFile
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.merge.resolver import Lookup
from cannonade_core.loading.wording import Message
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import suggestion


class ResolvedPatch(NamedTuple):
    """A patch with its target's present id. It is None if it has an error, or is to be skipped."""

    patch: PatchFile | None
    problems: Sequence[Problem]


def resolve_patch(
    builder: EntryBuilder, entries: Collection[Address], patch: PatchFile
) -> ResolvedPatch:
    """Find a patch's target among the `entries`. One for an absent optional mod is skipped."""
    document, target = patch
    mods = builder.resolver.names.mods
    if target and target.mod in mods.optional[document.mod] and target.mod not in mods.dependencies:
        return ResolvedPatch(None, ())
    errors = list(builder.cache.source_of(document).problems)
    if error := _error_in_kind(builder, patch, has_errors=bool(errors)):
        return ResolvedPatch(None, [*errors, error])
    if target is None:
        return ResolvedPatch(None if errors else patch, errors)
    found = builder.resolver.resolve(Lookup(*target, document.mod))
    target = Address(target.kind, found.id)
    if target not in entries:
        message = found.message or Message("unknown-id", f"{found.id} has only variants")
        return ResolvedPatch(None, [*errors, document.problem(*message)])
    warnings = [document.problem(*found.message, severity="warning")] if found.message else []
    return ResolvedPatch(None if errors else PatchFile(document, target), [*warnings, *errors])


def _error_in_kind(builder: EntryBuilder, patch: PatchFile, has_errors: bool) -> Problem | None:
    document, target = patch
    select, kinds = builder.cache.source_of(document).select, builder.registry.kinds
    kind = target.kind if target else select.kind if select else None
    if target and select:
        message, hint = "this patch's path already names its target", "move it to patches/"
        return document.problem("unknown-key", message, hint, key=("select",))
    if kind is None and not has_errors:
        message = "a file directly in patches/ must say which entries it changes"
        hint = 'add select = { kind = "buildings", tags = ["gun"] }, or move it to '
        hint += "patches/<mod>/<kind>/<name>.toml"
        return document.problem("missing-key", message, hint)
    if kind is not None and kind not in kinds:
        message, advice = f'there is no kind of entry "{kind}"', suggestion(kind, kinds, "kinds")
        return document.problem(
            "unknown-folder", message, advice, key=("select", "kind"), at_value=True
        )
    return None
