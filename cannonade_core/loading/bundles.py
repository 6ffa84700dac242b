"""Loaded content as plain data, from which another process builds the same Catalog."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cannonade_core import sim
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.finding import Finder, usual_folders
from cannonade_core.loading.importing import digest_of, sources_of
from cannonade_core.loading.mods import Candidate
from cannonade_core.loading.ordering import Roster
from cannonade_core.loading.settling import Settlement
from cannonade_core.loading.shelves import Shelf
from cannonade_core.loading.trees import MANIFEST, MemoryTree
from cannonade_core.sim.problem import Problem

if TYPE_CHECKING:
    from cannonade_core.loading.content import Content


@dataclass(frozen=True)
class _Parcel:
    """One mod. `code_digest` is set if it has code that is not among its `files`."""

    id: str
    path: str
    files: Mapping[str, bytes]
    code_digest: str | None


@dataclass(frozen=True)
class Bundle:
    """Each file as it counted in one load, whatever has happened on disk since."""

    engine_digest: str
    parcels: tuple[_Parcel, ...]

    def load(self) -> "Content":
        """Build the content again. Raises `Refused` if this machine's code is not the sender's."""
        from cannonade_core.loading.pipeline import Pipeline

        if self.engine_digest != _engine_digest():
            raise _differs("the engine")
        roster = Roster(map(_unpack, self.parcels))
        content = Pipeline().run(roster, (), lambda share, label: None)
        if any(mod.state != "loaded" for mod in content.mods):
            raise Refused(*content.problems)
        return content


def bundle(settlement: Settlement, mods: Sequence[Candidate], with_code: bool) -> Bundle:
    """The files that a settled load was made of."""
    files = {mod.id: {MANIFEST: mod.document.content} for mod in mods}
    for document in settlement.files.documents():
        if document.file is not None:
            files[document.mod][document.path] = document.content
    for built in settlement.built.values():
        for (owner, path), asset in built.assets.items():
            files[owner][path] = asset.read()
    parcels = []
    for mod in mods:
        plugin = settlement.builder.registry.plugins.get(mod.id)
        files[mod.id] |= plugin.sources if plugin and with_code else {}
        digest = digest_of(plugin.sources) if plugin and not with_code else None
        parcels.append(_Parcel(mod.id, str(mod.shelf.tree.path), files[mod.id], digest))
    return Bundle(_engine_digest(), tuple(parcels))


def _unpack(parcel: _Parcel) -> Candidate:
    path, files = Path(parcel.path), dict(parcel.files)
    if parcel.code_digest:
        # Code with the sender's digest is the very code that the sender trusted.
        matching = (
            s for s in _local_copies(parcel) if digest_of(sources_of(s)) == parcel.code_digest
        )
        local = next(matching, None)
        if local is None:
            raise _differs(f'the mod "{parcel.id}"')
        path, files = local.tree.path, files | sources_of(local)
    shelf = Shelf(MemoryTree(path, files))
    shelf.rescan()
    return Finder().candidate(shelf, "package")


def _local_copies(parcel: _Parcel) -> Iterator[Shelf]:
    finder = Finder()
    yield finder.read(Path(parcel.path)).shelf
    yield from (mod.shelf for mod in finder.installed() if mod.id == parcel.id)
    for folder in usual_folders():
        yield from (mod.shelf for mod in finder.within(folder) if mod.id == parcel.id)


@cache
def _engine_digest() -> str:
    return digest_of(
        {file.name: file.read_bytes() for file in Path(sim.__file__).parent.glob("*.py")}
    )


def _differs(what: str) -> Refused:
    message = f"this worker lacks the code of {what}, or has another version of it"
    return Refused(
        Problem("error", "code-differs", message, "install the same version on every worker")
    )
