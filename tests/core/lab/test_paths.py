import pytest

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values import parsing
from cannonade_core.lab.values.paths import resolve
from cannonade_core.lab.values.variations import Variations
from cannonade_core.sim.content.entries import BuildingDef, ProjectileDef

RELOAD = "buildings.base:cannon.behaviours.cannon.reload"


@pytest.mark.parametrize(
    ("written", "full"),
    [
        ("cannon.reload", RELOAD),
        ("cannon.cannon.reload", RELOAD),
        ("cannon.behaviours.cannon.reload", RELOAD),
        ("base:cannon.reload", RELOAD),
        (RELOAD, RELOAD),
        ("cannon.health", "buildings.base:cannon.health"),
        ("flak22.salvo_interval", "buildings.base:flak22.behaviours.flak.salvo_interval"),
        ("supply.produces.supply", "buildings.base:supply.produces.supply"),
        ("cannon.consumes.supply", "buildings.base:cannon.consumes.supply"),
        ("cannon.projectile.splash_range", "projectiles.base:shell.splash_range"),
        ("shell.splash_range", "projectiles.base:shell.splash_range"),
        ("cannon22b.projectile.shard.stun", "projectiles.base:cluster_shard.stun"),
        ("bots.knight.accuracy", "bots.base:knight.strategy.accuracy"),
        ("cannon22a.trouble", "buildings.base:cannon22a.behaviours.trouble.trouble"),
        ("twin.left.reload", "buildings.trouble:twin.behaviours.left.reload"),
    ],
)
def test_a_path_is_short_for_the_key_that_explain_prints(modded, written, full):
    assert resolve(written, modded.catalog).full == full


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("canon.reload", 'did you mean "cannon"?'),
        ("cannon.relaod", 'did you mean "reload"?'),
        ("cannon.projectile.splash", 'did you mean "splash_range"?'),
        ("supply.produces.suply", 'did you mean "supply"?'),
        ("supply.produces", "the keys are: supply"),
        ("cannon", "it needs a key"),
        ("cannon.reload.more", 'has no "more"'),
        ("twin.reload", "behaviours.left.reload or behaviours.right.reload"),
    ],
)
def test_a_wrong_path_gets_a_suggestion(modded, written, advice):
    with pytest.raises(BadCall) as error:
        resolve(written, modded.catalog)
    assert advice in str(error.value)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.5:3:0.5", [0.5, 1, 1.5, 2, 2.5, 3]),
        ("0.1:0.3:0.1", [0.1, 0.2, 0.3]),
        ("3:1:-1", [3, 2, 1]),
        ("1:4:2", [1, 3]),
        ("10, 20,.5,10,", [10, 20, 0.5]),
        ("1e-2", [0.01]),
        ('flat,base:shell,true,"a,b",[1,2]', ["flat", "base:shell", True, "a,b", [1, 2]]),
    ],
)
def test_a_sweep_is_a_range_with_both_ends_or_a_list(text, values):
    assert parsing.sweep_values(text) == values


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("3:1:1", "did you mean 1:3:1?"),
        ("1:3:0", "the step"),
        ("1:3", "from:to:step"),
        ("1..3", "from:to:step"),
        ("10-80", "from:to:step"),
        ("0,5:3:0,5", "with a point"),
        ("1:1e9:1", "the limit is 2,000"),
        (",", "no values"),
    ],
)
def test_a_wrong_range_gets_a_suggestion(text, advice):
    with pytest.raises(BadCall) as error:
        parsing.sweep_values(text)
    assert advice in str(error.value)


def test_values_are_set_in_order_so_a_path_follows_a_changed_id(content):
    sets = ["cannon.projectile=heavy_shell; cannon.projectile.splash_range=2", "cannon.health=7"]
    catalog = Variations(content, sets).catalog
    assert catalog.get(ProjectileDef, "heavy_shell").splash_range == 2
    assert catalog.get(ProjectileDef, "shell").splash_range == 0
    assert catalog.get(BuildingDef, "cannon").health == 7


def test_values_that_are_valid_only_together_are_taken(content):
    catalog = Variations(content, ["cannon.min_range=70;cannon.max_range=80"]).catalog
    assert catalog.get(BuildingDef, "cannon").behaviours["cannon"].min_range == 70


@pytest.mark.parametrize("text", ["reload=-1", "reload=1,5", "damage=1.5", "min_range=70"])
def test_values_go_through_validation(content, text):
    with pytest.raises(BadCall, match="is refused"):
        Variations(content, [f"cannon.{text}"])


def test_several_sweeps_make_a_grid(content):
    grid = Variations(content, (), ["cannon.reload=1,2", "cannon.arc=flat,steep"]).grid
    assert grid == [(1, "flat"), (1, "steep"), (2, "flat"), (2, "steep")]


def test_one_value_cannot_be_swept_twice_under_two_names(content):
    with pytest.raises(BadCall, match="swept twice"):
        Variations(content, (), ["cannon.reload=1,2", "cannon.cannon.reload=3"])


def test_a_search_tries_fractions_only_where_the_field_takes_them(content):
    assert Variations(content, balance="cannon.damage=1:3").grid == [(1,), (2,), (3,)]
    assert (1.5,) in Variations(content, balance="cannon.reload=1:3").grid
