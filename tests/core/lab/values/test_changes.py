import pytest

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values.changes import Reapplier, apply, parse_sets
from cannonade_core.loading import Loader
from cannonade_core.sim.content.entries import BuildingDef, ProjectileDef


def changed(content, sets):
    return apply(content, parse_sets(sets))


def test_values_are_set_in_order_so_a_path_follows_a_changed_id(content):
    sets = ["cannon.projectile=heavy_shell; cannon.projectile.splash_range=2", "cannon.health=7"]
    catalog = changed(content, sets).catalog
    assert catalog.get(ProjectileDef, "heavy_shell").splash_range == 2
    assert catalog.get(ProjectileDef, "shell").splash_range == 0
    assert catalog.get(BuildingDef, "cannon").health == 7


def test_values_that_are_valid_only_together_are_taken(content):
    catalog = changed(content, ["cannon.min_range=70;cannon.max_range=80"]).catalog
    assert catalog.get(BuildingDef, "cannon").behaviours["cannon"].min_range == 70


@pytest.mark.parametrize("text", ["reload=-1", "reload=1,5", "damage=1.5", "min_range=70"])
def test_values_go_through_validation(content, text):
    with pytest.raises(BadCall, match="is refused"):
        changed(content, [f"cannon.{text}"])


def test_of_two_values_for_one_key_only_the_later_is_reported(content):
    changes = changed(content, ["cannon.reload=1;cannon.cannon.reload=3"])
    assert changes.as_json() == {"cannon.cannon.reload": 3}


def test_values_outlast_a_reload_and_say_so_while_they_cannot(tmp_path):
    (tmp_path / "buildings").mkdir()
    (tmp_path / "mod.toml").write_text('id = "m"\nversion = "1"')
    gun = tmp_path / "buildings/gun.toml"
    gun.write_text('extends = "cannon"')
    loader = Loader((tmp_path,), search=False)
    loader.adjust = Reapplier(parse_sets(["gun.health=7"]))
    assert loader.reload().catalog is loader.reload().catalog
    gun.write_text('extends = "cannon"\nparts = 3')
    saved = loader.reload()
    assert saved.catalog.get(BuildingDef, "gun").health == 7
    assert changed(saved, ["gun.parts=4"]).catalog.get(BuildingDef, "gun").health == 7
    gun.unlink()
    assert "--set is left out" in loader.reload().problems[-1].message
