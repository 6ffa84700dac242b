"""What one load has split and merged, so that the next merges only what has changed."""

from collections.abc import Iterator, Mapping

from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.directives import EntrySource, split
from cannonade_core.loading.merge.file_set import EntryFiles
from cannonade_core.loading.merge.results import BuildResult
from cannonade_core.loading.merge.substitution import ModSettings
from cannonade_core.loading.schema.field_types import Shapes
from cannonade_core.sim.checks import Outline, outline_of
from cannonade_core.sim.content.digest import digest_of_entry, is_deciding
from cannonade_core.sim.content.per_entry import PerEntry
from cannonade_core.sim.values.definition import Entry


class BuildCache:
    """The work of one load. It takes from an `earlier` one what holds under these `settings`."""

    def __init__(
        self, settings: Mapping[str, ModSettings], earlier: "BuildCache | None" = None
    ) -> None:
        self.settings = settings
        self._shapes: Shapes = earlier._shapes if earlier else Shapes()
        self.outline: PerEntry[Outline] = earlier.outline if earlier else PerEntry(outline_of)
        self.digest: PerEntry[str] = earlier.digest if earlier else PerEntry(digest_of_entry)
        self.flawed: set[Document] = set()
        """The files that `source_of` has found problems in."""
        self._results: dict[EntryFiles, BuildResult] = {}
        self._sources: dict[Document, EntrySource] = {}
        self._earlier_results: dict[EntryFiles, BuildResult] = earlier._results if earlier else {}
        self._earlier_sources: dict[Document, EntrySource] = earlier._sources if earlier else {}
        if earlier and earlier.settings != settings:
            self._forget(set(self._outdated(earlier)))

    def end_load(self) -> None:
        """Let go of whatever this load did not take from the earlier one."""
        self._earlier_results, self._earlier_sources = {}, {}

    def source_of(self, document: Document) -> EntrySource:
        """Return a file split into its directives and its body."""
        source = self._sources.get(document)
        if source is None:
            source = self._earlier_sources.get(document) or split(
                document, self._shapes, self.settings.get(document.mod) or ModSettings()
            )
            self._sources[document] = source
            if source.problems:
                self.flawed.add(document)
        return source

    def result_of(self, files: EntryFiles) -> BuildResult | None:
        """Return what these very files were last merged into."""
        return self._results.get(files) or self._earlier_results.get(files)

    def keep(self, *results: BuildResult) -> None:
        """Remember results for the next load."""
        self._results |= {result.files: result for result in results}

    def prepare(self, entry: Entry) -> None:
        """Do now what the checks, and a match's hash, would later do for all entries at once."""
        self.outline(entry)
        if self.digest.is_used and is_deciding(entry):
            self.digest(entry)

    def using_settings(self) -> list[Document]:
        """Return the files of this load that name a setting."""
        return [document for document, source in self._sources.items() if source.uses]

    def _outdated(self, earlier: "BuildCache") -> Iterator[Document]:
        for document, source in earlier._sources.items():
            was, now = earlier.settings.get(document.mod), self.settings.get(document.mod)
            if was is now:
                continue
            if not (was and now and was.declared == now.declared) or any(
                was.values.get(name) != now.values.get(name) for name in source.uses.values()
            ):
                yield document

    def _forget(self, documents: set[Document]) -> None:
        self._earlier_sources = {
            each: source for each, source in self._earlier_sources.items() if each not in documents
        }
        self._earlier_results = {
            files: result
            for files, result in self._earlier_results.items()
            if documents.isdisjoint(files.files) and documents.isdisjoint(files.selects)
        }
