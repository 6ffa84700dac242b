"""Finding the file that is to blame for an error in a merged entry.

An error often shows in one entry and is caused by another file: a patch, a parent, or a file that
has just been saved. `first_culprit` finds it by merging again with some of the suspects left out.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cannonade_core.loading.files.index import Address, is_patch
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.merge.file_set import FileSet
from cannonade_core.loading.merge.keys.layers import Mistake, layers_at
from cannonade_core.loading.merge.results import BuildResult, MergeRound
from cannonade_core.loading.merge.rounds import build_all
from cannonade_core.loading.steps import Task
from cannonade_core.loading.validate.active_files import ActiveFiles
from cannonade_core.loading.validate.catalog_checks import as_mistake, check
from cannonade_core.loading.wording import LEFT_OUT, Key, singular
from cannonade_core.sim.values.problem import Finding, Problem

_TRIED_ONE_BY_ONE = 4
_SURE_WITHOUT_A_PARENT = ("unknown-key", "wrong-type", "out-of-range", "bad-operator")

Trial = Callable[[int], set[object]]
"""Returns the errors that there are with only so many of the suspects."""


class Blame(NamedTuple):
    """A file at fault, its problems, and the entry whose assets may be at fault instead."""

    document: Document
    problems: Sequence[Problem]
    built: BuildResult | None = None


def first_culprit(error: object, suspects: int, trial: Trial) -> int | None:
    """Return the index of the suspect that brings an error, or None if it is there without them.

    The error is there with all suspects. A later one may mend what an earlier one broke, so the
    last few are taken away one by one; among the rest the search bisects.
    """
    rest = max(suspects - _TRIED_ONE_BY_ONE, 0)
    for count in reversed(range(rest, suspects)):
        if error not in trial(count):
            return count
    if rest == 0 or error in trial(0):
        return None
    return bisect_left(range(rest), True, key=lambda count: error in trial(count)) - 1


class Blamer:
    """Finds the files at fault in one round of merging."""

    def __init__(self, builder: EntryBuilder, files: ActiveFiles, merged: MergeRound) -> None:
        self._builder = builder.pinning(merged.files.pinned)
        self._files = files
        self._merged = merged

    def for_entries(self) -> Iterator[Blame]:
        """Blame each entry that does not build."""
        merged, flawed = self._merged, self._builder.cache.flawed
        for (address, built), ancestry in zip(
            merged.built.items(), merged.ancestries.values(), strict=True
        ):
            if (
                built.mistakes
                or ancestry.mistake
                or merged.files.left_out
                or (flawed and merged.files.entries[address].document in flawed)
            ):
                yield from self._for_entry(address)

    def _for_entry(self, address: Address) -> Iterator[Blame]:
        """Blame an entry that does not build. While an ancestor does not either, blame nothing."""
        merged = self._merged
        built, ancestry = merged.built[address], merged.ancestries[address]
        own = merged.files.entries[address].document
        causes = list(self._builder.cache.source_of(own).problems)
        if ancestry.mistake and ancestry.mistake.severity == "error":
            causes.append(ancestry.mistake.problem())
        elif not merged.files.left_out.isdisjoint(ancestry.ancestors):
            parent = ancestry.ancestors[0].id
            message = f"{address.id} is left out: it extends {parent}, which is left out"
            causes.append(own.problem(LEFT_OUT, message, key=("extends",), at_value=True))
        if causes:
            mine = [
                m for m in built.errors if m.layers[-1].document is own and m.holds_if_incomplete
            ]
            sure = [m for m in mine if ancestry.whole or m.code in _SURE_WITHOUT_A_PARENT]
            yield Blame(self._own_file(address), [*causes, *merged.problems(address, sure)])
        elif (
            built.errors
            and ancestry.whole
            and not any(merged.built[ancestor].errors for ancestor in ancestry.ancestors)
        ):
            for patch, errors in _written_by_patches(built.errors) or [self._bad_patch(address)]:
                problems = merged.problems(address, errors, patch)
                yield Blame(patch or self._own_file(address), problems, built)

    def for_reference(self, address: Address, key: Key, target: Address) -> Blame:
        """Blame an entry's reference to another that is deleted, abstract or left out."""
        built = self._merged.built.get(target)
        name = f"the {singular(target.kind)} {target.id}"
        if built and (patch := built.deleted_by):
            message = f"{name} cannot be deleted: {address.id} uses it"
            hint = f"patch {address.id} as well, so that it does without"
            return Blame(patch, [patch.problem("still-needed", message, hint, key=("delete",))])
        layers = layers_at(self._builder.origins(self._merged.built[address]), key)
        writer = layers[-1].document
        culprit = writer if is_patch(writer) else self._own_file(address)
        if built and built.is_abstract:
            message = f"{name} is abstract, so it can only be extended"
            mistake = Mistake(key, "abstract-entry", message, None, layers, at_value=True)
        else:
            what = "this patch is dropped" if is_patch(culprit) else f"{address.id} is left out"
            message = f"{what}: it needs {name}, which is left out"
            mistake = Mistake(key, LEFT_OUT, message, None, layers, at_value=True)
        own = self._merged.files.entries[address].document
        is_inherited = not is_patch(culprit) and writer is not own
        return Blame(culprit, [mistake.problem(own if is_inherited else None)])

    def for_findings(self, errors: Sequence[Finding]) -> Iterator[Blame]:
        """Blame the errors that the checks of the whole catalog found.

        The suspects are the files just saved, then the mods' patches and entries. An entry is to
        blame only if it fails without those, so no mod can put the base game's entries out.
        """
        files, base_game = self._merged.files, self._builder.resolver.names.mods.base_game
        entries = [f.document for a, f in files.entries.items() if a.mod not in base_game]
        patches = [p.document for p in files.patches if p.document.mod not in base_game]
        saved = [f.document for f in files.entries.values() if self._files.earlier(f.document)]
        after_saves = (saved, self._trial(saved, self._reverted))
        in_base_game = ([*entries, *patches], self._trial([*entries, *patches], self._without))
        in_a_mod = (patches, self._trial(patches, self._without))
        for finding in errors:
            address = Address(finding.kind, finding.id)
            searches = [after_saves] if self._files.was_in_play(address) else []
            searches.append(in_base_game if address.mod in base_game else in_a_mod)
            culprit = None
            for suspects, trial in searches:
                if (index := first_culprit(_identity(finding), len(suspects), trial)) is not None:
                    culprit = suspects[index]
                    break
            mistake = as_mistake(finding, self._builder.origins(self._merged.built[address]))
            problems = self._merged.problems(address, [mistake], culprit)
            yield Blame(culprit or files.entries[address].document, problems)

    def _own_file(self, address: Address) -> Document:
        """Return an entry's file, unless that worked before and an ancestor's has changed."""
        entries = self._merged.files.entries
        if self._files.was_in_play(address):
            for ancestor in self._merged.ancestries[address].ancestors:
                if self._files.earlier(entries[ancestor].document):
                    return entries[ancestor].document
        return entries[address].document

    def _bad_patch(self, address: Address) -> tuple[Document | None, Sequence[Mistake]]:
        """Return the first patch that brings one of an entry's errors, and all that it brings."""
        built = self._merged.built[address]
        files = self._merged.files.files_of(address, self._merged.ancestries[address].ancestors)

        def errors_with(count: int) -> list[Mistake]:
            return self._builder.build(files.without(built.patches[count:])).errors

        @cache
        def trial(count: int) -> set[object]:
            return {(mistake.key, mistake.code) for mistake in errors_with(count)}

        found = [first_culprit((m.key, m.code), len(built.patches), trial) for m in built.errors]
        first = min((index for index in found if index is not None), default=None)
        if first is None:
            return None, built.errors
        brought = [m for m in errors_with(first + 1) if (m.key, m.code) not in trial(first)]
        return built.patches[first], brought

    def _trial(
        self, suspects: Sequence[Document], undo: Callable[[set[Document]], FileSet]
    ) -> Trial:
        @cache
        def trial(count: int) -> set[object]:
            merged = Task(
                build_all(self._builder, undo(set(suspects[count:])), self._merged)
            ).finish()
            alive = {a: e for a, e in merged.entries.items() if merged.ancestries[a].whole}
            while lacking := [a for a in alive if not merged.built[a].needs <= alive.keys()]:
                for address in lacking:
                    del alive[address]
            return set(map(_identity, Task(check(self._builder, alive)).finish().findings))

        return trial

    def _without(self, gone: set[Document]) -> FileSet:
        files = self._merged.files
        entries = {a: file for a, file in files.entries.items() if file.document not in gone}
        patches = [patch for patch in files.patches if patch.document not in gone]
        return replace(files, entries=entries, patches=patches)

    def _reverted(self, saved: set[Document]) -> FileSet:
        entries = dict(self._merged.files.entries)
        for address, file in entries.items():
            if file.document in saved and (earlier := self._files.earlier(file.document)):
                entries[address] = file._replace(document=earlier)
        return replace(self._merged.files, entries=entries)


def _written_by_patches(
    errors: Sequence[Mistake],
) -> list[tuple[Document | None, Sequence[Mistake]]]:
    """Return the patches that wrote an unknown key or a bad value outright: they need no search."""
    by_writer: dict[Document, list[Mistake]] = {}
    for mistake in errors:
        by_writer.setdefault(mistake.layers[-1].document, []).append(mistake)
    return [
        (writer, mistakes)
        for writer, mistakes in by_writer.items()
        if is_patch(writer)
        and any(m.code == "unknown-key" or m.layers[-1].replaces for m in mistakes)
    ]


def _identity(finding: Finding) -> object:
    return finding.kind, finding.id, finding.key, finding.code
