"""A load's files as plain data, from which another process builds the same Catalog."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from cannonade_core import sim
from cannonade_core.loading.discovery.mod_info import Mod
from cannonade_core.loading.files.sources import MANIFEST
from cannonade_core.loading.plugins.importer import digest_of
from cannonade_core.loading.validate.isolation import Validated
from cannonade_core.sim.content.catalog import SettingValue


@dataclass(frozen=True)
class BundledMod:
    """One mod. `code_digest` is set if it has code that is not among its `files`."""

    id: str
    path: str
    files: Mapping[str, bytes]
    code_digest: str | None
    settings: Mapping[str, SettingValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Bundle:
    """Each file as one load used it, whatever has happened on disk since."""

    engine_digest: str
    mods: tuple[BundledMod, ...]


def bundle(
    valid: Validated, mods: Iterable[Mod], manifests: Mapping[str, bytes], with_code: bool
) -> Bundle:
    """Return the files of a load. `manifests` has the mod.toml of each mod that is loaded."""
    files = {mod: {MANIFEST: content} for mod, content in manifests.items()}
    for document in valid.merged.files.documents():
        if document.file is not None:
            files[document.mod][document.path] = document.content
    for (owner, path), asset in valid.merged.assets.items():
        files[owner] |= {path: asset.read(), **{each.path: each.read() for each in asset.linked}}
    bundled = []
    for mod in (mod for mod in mods if mod.id in manifests):
        files[mod.id] |= {mod.icon.path: mod.icon.read()} if mod.icon else {}
        plugin = valid.registry.plugins.get(mod.id)
        files[mod.id] |= plugin.sources if plugin and with_code else {}
        digest = digest_of(plugin.sources) if plugin and not with_code else None
        bundled.append(BundledMod(mod.id, str(mod.path), files[mod.id], digest, mod.values))
    return Bundle(engine_digest(), tuple(bundled))


@cache
def engine_digest() -> str:
    """Return a hash of all of the simulation's code, by which two machines compare versions."""
    root = Path(sim.__file__).parent
    return digest_of(
        {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.py")}
    )
