"""docs/modders/mods.md, held against the loader."""

import re
from pathlib import Path

import pytest

from cannonade_core.loading import load

MANUAL = (Path(__file__).parents[3] / "docs/modders/mods.md").read_text(encoding="utf-8")


def test_the_manuals_mod_loads_on_the_real_base_game(tmp_path):
    for path, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    content = load([tmp_path / "mods"], search=False)
    assert content.problems == ()
    slots = content.catalog.entries["buildings"]["mortar:twin"].behaviours
    assert [slot.reload for slot in slots.values()] == pytest.approx([5, 6])
