"""Building content again from a bundle, in another process or on another machine."""

from collections.abc import Iterator
from pathlib import Path

from cannonade_core.loading.bundle import Bundle, Parcel, engine_digest
from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.finder import Finder, usual_folders
from cannonade_core.loading.discovery.load_order import Roster
from cannonade_core.loading.discovery.mod_info import Candidate
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import Shelf
from cannonade_core.loading.files.sources import MemoryTree
from cannonade_core.loading.pipeline import Pipeline
from cannonade_core.loading.plugins.importer import digest_of, sources_of
from cannonade_core.sim.values.problem import Problem


def unbundle(bundle: Bundle) -> Content:
    """The content that was bundled. Raises `Refused` if the code here is not the sender's."""
    if bundle.engine_digest != engine_digest():
        raise _differs("the engine")
    roster = Roster(map(_unpack, bundle.parcels))
    content = Pipeline().run(roster, (), lambda share, label: None)
    if any(mod.state != "loaded" for mod in content.mods):
        raise Refused(*content.problems)
    return content


def _unpack(parcel: Parcel) -> Candidate:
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


def _local_copies(parcel: Parcel) -> Iterator[Shelf]:
    finder = Finder()
    yield finder.read(Path(parcel.path)).shelf
    yield from (mod.shelf for mod in finder.installed() if mod.id == parcel.id)
    for folder in usual_folders():
        yield from (mod.shelf for mod in finder.within(folder) if mod.id == parcel.id)


def _differs(what: str) -> Refused:
    message = f"this worker lacks the code of {what}, or has another version of it"
    return Refused(
        Problem("error", "code-differs", message, "install the same version on every worker")
    )
