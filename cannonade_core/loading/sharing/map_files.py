"""Opening a map's file for the editor, and saving it into a mod."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import tomli

from cannonade_core import home
from cannonade_core.loading import limits
from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.finder import users_mods
from cannonade_core.loading.discovery.manifest import Requirement
from cannonade_core.loading.discovery.mod_info import Mod
from cannonade_core.loading.discovery.user_choices import unwritable
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import MANIFEST, FolderSource, shown
from cannonade_core.loading.files.toml_document import Document, parse
from cannonade_core.loading.files.toml_editing import with_member, with_value
from cannonade_core.loading.wording import as_id
from cannonade_core.sim.content.catalog import BASE, Catalog
from cannonade_core.sim.maps.drawing import DrawingError
from cannonade_core.sim.maps.entry import MapDef, Symbol
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Problem

OWN_MOD = "my_maps"
"""The mod that is made for a player who has none to save into."""

_OWN_MANIFEST = f'id = "{OWN_MOD}"\nversion = "0.1.0"\nname = "My maps"\n'


@dataclass(frozen=True)
class MapFile:
    """A map's file as it was read, without other mods' patches. It need not be playable.

    `path` is None unless the file may be written: the game's own and those in a zip may not.
    """

    document: Document
    drawn: MapDef
    path: Path | None


def map_ids(content: Content) -> list[str]:
    """The full id of every map that has a file, those that the validator left out too."""
    return list(content.files_of(MapDef.folder))


def open_map(content: Content, name: str) -> MapFile:
    """Read the map that a name means. Raises `UnknownName` and `Refused`."""
    files = content.files_of(MapDef.folder)
    known = Catalog({MapDef.folder: dict.fromkeys(files, Entry())})
    document = files[known.find(MapDef.folder, name)]
    mod = next((mod for mod in writable_mods(content) if mod.id == document.mod), None)
    if mod is None:
        return _merged(content, document, None)
    return _merged(content, _read(mod.id, mod.path, document.path), mod.path / document.path)


def unsaved_map(content: Content, name: str, drawing: str, mirror: str) -> MapFile:
    """A map that has no file yet."""
    text = ""
    for key, value in (("name", name), ("mirror", mirror), ("drawing", drawing)):
        text = with_value(text, key, value)
    return _merged(content, parse("", f"{MapDef.folder}/new.toml", name, text.encode()), None)


def read_again(content: Content, file: MapFile) -> MapFile:
    """A map's file as it is on disk now. Raises `Refused`."""
    if file.path is None:
        return file
    old = file.document
    new = _read(old.mod, file.path.parents[old.path.count("/")], old.path)
    return _merged(content, new, file.path)


def writable_mods(content: Content) -> list[Mod]:
    """The mods in play that a map may be saved into."""
    mods = content.mods
    return [m for m in mods if m.form == "folder" and m.state == "loaded" and not m.required]


def path_for(content: Content, mod: str, name: str) -> Path:
    """Where a map of some name goes in a mod, which is a writable one or `OWN_MOD`."""
    stem = as_id(name)
    stem = f"{stem}_map" if home.is_device(stem) else stem
    return _root_of(content, mod) / MapDef.folder / f"{stem}.toml"


