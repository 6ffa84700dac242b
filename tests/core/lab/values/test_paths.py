import pytest

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values.paths import resolve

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
