"""The problems for folders and files that were meant as mods, but are none."""

import re
from pathlib import Path

from cannonade_core.loading import limits
from cannonade_core.loading.discovery.manifest import package_of
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.index import looks_like_an_entry
from cannonade_core.loading.files.sources import CODE, MANIFEST, FolderSource, is_file, shown
from cannonade_core.loading.files.toml_document import parse
from cannonade_core.loading.wording import as_id
from cannonade_core.sim.values.problem import Problem

_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz")


def no_manifest(path: Path, inside: list[str]) -> Problem:
    """Return the problem for a folder or zip that has no mod.toml, but the files `inside`."""
    near = re.compile(r"(.*/)?(mod\.toml.*|mods?\.(t\w+|json)|manifest\.toml)", re.IGNORECASE)
    if misnamed := next(filter(near.fullmatch, inside), None):
        message = f"a mod's manifest must be named {MANIFEST}"
        hint = f'rename "{misnamed.rpartition("/")[2]}" to "{MANIFEST}"'
        return Problem("error", "misnamed-file", message, hint, file=shown(path / misnamed))
    hint = f"add {MANIFEST}, with these two lines:\n{_two_lines(path)}"
    return Problem("error", "no-manifest", f"this has no {MANIFEST}", hint, file=shown(path))


def loose_file(path: Path) -> Problem | None:
    """Return the problem for a file that lies among the mods, if it was probably meant as one."""
    suffix = path.suffix.lower()
    if suffix in _OTHER_ARCHIVES:
        message, hint = "a mod must be a folder or a zip", "unpack it here"
        return Problem("error", "not-a-mod", message, hint, file=shown(path))
    if suffix not in (".py", ".toml"):
        return None
    if suffix == ".toml" and path.name != MANIFEST and not looks_like_an_entry(_text_of(path)):
        message = "this file is in no mod, so it is not read"
        return Problem("warning", "unread-file", message, file=shown(path))
    folder = as_id(path.stem)
    place = {".py": CODE}.get(
        suffix, path.name if path.name == MANIFEST else f"buildings/{path.name}"
    )
    hint = f"move it to {folder}/{place}"
    if path.name != MANIFEST:
        hint += f", and add {folder}/{MANIFEST} with these two lines:\n{_two_lines(path)}"
    return Problem("error", "no-manifest", "a mod is a folder of its own", hint, file=shown(path))


def _two_lines(path: Path) -> str:
    return f'id = "{as_id(path.stem).removeprefix(package_of(""))}"\nversion = "1.0.0"'


def named_file(path: Path) -> Problem:
    """Return the problem for a file that was named where a mod or a folder of mods is wanted."""
    hint = "unpack it" if path.suffix.lower() in _OTHER_ARCHIVES else None
    if root := next((folder for folder in path.parents if is_file(folder / MANIFEST)), None):
        hint = f"name the mod's folder: {shown(root)}"
    return Problem("error", "not-a-mod", "a mod must be a folder or a zip", hint, file=shown(path))


def _text_of(path: Path) -> str:
    try:
        content = (
            FolderSource(path.parent).read(path.name, limits.TOML_BYTES) if is_file(path) else b""
        )
    except Refused:
        return ""
    return parse("", path.name, path.name, content).text
