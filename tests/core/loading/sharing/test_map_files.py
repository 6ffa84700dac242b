import pytest

from cannonade_core.loading import Refused, load
from cannonade_core.loading.discovery.finder import users_mods
from cannonade_core.loading.sharing import map_files


def test_no_map_is_saved_into_a_mod_of_a_newer_format(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (root := users_mods() / map_files.OWN_MOD).mkdir(parents=True)
    (root / "mod.toml").write_text('id = "my_maps"\nversion = "1"\nformat = 2')
    content = load()
    file = map_files.open_map(content, "lake")
    with pytest.raises(Refused, match="format 2"):
        map_files.save(content, file, file.drawn, map_files.OWN_MOD, root / "maps/lake.toml")
    assert [path.name for path in root.iterdir()] == ["mod.toml"]
