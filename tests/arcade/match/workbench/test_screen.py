from cannonade_core.api import Setup


def start_ladder_match(game):
    from cannonade_arcade.match.local_game import MatchOptions, launch_match

    launch_match(game.app, MatchOptions(Setup("duel", 1), decorations=False, counts=True))
    game.wait(0)


def test_f3_pauses_steps_and_rewinds_under_rules_without_a_pause(game):
    game.play("classic", "human")
    game.wait(1)
    game.press("f3")
    game.wait(1)
    tick = game.match.tick
    assert not game.screen.captures_mouse
    game.press("period", "period")
    game.wait(1)
    assert game.match.tick == tick + 2
    game.press("comma", "comma", "comma")
    game.wait(0)
    assert game.match.tick == tick - 1
    game.press("f3")
    game.wait(1)
    assert game.match.tick > tick + 20 and not game.screen.session.can_pause


def test_a_gun_is_placed_fired_inspected_and_looped_with_a_save(game):
    game.save("mine/mod.toml", 'id = "mine"\nversion = "1"')
    gun = 'extends = "cannon"\nname = "Pea"\nbehaviours.cannon.damage = {}'
    game.save("mine/buildings/pea.toml", gun.format(1))
    game.press("f5")
    game.play("practice", "human")
    game.press("f3")
    game.click("Battle")
    wall = game.match.entities.owned_by(1, "seals")[0].tile
    site = next((x, 12) for x in range(8, 40) if game.match.fits("mine:pea", (x, 12)))
    game.click("Place")
    game.click("Pea")
    game.click(game.at(site))
    game.click("Play")
    game.press("space")
    game.wait(0.3)
    game.click(game.at(wall, 0.5))
    game.until(lambda: game.sees("Damaged"), 10, step=0.5)
    game.click("Inspect")
    game.point(game.at(site, 0.2))
    game.wait(0)
    assert game.sees("damage 1 pea.toml:3") or game.sees("pea.toml:3 damage 1")

    game.press("r")
    game.wait(2)
    game.save("mine/buildings/pea.toml", gun.format(7))
    game.press("f5")
    game.wait(2)
    assert game.sees("Take 2") and game.sees("damage 1 -> 7") and game.sees("7 +6")


def test_it_asks_before_it_costs_a_win_which_is_then_lost_also_after_a_resume(game):
    start_ladder_match(game)
    game.press("f3")
    game.click("Cancel")
    assert not game.screen.session.used_workbench
    game.press("f3")
    game.click("Open")
    game.press("f3")
    game.wait(1)
    game.app.to_menu()
    game.wait(0.3)
    game.click("Continue")
    game.wait(0)
    game.match.finish([0])
    game.wait(1)
    assert not game.app.progress_file.progress.wins

    for uses_it, wins in ((True, 0), (False, 1)):
        start_ladder_match(game)
        if uses_it:
            game.screen.open_workbench()
            game.press("f3")
        game.match.finish([0])
        game.wait(0.2)
        assert len(game.app.progress_file.progress.wins) == wins


def test_a_sandbox_battle_has_it_too(game):
    game.click("Sandbox")
    game.click("Scenarios")
    game.click("Mirror forts")
    game.click("Play")
    game.wait(1)
    game.press("f3", "left")
    game.wait(0)
    assert game.screen.match.tick == 0 and game.sees("Inspect")
    game.press("escape")
    assert game.sees("Back to editing")
