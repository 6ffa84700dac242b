"""One mod's files, each read again only when it has changed."""

import hashlib
from collections.abc import Hashable
from functools import partial

from cannonade_core.formats.meshes import with_linked_files
from cannonade_core.loading import limits
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.litter import lfs_pointer
from cannonade_core.loading.files.sources import FileSource
from cannonade_core.loading.files.toml_document import Document, parse
from cannonade_core.sim.values.definition import Asset
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import folded_path


class FileCache:
    """The parsed files and assets of one mod.

    A file whose bytes are unchanged gives the same object, so later stages compare by identity.
    """

    def __init__(self, source: FileSource) -> None:
        self.source = source
        self.files: dict[str, Hashable] = {}
        self._contents: dict[str, tuple[Hashable, bytes]] = {}
        self._documents: dict[str, Document] = {}
        self.readable: set[str] = set()
        """The meshes and sounds that could be read at some time."""
        self._assets: dict[str, Asset] = {}
        self._with_links: dict[str, Asset] = {}
        self._spellings: dict[str, str] = {}

    def rescan(self) -> None:
        """List the files again. Raises `Refused` past a limit."""
        found = self.source.scan()
        if found.keys() == self.files.keys():
            self.files = self.files | found
            return
        self.files, self._spellings = dict(sorted(found.items())), {}
        for kept in (self._contents, self._documents, self._assets, self._with_links):
            for gone in kept.keys() - self.files.keys():
                del kept[gone]

    def content(self, path: str, most: int = limits.MOD_BYTES) -> bytes:
        """A file's bytes. Raises `Refused`."""
        stamp = self.files.get(path, object())
        known = self._contents.get(path)
        if known and known[0] == stamp:
            return known[1]
        content = self.source.read(path, most)
        if pointer := lfs_pointer(content):
            raise Refused(Problem("error", *pointer, file=self.source.show(path)))
        if known and known[1] == content:
            content = known[1]
        self._contents[path] = (stamp, content)
        return content

    def document(self, mod: str, path: str) -> Document:
        """A TOML file, parsed."""
        try:
            content = self.content(path, limits.TOML_BYTES + 1)
        except Refused as refusal:
            document = Document(mod, path, self.source.show(path), None)
            document.problems = [
                document.problem(p.code, p.message, p.hint) for p in refusal.problems
            ]
            return document
        known = self._documents.get(path)
        if known is None or known.content is not content or known.mod != mod:
            known = self._documents[path] = parse(mod, path, self.source.show(path), content)
        return known

    def implied(self, mod: str, path: str) -> Document:
        """Return the entry for an asset that has no TOML file: just `file = path`."""
        known = self._documents.get(path)
        if known is None or known.mod != mod:
            known = self._documents[path] = Document(
                mod, path, self.source.show(path), {"file": path}
            )
        return known

    def asset(self, path: str) -> Asset:
        """Return a file as an Asset, which keeps its bytes whatever later happens on disk.

        A mesh comes with the files that it names, and is another Asset once any of them changes.
        """
        fresh = with_linked_files(self._single_asset(path), self._linked_asset)
        known = self._with_links.get(path)
        if known is None or known != fresh:
            known = self._with_links[path] = fresh
        return known

    def _linked_asset(self, path: str) -> Asset | None:
        on_disk = self.spelling_of(path)
        return self._single_asset(on_disk) if on_disk else None

    def _single_asset(self, path: str) -> Asset:
        content = self.content(path)
        known = self._assets.get(path)
        if known is None or known.read() is not content:
            digest = hashlib.sha256(content).hexdigest()
            known = self._assets[path] = Asset(path, digest, partial(bytes, content))
        return known

    def spelling_of(self, path: str) -> str | None:
        """The file that Windows or macOS would open by this path."""
        if path in self.files:
            return path
        self._spellings = self._spellings or {folded_path(file): file for file in self.files}
        return self._spellings.get(folded_path(path))
