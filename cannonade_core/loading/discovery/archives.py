"""A mod as a zip: making one, and putting one among the user's mods."""

import io
import zipfile
from itertools import count
from pathlib import Path

from cannonade_core import home
from cannonade_core.loading import limits
from cannonade_core.loading.discovery.finder import Finder, users_mods
from cannonade_core.loading.discovery.load_order import ModSet
from cannonade_core.loading.discovery.mod_info import FoundMod, Mod
from cannonade_core.loading.discovery.user_choices import distrust, unwritable
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import ZipSource, shown
from cannonade_core.sim.values.problem import Problem

_NOT_PACKED = ("tests/", "build/", "dist/", "pyproject.toml", "uv.lock")
_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX = 3


def pack(folder: Path) -> bytes:
    """A zip of a mod, the same for the same files whenever it is made. Raises `Refused`."""
    cache = _read(folder.absolute()).cache
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in cache.files:
            if not file.startswith(_NOT_PACKED) and not file.endswith(".zip"):
                member = zipfile.ZipInfo(file, _EARLIEST_DATE)
                member.create_system, member.external_attr = _UNIX, 0o100644 << 16
                archive.writestr(member, cache.content(file), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def install(path: Path) -> Mod:
    """Copy a zip into the user's mods. Raises `Refused`, and nothing is then written.

    Trust in its id is revoked. A folder or another zip with that id is moved to `replaced/`.
    """
    mod = _read(path.absolute())
    source = mod.cache.source
    if not isinstance(source, ZipSource):
        message, hint = "only a zip can be installed", "make one with `cannonade pack`"
        raise Refused(Problem("error", "bad-zip", message, hint, file=shown(source.path)))
    for file in mod.cache.files:
        source.read(file, limits.MOD_BYTES + 1)  # A damaged download shows only as it is unpacked.
    if mod.id in ModSet(Finder().installed()).base_game:
        message = f'"{mod.id}" is a part of the base game, which no mod can replace'
        raise Refused(mod.document.problem("duplicate-mod", message, "use patches", key=("id",)))
    folder = users_mods()
    others = {other.cache.source.path: other.id for other in Finder().within(folder)}
    numbers = count(1 if home.is_device(mod.id) else 0)
    names = (folder / f"{mod.id}{f'-{n}' if n else ''}.zip" for n in numbers)
    target = next(name for name in names if others.get(name, mod.id) == mod.id)
    distrust(mod.id)
    try:
        home.write_atomically(target, source.content)
        for old, old_id in others.items():
            if old_id == mod.id and old != target:
                _set_aside(old)
    except OSError as error:
        raise unwritable(target, error) from None
    installed = _read(target)
    installed.state = "untrusted" if installed.has_code else "loaded"
    return installed.summary()


def _read(path: Path) -> FoundMod:
    mod = Finder().read(path)
    if errors := [p for p in (*mod.problems, *mod.cache.source.problems) if p.severity == "error"]:
        raise Refused(*errors)
    return mod


def _set_aside(path: Path) -> None:
    shelter = home.user_folder() / "replaced"
    shelter.mkdir(exist_ok=True)
    names = (shelter / f"{path.stem}-{n}{path.suffix}" for n in count(1))
    home.move(path, next(name for name in names if not name.exists()))
