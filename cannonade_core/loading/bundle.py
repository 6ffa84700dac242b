"""Loaded content as plain data, from which another process builds the same Catalog."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cannonade_core import sim
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.files.sources import MANIFEST
from cannonade_core.loading.plugins.importer import digest_of
from cannonade_core.loading.validate.isolation import FaultIsolator


@dataclass(frozen=True)
class BundledMod:
    """One mod. `code_digest` is set if it has code that is not among its `files`."""

    id: str
    path: str
    files: Mapping[str, bytes]
    code_digest: str | None


@dataclass(frozen=True)
class Bundle:
    """Each file as it counted in one load, whatever has happened on disk since."""

    engine_digest: str
    mods: tuple[BundledMod, ...]


def bundle(settlement: FaultIsolator, mods: Sequence[FoundMod], with_code: bool) -> Bundle:
    """The files that a settled load was made of."""
    files = {mod.id: {MANIFEST: mod.document.content} for mod in mods}
    for document in settlement.files.documents():
        if document.file is not None:
            files[document.mod][document.path] = document.content
    for built in settlement.built.values():
        for (owner, path), asset in built.assets.items():
            files[owner][path] = asset.read()
    bundled = []
    for mod in mods:
        plugin = settlement.builder.registry.plugins.get(mod.id)
        files[mod.id] |= plugin.sources if plugin and with_code else {}
        digest = digest_of(plugin.sources) if plugin and not with_code else None
        bundled.append(BundledMod(mod.id, str(mod.cache.source.path), files[mod.id], digest))
    return Bundle(engine_digest(), tuple(bundled))


@cache
def engine_digest() -> str:
    """Equal wherever the simulation's code is."""
    root = Path(sim.__file__).parent
    return digest_of(
        {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.py")}
    )
