import json
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest

from cannonade_core.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cannonade(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder, with a user's folder of its own."""
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        with pytest.raises(SystemExit) as ended:
            main([*line.split(), *map(str, more)])
        return Ran(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def make_mod(tmp_path):
    """Writes mods/<id>, with a mod.toml to which `manifest` adds lines."""

    def make(mod, files=None, manifest=""):
        everything = {"mod.toml": f'id = "{mod}"\nversion = "1.0.0"\n{manifest}', **(files or {})}
        for file, text in everything.items():
            path = tmp_path / "mods" / mod / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(dedent(text), encoding="utf-8")
        return Path("mods", mod)

    return make
