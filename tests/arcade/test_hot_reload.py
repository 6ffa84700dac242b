"""Saving a file changes the running battle, with no key pressed."""

import pytest
from PIL import ImageChops

from cannonade_core.api import Activity, Control, Hud, Notice, Panel, Preview, Reading, Sound

GUN = """\
extends = "cannon"
name = "Gun"
model = "gun"

[behaviours.cannon]
damage = {damage}

[behaviours.ticker]
"""
MODEL = """\
[shapes.block]
size = [1, 3, 1]
colour = "{colour}"
part = "barrel"
"""
CODE = """\
from cannonade_core.api import Behaviour, hookimpl


class Ticker(Behaviour):
    def on_attached(self, entity, match):
        self.wake_at(entity, match, match.after(1))

    def on_wake(self, entity, match):
        self.wake_at(entity, match, match.after(1))
        match.count(0, "ticked", {amount})


@hookimpl
def cannonade_behaviours():
    return {{"ticker": Ticker}}
"""
RULES = """\
from cannonade_conquest import Conquest
from cannonade_core.api import hookimpl


class Shaky(Conquest):
    def settle(self, match):
        super().settle(match)
        {line}


@hookimpl
def cannonade_rulesets():
    return {{"shaky": Shaky}}
"""
SITE, TARGET = (26, 4), (26, 25)


@pytest.fixture
def battle(game):
    """A mod that appears in mid-match, and its gun in a battle without end."""
    game.play("practice", ready_seconds=0)
    game.save("live/models/gun.toml", MODEL.format(colour="#ff00ff"))
    game.save("live/buildings/gun.toml", GUN.format(damage=1))
    game.save("live/__init__.py", CODE.format(amount=1))
    game.save("live/mod.toml", 'id = "live"\nversion = "1.0"\nrequires = ["weapons"]')
    game.trust("live")
    game.soon(lambda: "live:gun" in game.match.stock.buildings and not game.app.problems)
    game.press("enter", "enter")
    game.match.spawn("live:gun", 0, SITE)
    game.wait(1)
    assert game.match.phase.activity == Activity.BATTLE
    return game


def edit(game, path, text):
    before = game.app.content
    game.sounds  # noqa: B018
    game.save(f"live/{path}", text)
    game.soon(lambda: game.app.content is not before and len(game.app.audio.played) > 0)


def damage_of_a_shot(game):
    castle = game.match.entities.at(TARGET)
    health = castle.health
    game.click(game.at(TARGET))
    game.wait(2.1, step=0.7)
    return health - castle.health


def ticks_in_a_second(game):
    before = game.match.seats[0].statistics.get("ticked", 0)
    game.wait(1, step=0.5)
    return game.match.seats[0].statistics.get("ticked", 0) - before


def colour_of_the_gun(game):
    game.wait(0.1)
    x, y = (round(side * game.app.unit) for side in game.at(SITE, 1.5))
    return tuple(channel > 90 for channel in game.picture().getpixel((x, y)))


def test_a_number_is_changed_broken_and_mended(battle):
    assert damage_of_a_shot(battle) == 1
    edit(battle, "buildings/gun.toml", GUN.format(damage=7))
    assert battle.sees("damage 1 -> 7")
    assert battle.sounds == ["reload_ok"]
    assert damage_of_a_shot(battle) == 7

    edit(battle, "buildings/gun.toml", GUN.format(damage=9).replace("damage", "damge"))
    for words in ("gun.toml:6:1", "damge = 9", 'did you mean "damage"?'):
        assert battle.sees(words)
    assert battle.sounds == ["reload_failed"]
    assert damage_of_a_shot(battle) == 7
    battle.wait(15, step=1)
    assert battle.sees("1 error")

    edit(battle, "buildings/gun.toml", GUN.format(damage=9))
    assert not battle.sees("error")
    assert damage_of_a_shot(battle) == 9


