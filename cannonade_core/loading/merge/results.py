"""What merging gives: for one entry, and for a round over all of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from cannonade_core.loading.files.index import Address, FileId
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.file_set import EntryFiles, FileSet
from cannonade_core.loading.merge.keys.layers import Layer, Mistake, Origins
from cannonade_core.loading.merge.resolver import ASSETS, Lookup, Resolution
from cannonade_core.loading.wording import Key, dotted
from cannonade_core.sim.values.definition import Asset, Entry
from cannonade_core.sim.values.problem import Problem


class Ancestry(NamedTuple):
    """An entry's ancestors, nearest first. It is not `whole` if the chain of `extends` breaks."""

    ancestors: tuple[Address, ...] = ()
    whole: bool = True
    mistake: Mistake | None = None
    """What is wrong with this entry's own `extends`."""


@dataclass(eq=False, slots=True)
class BuildResult:
    """One entry, merged and validated. `entry` is None after an error, and for a template.

    The fields from `mistakes` on are those of the MergeTrace. `origins` may have been dropped, so
    read it through `EntryBuilder.origins`.
    """

    files: EntryFiles
    model: type[Entry]
    entry: Entry | None
    is_abstract: bool
    deleted_by: Document | None
    patches: Sequence[Document]
    mistakes: Sequence[Mistake] = ()
    origins: Origins | None = None
    lookups: Mapping[Lookup, Resolution] = field(default_factory=dict)
    references: Sequence[tuple[Key, Address]] = ()
    overwritten: Sequence[tuple[Key, Layer, Layer]] = ()

    reads_files: bool = field(init=False)
    """Whether it names an asset, which may change while its own files do not."""

    def __post_init__(self) -> None:
        self.reads_files = ASSETS in [lookup.kind for lookup in self.lookups]

    @property
    def errors(self) -> list[Mistake]:
        """The mistakes that keep the entry out."""
        return [mistake for mistake in self.mistakes if mistake.severity == "error"]

    @property
    def needs(self) -> set[Address]:
        """The entries that it refers to."""
        return {target for _, target in self.references}

    @property
    def assets(self) -> dict[FileId, Asset]:
        """The assets that the entry uses."""
        return {
            (lookup.mod, found.id): found.target
            for lookup, found in self.lookups.items()
            if isinstance(found.target, Asset)
        }


@dataclass(frozen=True, eq=False)
class MergeRound:
    """The result of merging every entry of a FileSet."""

    files: FileSet
    ancestries: Mapping[Address, Ancestry]
    built: Mapping[Address, BuildResult]

    @cached_property
    def entries(self) -> Mapping[Address, Entry]:
        """The entries that were built."""
        return {a: built.entry for a, built in self.built.items() if built.entry is not None}

    @cached_property
    def assets(self) -> Mapping[FileId, Asset]:
        """The assets that any entry uses."""
        users = [built for built in self.built.values() if built.reads_files]
        return {file: asset for built in users for file, asset in built.assets.items()}

    def problems(
        self, address: Address, mistakes: Iterable[Mistake], culprit: Document | None = None
    ) -> list[Problem]:
        """Return an entry's mistakes as problems, in the order of their lines."""
        problems = [self._problem(address, mistake, culprit) for mistake in mistakes]
        return sorted(problems, key=lambda problem: (problem.file or "", problem.line or 0))

    def _problem(self, address: Address, mistake: Mistake, culprit: Document | None) -> Problem:
        own = self.files.entries[address].document
        patches = self.files.by_target.get(address, ())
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
