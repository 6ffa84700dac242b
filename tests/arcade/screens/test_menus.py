import tomllib

import pytest

from cannonade_arcade.match_setup import map_choices
from cannonade_core.api import ModeDef


def saved(game):
    game.wait(1)
    return tomllib.loads((game.home / "settings.toml").read_text())


def test_the_menu_offers_the_catalogs_modes_over_a_live_and_silent_match(game):
    game.app.to_menu()
    for mode in game.app.catalog.of(ModeDef).values():
        assert (mode.name in game.words) == (mode.listed or mode.name == "Sandbox")
    game.until(lambda: game.screen.view)
    match = game.screen.view.scene.match
    tick, _ = match.tick, game.sounds
    game.wait(3, step=0.5)
    assert match.tick == tick + 90
    assert match.seats[0].statistics["shots"] > 0
    assert game.sounds == []


def test_the_set_up_chooses_mode_bots_and_seed(game):
    game.click("Versus")
    game.click("Four corners")
    while game.words[game.words.index("Red") + 1] != "Warlord":
        game.click("Red player")
    game.click("Seed")
    game.type("4x25")
    game.press("backspace", "enter")
    setup = game.match.setup
    assert (setup.mode, setup.seed) == ("base:ai4", 42)
    assert setup.players[:2] == ("human", "base:warlord")


def test_settings_apply_at_once_and_are_there_at_the_next_start(game):
    game.click("Settings")
    volume = game.control("Volume").rect
    game.drag(volume.centre, (0, 0))
    game.press("right", "right")
    game.click("Reduced motion")
    game.click("Quality")
    assert (game.app.renderer.reduced_motion, game.app.renderer.quality) == (True, "medium")
    chosen = {"format": 1, "master_volume": 0.1, "reduced_motion": True, "quality": "medium"}
    assert {key: value for key, value in saved(game).items() if key in chosen} == chosen


def test_a_rebound_key_plays_and_is_named_in_the_controls_line(game):
    game.click("Settings")
    game.click("C")
    game.press("f5")
    game.plug_in().tap("a")
    assert game.sees("(A) cannot be used here")
    game.press("j")
    assert saved(game)["controls"] == {"mouse": {"discard": ["j"]}}
    game.play("practice", ready_seconds=0)
    assert game.sees("J Discard")
    game.press("c", "j")
    assert [command.action for _, command in game.match.log] == ["discard"]


def test_a_damaged_settings_file_gives_defaults_and_a_message(game, launch):
    (game.home / "settings.toml").write_text("hints = maybe")
    game = launch()
    assert game.sees("settings.toml:1")
    assert game.app.settings.hints


