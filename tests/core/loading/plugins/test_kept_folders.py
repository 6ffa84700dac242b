import pytest

from cannonade_core.loading import Loader
from cannonade_core.sim.maps.entry import MapDef

PLUGIN = """
from cannonade_core.api import Entry, hookimpl

class Own(Entry):
    folder = "{folder}"
    scale: int

@hookimpl
def cannonade_entry_kinds():
    return [Own]
"""


@pytest.mark.parametrize("folder", ["maps", "statuses", "effects"])
def test_a_plugin_keeps_its_folder_for_itself_and_the_mods_that_declare_it(tmp_path, folder):
    files = {
        "atlas/mod.toml": 'id = "atlas"\nversion = "1"',
        "atlas/__init__.py": PLUGIN.format(folder=folder),
        f"atlas/{folder}/lake.toml": "scale = 1",
        "fan/mod.toml": 'id = "fan"\nversion = "1"\nrequires = ["atlas"]',
        f"fan/{folder}/big.toml": 'extends = "lake"\nscale = { add = 1 }',
        "other/mod.toml": 'id = "other"\nversion = "1"',
        "other/maps/pond.toml": 'extends = "lake"',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    content = Loader([tmp_path], trust=True, search=False).reload()
    catalog = content.catalog
    own = type(catalog.entries[folder]["atlas:lake"])
    assert content.problems == ()
    assert {name: e.scale for name, e in catalog.of(own).items()} == {"atlas:lake": 1, "fan:big": 2}
    assert (catalog.get(own, "lake").id, catalog.get(MapDef, "pond").seats) == ("atlas:lake", 2)
