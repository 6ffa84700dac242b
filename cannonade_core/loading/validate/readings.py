"""Noting which entries a check reads, so that its findings hold until one of those changes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Finding


class Reading:
    """A stand-in `catalog` that notes what is read of it, and the `findings` that came of that.

    `given` is whatever else the findings depend on.
    """

    def __init__(self, catalog: Catalog, given: object) -> None:
        self._folders = {kind: _NotingFolder(held) for kind, held in catalog.entries.items()}
        self._parts = {part: _NotingFolder(held) for part, held in catalog.parted.items()}
        self._given = given
        self.catalog = replace(catalog, entries=self._folders)
        # To part those folders itself, the stand-in would read every entry in them.
        vars(self.catalog)["parted"] = self._parts
        self.findings: list[Finding] = []

    def holds_for(self, catalog: Catalog, given: object) -> bool:
        """Return whether all that was read is the same in another catalog."""
        was = self.catalog
        return (
            was.mechanics is catalog.mechanics
            and (was.settings, was.renamed) == (catalog.settings, catalog.renamed)
            and self._given == given
            and all(read.is_like(catalog.entries[kind]) for kind, read in self._folders.items())
            and all(read.is_like(catalog.parted[part]) for part, read in self._parts.items())
        )

    def end(self, findings: list[Finding]) -> None:
        """Keep the findings, and let go of the entries that were not read."""
        self.findings = findings
        for folder in (*self._folders.values(), *self._parts.values()):
            folder.entries = {}


class _NotingFolder(Mapping[str, Entry]):
    """The entries of one kind. It notes each that is asked for, and whether they were listed."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.entries = entries
        self._read: dict[str, Entry | None] = {}
        self._listed: list[str] | None = None

    def is_like(self, entries: Mapping[str, Entry]) -> bool:
        """Return whether other entries would have given the same answers."""
        if self._listed is not None and self._listed != [*entries]:
            return False
        return all(entries.get(full_id) is entry for full_id, entry in self._read.items())

    def __getitem__(self, full_id: str) -> Entry:
        self._read[full_id] = self.entries.get(full_id)
        return self.entries[full_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids())

    def __len__(self) -> int:
        return len(self._ids())

    def _ids(self) -> list[str]:
        if self._listed is None:
            self._listed = [*self.entries]
        return self._listed
