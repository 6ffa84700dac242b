"""A folder of mods on top of a miniature base game, so that no test depends on the real numbers."""

import io
import sys
import textwrap
import zipfile
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from cannonade_core.loading import Loader, RunTrust
from cannonade_core.loading.discovery import finder

BASE = {
    "mod.toml": 'id = "base"\nversion = "1.0"\nrequires = ["recipes", "weapons"]',
    "buildings/cannon.toml": """
        name = "Cannon"
        tags = ["gun"]
        health = 40
        draw_weight = 1

        [behaviours.cannon]
        projectile = "shell"
        damage = 10
        reload = 2
    """,
    "buildings/heavy.toml": """
        extends = "cannon"
        name = "Heavy"
        size = 2
        health = { multiply = 2 }

        [recipes.pattern]
        rows = [["cannon", "cannon"], ["cannon", "cannon"]]
    """,
    "buildings/wall.toml": 'name = "Wall"\n[behaviours.wall]',
    "projectiles/shell.toml": 'name = "Shell"\nflight.kind = "ballistic"',
}
MASON = """
    from cannonade_core.api import Behaviour, hookimpl


    class Mason(Behaviour):
        radius: int = 4


    @hookimpl
    def cannonade_behaviours():
        return {"mason": Mason}
"""


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return textwrap.dedent(content).lstrip("\n").encode()


class TrustAll(RunTrust):
    """Covers mods that a test adds after the first load too."""

    def identities(self, meant, found):
        return frozenset(mod.identity for mod in found)


class Mods:
    """The folder mods/ under the current folder."""

    mason = textwrap.dedent(MASON).lstrip("\n")

    def __init__(self, root):
        self.root = root
        self.loader = Loader(trust=TrustAll())
        self.content = None

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(as_bytes(content))
        return file

    def add(self, mod, files=(), **manifest):
        keys = {"id": mod, "version": "1.0", **manifest}
        lines = [f"{key} = {value!r}".replace("False", "false") for key, value in keys.items()]
        self.write(f"{mod}/mod.toml", "\n".join(lines))
        for path, content in dict(files).items():
            self.write(f"{mod}/{path}", content)
        return self.root / mod

    def zip(self, path, files, method=zipfile.ZIP_DEFLATED):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, as_bytes(content))
        return self.write(path, packed.getvalue())

    def load(self):
        self.content = self.loader.reload()
        return self.content

    def clean(self):
        assert self.load().problems == ()
        return self.content

    def problem(self):
        (problem,) = self.load().problems
        return problem

    def codes(self):
        return [problem.code for problem in self.load().problems]

    @property
    def buildings(self):
        return self.content.catalog.entries["buildings"]

    @property
    def cannon(self):
        return self.buildings["base:cannon"].behaviours["cannon"]

    @property
    def states(self):
        return {mod.id: mod.state for mod in self.content.mods if not mod.required}


@pytest.fixture
def mods(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path / "home"))
    points = [EntryPoint(name, f"cannonade_{name}", "cannonade") for name in ("recipes", "weapons")]
    monkeypatch.setattr(finder, "entry_points", lambda group: points)
    monkeypatch.setattr(finder, "base_folder", lambda: tmp_path / "base")
    folder = Mods(tmp_path / "mods")
    folder.entry_points = points
    for path, content in BASE.items():
        folder.write(Path(tmp_path, "base", path), content)
    yield folder
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
