import re
from pathlib import Path

from cannonade_core.api import Activity, BotDef, Role

MANUAL = (Path(__file__).parents[3] / "docs/modders/bots.md").read_text(encoding="utf-8")


def snippet(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL).group(1)


def test_the_manuals_personality_loads_with_its_numbers(workshop):
    workshop.write("bots/hothead.toml", snippet("toml"))
    strategy = workshop.load().get(BotDef, "test:hothead").strategy
    assert (strategy.fire_interval, strategy.targets, strategy.build_interval) == (
        0.3,
        "castles",
        1,
    )


def test_the_manuals_bot_walls_in_its_court(workshop):
    workshop.write("mod.toml", 'id = "test"\nversion = "1"\nrequires = ["bots"]')
    workshop.write("__init__.py", snippet("python"))
    arena = workshop.start("versus", seed=1, players=["test:landlord", "dormant"])
    match = arena.match
    x, z = match.entities.owned_by(0, Role.CASTLE)[0].centre
    arena.run_until(lambda: match.phase.activity == Activity.ARM)
    assert match.ground()[x - 4, z] == match.ground()[x + 4, z] == 0