def save(content: Content, file: MapFile, drawn: MapDef, mod: str, path: Path) -> MapFile:
    """Write a map into a mod: the text of `file`, with the name, drawing and legend of `drawn`.

    Raises `Refused`, and then the map's file is as it was.
    """
    root, old = _root_of(content, mod), file.document
    added = {s: m for s, m in drawn.legend.items() if s not in file.drawn.legend}
    added = {s: m for s, m in added.items() if s in drawn.drawing or s.swapcase() in drawn.drawing}
    try:
        text = old.text
        for key in ("name", "mirror", "drawing"):
            if (value := getattr(drawn, key)) != getattr(file.drawn, key):
                inherits = value is None and "extends" in (old.data or ())
                text = with_value(text, key, {"delete": True} if inherits else value)
        for symbol, meaning in added.items():
            text = with_member(text, "legend", symbol, _written(meaning, content))
    except ValueError as error:
        raise Refused(old.problem("unwritable", str(error))) from None
    text = text.replace("\n", "\r\n") if b"\r\n" in old.content else text
    document = parse(mod, path.relative_to(root).as_posix(), shown(path), text.encode())
    # As if in no mod, since the mod may not be loaded yet, or not require all that the map uses.
    checked = _merged(content, parse("", document.path, shown(path), document.content), path)
    used = [old.mod, *(name.partition(":")[0] for name in _names_in(checked.drawn))]
    try:
        _declare(content, root, mod, used)
        home.write_atomically(path, document.content)
    except OSError as error:
        raise unwritable(path, error) from None
    except (ValueError, TypeError) as error:
        manifest = shown(root / MANIFEST)
        raise Refused(Problem("error", "unwritable", str(error), file=manifest)) from None
    return MapFile(document, checked.drawn, path)


def _root_of(content: Content, mod: str) -> Path:
    return next((m.path for m in writable_mods(content) if m.id == mod), users_mods() / mod)


def _read(mod: str, root: Path, path: str) -> Document:
    content = FolderSource(root).read(path, limits.TOML_BYTES + 1)
    return parse(mod, path, shown(root / path), content)


def _merged(content: Content, document: Document, path: Path | None) -> MapFile:
    drawn, problems = content.merge_alone(MapDef.folder, document)
    if not isinstance(drawn, MapDef):
        other = document.problem("bad-value", "this is a plugin's own kind of map, not a drawing")
        raise Refused(*([p for p in problems if p.severity == "error"] or [other]))
    try:
        drawn.picture.require_known(drawn.meanings)
    except DrawingError as error:
        said = "bad-drawing", error.message, error.hint
        raise Refused(document.problem(*said, key=("drawing",), offset=error.offset)) from None
    return MapFile(document, drawn, path)


def _names_in(drawn: MapDef) -> list[str]:
    return [name for m in drawn.meanings.values() for name in (m.building, m.unit) if name]


def _written(meaning: str | Symbol, content: Content) -> object:
    """A line of a legend as TOML data, with bare names where those mean the same."""
    if isinstance(meaning, str):
        return _shortest("buildings", meaning, content.catalog)
    table = meaning.model_dump(mode="json", exclude_defaults=True)
    for key, kind in (("building", "buildings"), ("unit", "units")):
        if key in table:
            table[key] = _shortest(kind, table[key], content.catalog)
    return table


def _shortest(kind: str, full_id: str, catalog: Catalog) -> str:
    """Base's entries go by their bare names, unless a mod that may come first has one alike."""
    mod, _, bare = full_id.partition(":")
    alike = [other for other in catalog.entries.get(kind, ()) if other.endswith(f":{bare}")]
    return bare if mod == BASE and alike == [full_id] else full_id


def _declare(content: Content, root: Path, mod: str, used: Iterable[str]) -> None:
    """Make the mod if it is not there, and have it require the mods that the map uses."""
    path = root / MANIFEST
    manifest = _read(mod, root, MANIFEST) if path.exists() else None
    if manifest and manifest.data is None:
        raise Refused(*manifest.problems)
    if newer := [p for p in content.problems if p.code == "newer-format" and p.file == shown(path)]:
        raise Refused(*newer)
    text = manifest.text if manifest else _OWN_MANIFEST
    data = tomli.loads(text)
    requires = data.get("requires", [])
    named = {mod, *(Requirement.parse(each).mod for each in requires + data.get("optional", []))}
    lacking = [m.id for m in content.mods if m.id in used and m.id not in named and not m.required]
    if lacking or not manifest:
        home.write_atomically(path, with_value(text, "requires", [*requires, *lacking] or None))
