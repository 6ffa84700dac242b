"""From all the files to those that work together, with the blame for each of the rest.

Each round builds everything, finds the files at fault and takes them out, until none is left.
A round after the first is cheap, since only stacks that lost a file are folded again.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from cannonade_core.loading.files.index import Address, EntryFile, PatchFile
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.entry_builder import (
    Ancestry,
    BuildResult,
    EntryBuilder,
    FileSet,
    holds_in_a_template,
    is_patch,
)
from cannonade_core.loading.merge.layers import Mistake, layers_at
from cannonade_core.loading.validate.active_files import ActiveFiles
from cannonade_core.loading.validate.catalog_checks import Checked, as_mistake, check, survivors
from cannonade_core.loading.wording import Key, dotted, singular
from cannonade_core.sim.values.problem import Finding, Problem

LEFT_OUT = "left-out"
"""The code of a problem that only follows from another."""

_MOST_SUSPECTS = 8
_SURE_WITHOUT_A_PARENT = ("unknown-key", "wrong-type", "out-of-range", "bad-operator")

Verdict = tuple[Document, Sequence[Problem], BuildResult | None]
"""A file at fault, why, and the entry whose assets may be at fault instead."""


class FaultIsolator:
    """Settles on construction. `built` then holds every entry and template that is left."""

    def __init__(
        self, builder: EntryBuilder, files: ActiveFiles, earlier: "FaultIsolator | None" = None
    ) -> None:
        self.builder = builder
        self.files = files
        self.built: dict[Address, BuildResult] = {}
        self.ancestries: dict[Address, Ancestry] = {}
        self._checked: tuple[object, Checked] | None = earlier._checked if earlier else None
        if earlier:
            builder.resolver.carry_over(earlier.builder.resolver)
        while True:
            self.file_set = files.file_set()
            if not (self._build() or self._link() or self._check()):
                break

    @property
    def checked(self) -> Checked:
        """The catalog and what the checks say of it."""
        assert self._checked
        return self._checked[1]

    def _build(self) -> bool:
        builder, file_set = self.builder, self.file_set
        addresses = [address for address in file_set.entries if address not in self.files.left_out]
        self.ancestries = {address: builder.ancestry(address, file_set) for address in addresses}
        self.built = {
            address: builder.build(builder.entry_files(address, ancestry.ancestors, file_set))
            for address, ancestry in self.ancestries.items()
        }
        return self._pass([verdict for address in addresses for verdict in self._judge(address)])

    def _judge(self, address: Address) -> Iterator[Verdict]:
        """Who is to blame if an entry does not build. Nobody yet, while an ancestor does not."""
        built, ancestry = self.built[address], self.ancestries[address]
        own = self.file_set.entries[address].document
        causes = list(self.builder.source_of(own).problems)
        if ancestry.mistake and ancestry.mistake.severity == "error":
            causes.append(ancestry.mistake.problem())
        elif not self.files.left_out.isdisjoint(ancestry.ancestors):
            message = f"{address.id} is left out: it extends {ancestry.ancestors[0].id}, which is"
            causes.append(
                own.problem(LEFT_OUT, message + " left out", key=("extends",), at_value=True)
            )
        if causes:
            mine = [
                m for m in built.errors if m.layers[-1].document is own and holds_in_a_template(m)
            ]
            sure = [m for m in mine if ancestry.whole or m.code in _SURE_WITHOUT_A_PARENT]
            yield self._suspect(address), [*causes, *self.told(address, sure)], None
        elif (
            built.errors
            and ancestry.whole
            and not any(self.built[a].errors for a in ancestry.ancestors)
        ):
            for patch, errors in _plainly_guilty(built.errors) or [self._spoiler(address)]:
                yield patch or self._suspect(address), self.told(address, errors, patch), built

    def _spoiler(self, address: Address) -> tuple[Document | None, Sequence[Mistake]]:
        """The first patch from which on an error never goes away, and the errors that it brings."""
        built = self.built[address]
        entry_files = self.builder.entry_files(
            address, self.ancestries[address].ancestors, self.file_set
        )
        lasting = {(mistake.key, mistake.code) for mistake in built.errors}
        found: tuple[Document | None, Sequence[Mistake]] = (None, built.errors)
        after = built.errors
        for patch in reversed(built.patches):
            entry_files = entry_files.without(patch)
            before = self.builder.build(entry_files).errors
            earlier = {(mistake.key, mistake.code) for mistake in before}
            brought = [m for m in after if (m.key, m.code) not in earlier]
            if lasting - earlier:
                found = (patch, brought)
            lasting, after = lasting & earlier, before
            if not lasting:
                break
        return found

    def _suspect(self, address: Address) -> Document:
        """An entry's own file, unless that worked before and an ancestor's has changed."""
        if self.files.was_in_play(address):
            for ancestor in self.ancestries[address].ancestors:
                if self.files.earlier(document := self.file_set.entries[ancestor].document):
                    return document
        return self.file_set.entries[address].document

    def _link(self) -> bool:
        """Take out what refers to an entry that is not there, and so on down the line."""
        users: dict[Address, list[tuple[Address, Key]]] = {}
        for address, built in self.built.items():
            if built.entry:
                for key, kind, full_id in built.references:
                    users.setdefault(Address(kind, full_id), []).append((address, key))
            if not built.deleted_by:
                for ancestor in self.ancestries[address].ancestors:
                    if self.built[ancestor].deleted_by:
                        users.setdefault(ancestor, []).append((address, ("extends",)))
        absent = [
            target
            for target in users
            if target in self.file_set.entries
            and not (target in self.built and self.built[target].entry)
        ]
        for target in absent:
            for address, key in users.get(target, ()):
                if address not in self.files.left_out:
                    self._pass([self._dangling(address, key, target)])
                    absent += [address] if address in self.files.left_out else []
        return bool(absent)

    def _dangling(self, address: Address, key: Key, target: Address) -> Verdict:
        built = self.built.get(target)
        name = f"the {singular(target.kind)} {target.id}"
        if built and (patch := built.deleted_by):
            message = f"{name} cannot be deleted: {address.id} uses it"
            hint = f"patch {address.id} as well, so that it does without"
            return patch, [patch.problem("still-needed", message, hint, key=("delete",))], None
        layers = layers_at(self.built[address].origins, key)
        culprit = layers[-1].document if is_patch(layers[-1].document) else self._suspect(address)
        if built and built.is_abstract:
            message = f"{name} is abstract, so it can only be extended"
            mistake = Mistake(key, "abstract-entry", message, None, layers, at_value=True)
        else:
            what = "this patch is dropped" if is_patch(culprit) else f"{address.id} is left out"
            message = f"{what}: it needs {name}, which is left out"
            mistake = Mistake(key, LEFT_OUT, message, None, layers, at_value=True)
        own = self.file_set.entries[address].document
        is_inherited = not is_patch(culprit) and layers[-1].document is not own
        return culprit, [mistake.problem(own if is_inherited else None)], None

    def _check(self) -> bool:
        entries = {address: built.entry for address, built in self.built.items() if built.entry}
        made_of = (
            self.builder.registry,
            self.builder.resolver.renamed,
            [*map(id, entries.values())],
        )
        if self._checked is None or self._checked[0] != made_of:
            self._checked = (made_of, check(self.builder, entries))
        errors = [finding for finding in self.checked.findings if finding.severity == "error"]
        verdicts = list(self._blame(errors)) if errors else []
        # Entries are judged once the patches are right, so that their messages hold.
        return self._pass([verdict for verdict in verdicts if is_patch(verdict[0])] or verdicts)

    def _blame(self, errors: Sequence[Finding]) -> Iterator[Verdict]:
        """Find the file that brings each finding, by adding the mods' files back one by one.

        Only if an entry fails without them is it to blame, so no mod can put base's entries out.
        """
        base_game = self.builder.resolver.base_game
        own = {a: file for a, file in self.file_set.entries.items() if a.mod in base_game}
        entries = [item for item in self.file_set.entries.items() if item[0] not in own]
        base_patches = [p for p in self.file_set.patches if p.document.mod in base_game]
        patches = [p for p in self.file_set.patches if p.document.mod not in base_game]
        files = [*(file.document for _, file in entries), *(patch.document for patch in patches)]

        @cache
        def found_with(count: int) -> set[object]:
            some_patches = patches[: max(count - len(entries), 0)]
            return self._trial(own | dict(entries[:count]), base_patches + some_patches)

        @cache
        def found_before(changed: Document) -> set[object]:
            earlier = self.files.earlier(changed)
            then = {
                a: f._replace(document=earlier) if earlier and f.document is changed else f
                for a, f in self.file_set.entries.items()
            }
            return self._trial(then, self.file_set.patches)

        changed = [
            f.document for f in self.file_set.entries.values() if self.files.earlier(f.document)
        ]
        for finding in errors:
            address, sign = Address(finding.kind, finding.id), _sign(finding)
            first = 0 if address in own else len(entries)
            culprit = None
            if self.files.was_in_play(address):
                suspects = changed[:_MOST_SUSPECTS]
                culprit = next((d for d in suspects if sign not in found_before(d)), None)
            if culprit is None and first < len(files) and sign not in found_with(first):
                counts = range(len(files))
                culprit = files[
                    bisect_left(counts, True, first, key=lambda n: sign in found_with(n)) - 1
                ]
            mistake = as_mistake(finding, self.built[address])
            problems = self.told(address, [mistake], culprit)
            yield culprit or self.file_set.entries[address].document, problems, None

    def _trial(
        self, entries: dict[Address, EntryFile], patches: Iterable[PatchFile]
    ) -> set[object]:
        alive = survivors(self.builder, FileSet(entries, patches), self.files.left_out)
        return set(map(_sign, check(self.builder, alive).findings))

    def told(
        self, address: Address, mistakes: Iterable[Mistake], culprit: Document | None = None
    ) -> list[Problem]:
        """An entry's mistakes as problems, in the order of their lines."""
        problems = [self._placed(address, mistake, culprit) for mistake in mistakes]
        return sorted(problems, key=lambda problem: (problem.file or "", problem.line or 0))

    def _placed(self, address: Address, mistake: Mistake, culprit: Document | None) -> Problem:
        own = self.file_set.entries[address].document
        patches = self.file_set.by_target.get(address, ())
        problem = mistake.problem(culprit)
        if mistake.fault or problem.file in (document.file for document in (own, *patches)):
            return problem
        # Nobody is sent to edit another mod's file, which is fine by itself.
        if culprit is None and problem.mod != address.mod and self.ancestries[address].ancestors:
            source = f"{dotted(mistake.key)} comes from {problem.file}:{problem.line}"
            hint = f"{problem.hint}\n{source}" if problem.hint else source
            return own.problem(
                problem.code, problem.message, hint, key=("extends",), severity=problem.severity
            )
        return replace(problem, message=f"{problem.message} (in {address.id})")

    def _pass(self, verdicts: Sequence[Verdict]) -> bool:
        for _, problems, _ in verdicts:
            self.files.report(problems)
        for document, _, built in verdicts:
            self.files.reject(document, built)
        return bool(verdicts)


def _plainly_guilty(errors: Sequence[Mistake]) -> list[tuple[Document | None, Sequence[Mistake]]]:
    """The patches that wrote an unknown key or a bad value outright, which needs no search."""
    by_writer: dict[Document, list[Mistake]] = {}
    for mistake in errors:
        by_writer.setdefault(mistake.layers[-1].document, []).append(mistake)
    return [
        (writer, mistakes)
        for writer, mistakes in by_writer.items()
        if is_patch(writer)
        and any(m.code == "unknown-key" or m.layers[-1].replaces for m in mistakes)
    ]


def _sign(finding: Finding) -> object:
    return finding.kind, finding.id, finding.key, finding.code