def test_settings_that_cannot_be_saved_still_apply_and_say_so(game, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    game.click("Settings")
    game.click("Hints")
    assert saved(game) == {"quality": "low"}
    assert game.sees("No space left on device")
    assert not game.app.settings.hints


def test_f11_goes_to_full_screen_and_back(game):
    game.press("f11")
    assert game.window.fullscreen
    assert game.picture().size == (game.window.screen.width, game.window.screen.height)
    game.press("f11")
    assert game.picture().size == (1024, 640)


def test_the_book_says_when_a_mode_lacks_a_recipes_ingredients(game):
    game.play("versus")
    game.press("b")
    assert game.words.index("Heavy cannon") < game.words.index("Supply crate")
    game.click("Supply crate")
    assert game.sees("This mode has no Block A.")


def test_the_book_has_a_mods_building_with_its_numbers_and_recipe(game):
    game.save("big/mod.toml", 'id = "big"\nversion = "1.0"')
    game.save(
        "big/buildings/bertha.toml",
        """
        extends = "cannon"
        name = "Bertha"
        size = 3
        behaviours.cannon.damage = 321
        recipes.pattern.rows = [["cannon", "*", "cannon"], ["*", "*", "*"], ["*", "*", "*"]]
        """,
    )
    game.press("f5")
    game.play("versus")
    game.press("b")
    assert "Rocket station" not in game.words
    game.click("Bertha")
    assert game.sees("A hit does 321 damage.")
    assert game.words.count("any") == 7
    game.press("b")
    game.wait(1)
    assert game.match.tick == 30


@pytest.mark.parametrize("path", [(), ("Teams",), ("Settings",), ("Mods",), ("Book",)])
def test_arrows_or_a_direction_pad_reach_every_control(game, path):
    for label in path:
        game.click(label)
    game.press("down")
    focus = game.screen.focus
    reached, frontier = {focus.key}, [focus.key]
    while frontier:
        start = frontier.pop()
        for direction in ("up", "down", "left", "right"):
            focus.key = start
            control = game.app.laid_out().focus.find(start)
            if control.step and direction in ("left", "right"):
                continue
            if control.scroll:
                control.scroll.move(control.rect.centre[1] - control.scroll.rect.centre[1])
            for _ in range(6):
                if focus.key == start:
                    game.press(direction)
            if focus.key not in reached:
                reached.add(focus.key)
                frontier.append(focus.key)
    assert reached == {control.key for control in focus.widgets}


def test_closing_the_window_quits_and_escape_in_the_menu_does_not(game, monkeypatch):
    exits = []
    monkeypatch.setattr("arcade.exit", lambda: exits.append(True))
    game.press("escape", "escape")
    assert exits == []
    game.send("on_close")
    assert exits == [True]


def test_the_menu_has_one_large_start_and_groups_the_other_modes_by_their_data(game):
    game.save("odd/mod.toml", 'id = "odd"\nversion = "1.0"')
    game.save("odd/modes/odd.toml", 'extends = "duel"\nname = "Odd"\ngroup = "Mine"\norder = 99')
    game.press("f5")
    assert [each.label for each in game.app.laid_out().focus.widgets if each.default] == ["Duel"]
    assert game.sees("On the original game's rules Versus")
    game.point("Odd")  # Which scrolls to it.
    assert game.sees("Mine Odd")


def test_the_set_up_changes_the_clocks_and_the_size(game):
    game.click("Versus")
    game.click("Time for walls")
    game.click("Board size")
    assert game.sees("60 s")
    game.click("Start")
    match = game.match
    assert (match.setup.rules, match.board.shape) == ({"wall_seconds": 60}, (64, 42))


def test_the_book_speaks_to_players_and_keeps_ids_and_keys_for_modders(game):
    game.play("versus")
    game.press("b")
    game.click("Cannon")
    assert game.sees("Parts limit")
    game.click("Heavy cannon")
    assert game.sees("It reloads in")
    assert not game.sees("Gravity") and not game.sees("base:")
    game.click("For modders")
    assert game.sees("Gravity") and game.sees("base:cannon22a")
    game.play("classic")
    game.press("b")
    game.click("Wall")
    assert game.sees("Stops the flood") and not game.sees("storey")


def test_arrows_turn_the_pages_of_the_book(game):
    game.click("Book")
    pages = set()
    for _ in range(4):
        game.press("down")
        game.wait(0)
        pages.add(game.words[game.words.index("For modders") + 1])
    assert len(pages) == 3


def test_a_modes_own_drawn_map_has_its_picture_and_a_size_that_is_no_choice(game, monkeypatch):
    painted = set()
    monkeypatch.setattr(map_choices, "paint_map", lambda ui, rect, key, plan: painted.add(key[0]))
    mode = 'extends = "duel"\nname = "Odd"\nmap = { kind = "drawn", id = "fords" }'
    game.save("odd/mod.toml", 'id = "odd"\nversion = "1"')
    game.save("odd/modes/odd.toml", mode + "\norder = 1")
    game.press("f5")
    game.click("Odd")
    assert game.sees("42 × 32")  # noqa: RUF001
    assert "Board size" not in [each.label for each in game.app.laid_out().focus.widgets]
    assert "base:fords" in painted
