"""Offers, a building's own key and a mode's counters, as people meet them."""

import pytest

MODE = """
extends = "duel"
name = "Gift"
counters.gold = { name = "Gold", goal = 5 }
counters.iron = { name = "Iron ingots in store" }
counters.secret = { name = "Secret", hud = false, end_screen = false }
rules.ready_seconds = 0

[triggers.gift]
every = 1
once = true

[triggers.gift.effects.offer]
choices.gold = { name = "A bar", description = "It shines.", effects.count.name = "gold" }
choices.iron = { name = "An ingot", effects.count.name = "iron" }
choices.secret = { name = "A secret", effects.count.name = "secret" }
"""
BELL = """
name = "Bell"
model = "rocks"
draw_weight = 0

[behaviours.trigger]
on = "pressed"
key = "{key}"
label = "Ring"
effects.count.name = "gold"
"""


@pytest.fixture
def play(game):
    def play(*players, key="k"):
        game.save("gift/mod.toml", 'id = "gift"\nversion = "1.0"')
        game.save("gift/modes/gift.toml", MODE)
        game.save("gift/buildings/bell.toml", BELL.format(key=key))
        game.press("f5")
        assert game.app.problems == ()
        game.play("gift", *players)

    return play


def hang_bell(game, seat=0):
    match = game.match
    x, z = match.entities.owned_by(seat, "castle")[0].tile
    match.spawn("gift:bell", seat, (x - 1, z))
    game.wait(0)


def test_an_offer_is_taken_by_mouse_or_number_while_the_match_goes_on(game, play):
    for take in (lambda: game.click("An ingot"), lambda: game.press("2")):
        play()
        game.wait(1.5, step=0.5)
        assert game.sees("A bar It shines.")
        game.press("r")
        assert game.match.log[-1][1].action == "discard"
        take()
        game.wait(0)
        assert game.sees("Iron ingots in store 1") and not game.sees("An ingot")


def test_two_people_each_take_their_own_by_keys_and_by_controller(game, play):
    play("human", "human")
    pad = game.plug_in()
    game.wait(1.5, step=0.5)
    cursors = [person.tile for person in game.screen.people.all]
    game.press("g")
    pad.tap("rightstick", "down")
    game.press("space")
    pad.tap("a")
    counters = [[game.match.counter(seat, name) for name in ("gold", "iron")] for seat in (0, 1)]
    assert counters == [[1, 0], [0, 1]]
    assert [person.tile for person in game.screen.people.all] == cursors


def test_every_reading_is_shown_whole_and_the_end_screen_has_the_counters(game, play):
    play()
    game.wait(1.5, step=0.5)
    game.click("A bar")
    game.wait(0)
    readings = [f"{each.label} {each.value}" for each in game.screen.huds[0].panels[0].readings]
    assert len(readings) > 5 and set(readings) <= set(game.words)
    game.match.finish([0])
    game.until(lambda: game.sees("Rematch"), 10, step=0.5)
    assert game.sees("Gold 1 0") and not game.sees("Secret")


def test_a_controller_works_a_buildings_key(game, play):
    play()
    hang_bell(game)
    assert game.sees("K Ring")
    pad = game.plug_in()
    pad.tap("left")
    game.wait(0)
    assert game.sees("Right stick Ring")
    pad.tap("rightstick")
    assert game.match.counter(0, "gold") == 1


def test_a_controller_chooses_among_several_keys(game):
    game.play("practice", ready_seconds=0)
    game.plug_in().tap("rightstick", "down", "a")
    assert game.match.result.winners == (0,)


@pytest.mark.parametrize(
    ("name", "key"), [("plus", "equal"), ("plus", "num_add"), ("num_enter", "num_enter")]
)
def test_a_key_that_has_another_name_by_position_still_arrives(game, play, name, key):
    play(key=name)
    hang_bell(game)
    game.press(key)
    assert game.match.counter(0, "gold") == 1


def test_every_key_that_a_control_may_name_can_be_pressed(game):
    from pyglet.window import key

    from cannonade_arcade.input.bindings import RESERVED
    from cannonade_arcade.input.keyboard import US_LAYOUT, key_name, symbol_at
    from cannonade_core.sim.screen.key_names import ACTION_BUTTONS, BUTTONS

    # A key that prints something arrives by its position, and any other by its symbol.
    symbols = [*map(symbol_at, US_LAYOUT), key.SPACE, *(s for s in key._key_names if s > 0xFF)]
    arriving = set(map(key_name, symbols)) - {name for name in RESERVED if name[0] == "f"}
    keys = [name for name in BUTTONS - ACTION_BUTTONS if not name.startswith(("pad_", "mouse_"))]
    assert [name for name in keys if not arriving >= set(game.app.keyboard.keys_for(name))] == []