def test_a_model_is_changed_broken_and_mended(battle):
    assert colour_of_the_gun(battle) == (True, False, True)
    edit(battle, "models/gun.toml", MODEL.format(colour="#0000ff"))
    assert colour_of_the_gun(battle) == (False, False, True)

    edit(battle, "models/gun.toml", MODEL.format(colour="#ff0000").replace("1]", "1"))
    assert battle.sees("gun.toml:")
    assert colour_of_the_gun(battle) == (False, False, True)
    assert damage_of_a_shot(battle) == 1

    edit(battle, "models/gun.toml", MODEL.format(colour="#ff0000"))
    assert not battle.sees("gun.toml:")
    assert colour_of_the_gun(battle) == (True, False, False)


def test_code_is_changed_broken_and_mended(battle):
    assert ticks_in_a_second(battle) == 1
    edit(battle, "__init__.py", CODE.format(amount=2))
    assert ticks_in_a_second(battle) == 2

    edit(battle, "__init__.py", CODE.format(amount="3 +"))
    assert battle.sees("__init__.py:10")
    assert ticks_in_a_second(battle) == 2

    edit(battle, "__init__.py", CODE.format(amount="1 // 0"))
    assert ticks_in_a_second(battle) == 0
    assert battle.sees("ZeroDivisionError")
    assert battle.sees("__init__.py:10")
    assert damage_of_a_shot(battle) == 1

    edit(battle, "__init__.py", CODE.format(amount=5))
    assert not battle.sees("__init__.py")
    battle.wait(1)
    assert ticks_in_a_second(battle) == 5


def test_a_rule_sets_fault_holds_the_match_until_the_next_good_save(game):
    game.save("live/__init__.py", RULES.format(line="assert match.tick < 30"))
    game.save("live/modes/shaky.toml", 'extends = "ai2"\nname = "Shaky"\nrules.kind = "shaky"')
    game.save("live/mod.toml", 'id = "live"\nversion = "1.0"\nrequires = ["conquest"]')
    game.trust("live")
    game.soon(lambda: game.sees("Shaky"))
    game.play("shaky")
    game.wait(4)
    held_at = game.match.tick
    game.wait(1)
    assert game.sees("The match is held")
    assert game.sees("__init__.py:8")
    assert game.match.tick == held_at < 60

    edit(game, "__init__.py", RULES.format(line=""))
    game.wait(3)
    assert not game.sees("held")
    assert game.match.tick == held_at + 90


def test_f5_reloads_at_once_and_says_if_nothing_changed(battle):
    battle.save("live/buildings/gun.toml", GUN.format(damage=4))
    battle.press("f5")
    assert battle.sees("damage 1 -> 4")
    battle.press("f5")
    assert battle.sees("Nothing has changed")


def test_the_preview_follows_a_saved_model(battle):
    from cannonade_arcade.screens.preview import PreviewScreen

    battle.app.show(PreviewScreen(battle.app, "live:gun"))
    before = battle.picture().crop((400, 250, 700, 500))
    edit(battle, "models/gun.toml", MODEL.format(colour="#00ffff"))
    after = battle.picture().crop((400, 250, 700, 500))
    assert ImageChops.difference(before, after).getextrema()[0][1] > 100
    (battle.mods / "live/buildings/gun.toml").unlink()
    battle.press("f5")
    assert battle.sees("live:gun")


@pytest.mark.parametrize(
    ("method", "answer"),
    [
        ("hud", Hud("title", ends=2.5)),
        ("hud", Hud("title", panels=[Panel(0, [Reading("a", "b", "red")])])),
        ("hud", Hud("title", tally=[Panel(7, [])])),
        ("preview", Preview((3, 4))),
        ("controls", [Control(None, "jump", "Jump")]),
        ("emit", Notice("Boom", (3, 4))),
        ("emit", Sound("shot", (3, 4))),
    ],
)
def test_a_wrong_value_for_the_screen_is_reported_and_the_match_goes_on(
    game, monkeypatch, method, answer
):
    game.play("practice", ready_seconds=0)
    if method == "emit":
        game.match.emit(answer)
    else:
        monkeypatch.setattr(type(game.match.rules), method, lambda *_: answer)
    game.wait(1, step=0.5)
    assert (game.match.tick, len(game.app.problems)) == (30, 1)
    assert game.sees(game.app.problems[0].message[:30])
