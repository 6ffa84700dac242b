"""Making a zip of a mod, and checking that the zip itself loads."""

import io
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.finder import Finder
from cannonade_core.loading.discovery.mod_info import FoundMod, Mod
from cannonade_core.loading.discovery.user_choices import unwritable
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.sources import PATCHES, shown, unreadable
from cannonade_core.loading.loader import Loader
from cannonade_core.loading.sharing.selection import Selection
from cannonade_core.sim.values.problem import Problem

_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX = 3


class Packed(NamedTuple):
    """A zip's bytes, and the files and folders that are not in it, each with the reason."""

    content: bytes
    left_out: dict[str, str]


def pack(mod: Mod, content: Content) -> Packed:
    """Zip a folder mod that is loaded in `content`. The same files give the same bytes.

    Raises `Refused` if the folder cannot be read.
    """
    found = read_mod(mod.path)
    try:
        selection = Selection(mod.path, {*content.kinds, PATCHES}, found.manifest.include)
        files = [file for file in found.cache.files if not selection.reason_to_omit(file)]
        left_out = selection.left_out(files)
    except OSError as error:
        raise Refused(unreadable(shown(Path(error.filename or mod.path)), error)) from None
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in files:
            member = zipfile.ZipInfo(file, _EARLIEST_DATE)
            member.create_system, member.external_attr = _UNIX, 0o100644 << 16
            archive.writestr(member, found.cache.content(file), zipfile.ZIP_DEFLATED)
    return Packed(packed.getvalue(), left_out)


def errors_of_zip(packed: Packed, mod: Mod, content: Content) -> list[Problem]:
    """Load the zip in the place of `mod`, and return the errors, at the folder's own files.

    It runs only code that has already run to make `content`. Raises `Refused` on a full disk.
    """
    others = [m for m in content.mods if m.state == "loaded" and m.form != "package" and m != mod]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mod.zip")
        try:
            path.write_bytes(packed.content)
        except OSError as error:
            raise unwritable(path, error) from None
        loader = Loader([m.path for m in others], trust=True, validate=[path], search=False)
        return [
            replace(p, file=p.file and p.file.replace(shown(path), shown(mod.path), 1))
            for p in loader.reload().problems
            if p.severity == "error"
        ]


def read_mod(path: Path) -> FoundMod:
    """The folder or zip at a path, none of it run. Raises `Refused` if it is no readable mod."""
    mod = Finder().read(path)
    if errors := [p for p in (*mod.problems, *mod.cache.source.problems) if p.severity == "error"]:
        raise Refused(*errors)
    return mod
