"""The digest by which two machines compare their engines."""

import shutil
from pathlib import Path

from cannonade_core import sim
from cannonade_core.loading.bundle import engine_digest


def test_the_engine_digest_covers_every_folder_of_the_simulation(tmp_path, monkeypatch):
    copy = tmp_path / "sim"
    shutil.copytree(Path(sim.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(sim, "__file__", str(copy / "__init__.py"))
    one_in_each = {file.parent: file for file in copy.rglob("*.py")}.values()
    digests = {engine_digest.__wrapped__()}
    for file in one_in_each:
        file.write_bytes(file.read_bytes() + b"# changed")
        digests.add(engine_digest.__wrapped__())
    assert len(digests) == len(one_in_each) + 1 > 2
