"""Adding a zip to the user's mods, and removing a mod from them.

Nothing is deleted: what leaves the user's mods is moved to `replaced/` in the user's folder.
"""

import ast
import errno
import os
import shutil
import warnings
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cannonade_core import home
from cannonade_core.loading import limits
from cannonade_core.loading.discovery.finder import Finder, users_mods
from cannonade_core.loading.discovery.load_order import ModSet
from cannonade_core.loading.discovery.mod_info import FoundMod, Mod
from cannonade_core.loading.discovery.user_choices import distrust, unwritable
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import PATCHES, ZipSource, is_folder, shown
from cannonade_core.loading.loader import Loader
from cannonade_core.loading.plugins.importer import sources_of
from cannonade_core.loading.sharing.packing import read_mod
from cannonade_core.sim.values.problem import Problem

# The player can mend these after the install, by trusting it or by installing other mods.
_NOT_THE_ZIPS_FAULT = ("untrusted", "missing-mod", "wrong-version", "conflicting-mods", "left-out")


class Installed(NamedTuple):
    """A mod that was installed, and where each zip or folder that it replaced is kept."""

    mod: Mod
    kept: tuple[Path, ...]


def install(path: Path) -> Installed:
    """Check a zip without running it, then copy it into the user's mods. Raises `Refused`.

    It replaces every mod there that has its id, and trust in that id is revoked.
    """
    mod = read_mod(path.absolute())
    content = _checked_content(mod)
    folder = users_mods()
    try:
        with home.locked(folder):
            ids = _installed_ids()
            target = next(name for name in _names_for(mod.id) if _is_free(name, mod.id, ids))
            distrust(mod.id)
            kept = _put(target, content)
            kept += [_set_aside(old) for old in ids if ids[old] == mod.id and old != target]
    except OSError as error:
        raise unwritable(folder, error) from None
    installed = read_mod(target)
    installed.state = "untrusted" if installed.has_code else "loaded"
    return Installed(installed.summary(), tuple(kept))


def uninstall(mod: Mod) -> tuple[Path, ...]:
    """Take every mod with this id out of the user's mods, and return where each is kept.

    Trust in the id is revoked. Raises `Refused` if the user's mods hold none.
    """
    if mod.id not in _installed_ids().values():
        place = "an installed package" if mod.form == "package" else f"at {shown(mod.path)}"
        message = f'"{mod.id}" is not in {shown(users_mods())}: it is {place}'
        hint = None if mod.required else f"to turn it off, run `cannonade mods disable {mod.id}`"
        raise Refused(Problem("error", "missing-mod", message, hint, mod.id))
    try:
        with home.locked(users_mods()):
            distrust(mod.id)
            return tuple(_set_aside(p) for p, name in _installed_ids().items() if name == mod.id)
    except OSError as error:
        raise unwritable(users_mods(), error) from None


def _checked_content(mod: FoundMod) -> bytes:
    """The zip's bytes. Raises `Refused` for every error that shows without running its code."""
    source = mod.cache.source
    if not isinstance(source, ZipSource):
        message, hint = "only a zip can be installed", "make one with `cannonade pack`"
        raise Refused(Problem("error", "bad-zip", message, hint, file=shown(source.path)))
    for file in mod.cache.files:
        source.read(file, limits.MOD_BYTES + 1)  # A damaged download shows only as it is unpacked.
    if mod.id in ModSet(Finder().installed()).base_game:
        message = f'"{mod.id}" is a part of the base game, which no mod can replace'
        raise Refused(mod.document.problem("duplicate-mod", message, "use patches", key=("id",)))
    content = Loader(validate=[source.path], search=False).reload()
    found = [p for p in content.problems if p.mod == mod.id and p.code not in _NOT_THE_ZIPS_FAULT]
    if not any(other.id == mod.id and other.state == "loaded" for other in content.mods):
        found += _syntax_errors(mod, (*content.kinds, PATCHES))
    if errors := [problem for problem in found if problem.severity == "error"]:
        raise Refused(*dict.fromkeys(errors))
    return source.content


def _syntax_errors(mod: FoundMod, data_folders: tuple[str, ...]) -> Iterator[Problem]:
    for file in mod.cache.files:
        if file.endswith(".toml") and file.partition("/")[0] in data_folders:
            yield from mod.cache.document(mod.id, file).problems
    for file, code in sources_of(mod.cache).items() if mod.has_code else ():
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            message = f"this is not valid Python: {getattr(error, 'msg', error)}"
            place, line = mod.cache.source.show(file), getattr(error, "lineno", None)
            yield Problem("error", "python-syntax", message, None, mod.id, place, line)


def _installed_ids() -> dict[Path, str]:
    """The id of each mod in the user's mods, but for those in a folder that a link leads to."""
    folder = users_mods()
    ids = {mod.path: mod.id for mod in Finder().within(folder)}
    inside = folder.resolve()
    return {
        path: name for path, name in ids.items() if path.parent.resolve().is_relative_to(inside)
    }


def _names_for(mod: str) -> Iterator[Path]:
    if not home.is_device(mod):
        yield users_mods() / f"{mod}.zip"
    yield from (users_mods() / f"{mod}-{number}.zip" for number in count(1))


def _is_free(name: Path, mod: str, ids: dict[Path, str]) -> bool:
    return not os.path.lexists(name) or (ids.get(name) == mod and not is_folder(name))


def _put(target: Path, content: bytes) -> list[Path]:
    """Write a zip over a file or a link in one step, so that a kill leaves the old or the new."""
    kept = []
    if target.is_symlink() or (target.exists() and target.read_bytes() != content):
        kept.append(_place_to_keep(target))
        shutil.copy2(target, kept[0], follow_symlinks=False)
    # A rename replaces a link itself, where `write_atomically` would write through it.
    draft = target.with_name(".installing.tmp")
    home.write_atomically(draft, content)
    home.move(draft, target)
    return kept


def _set_aside(path: Path) -> Path:
    kept = _place_to_keep(path)
    try:
        home.move(path, kept)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(path, kept)
    return kept


def _place_to_keep(path: Path) -> Path:
    folder = home.user_folder() / "replaced"
    folder.mkdir(exist_ok=True)
    names = (folder / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
