import csv
from itertools import pairwise

import pytest

from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.replay import play_out


@pytest.fixture
def sandbox(game):
    game.click("Sandbox")
    game.wait(0.1)
    return game


def board(game):
    return game.app.stack[0].draft.match


def layout(game):
    return {(e.definition.id, e.owner, e.tile) for e in board(game).entities}


def guns(game):
    return [(e.definition.id, e.owner, e.tile) for e in board(game).entities.with_role(Role.FIRES)]


def place(game, tool, *tiles):
    game.click(tool)
    for tile in tiles:
        game.click(game.at(tile))
        game.wait(0.1)


def load(game, name):
    game.click("Scenarios")
    game.click(name)
    game.wait(0.1)


def save_as(game, name):
    game.click("Save")
    game.press(*["backspace"] * 20)
    game.type(name)
    game.press("enter")


def choose(game, label, shown):
    for _ in range(10):
        if shown not in game.words:
            game.click(label)
    assert shown in game.words


def test_a_scenario_is_built_mirrored_undone_saved_loaded_played_and_run(sandbox):
    game = sandbox
    game.drag(*map(game.at, [(3, 8), (9, 8), (9, 2), (3, 2), (3, 8)]))
    assert board(game).ground()[6, 5] == 0
    place(game, "Cannon", (5, 6), (6, 6), (5, 5), (6, 5))
    assert guns(game) == [("base:cannon22a", 0, (5, 5))]

    game.click("Mirror")
    assert guns(game)[1:] == [("base:cannon22a", 1, (5, 23))]
    assert board(game).ground()[7, 25] == 1
    mirrored = layout(game)
    game.press("ctrl+z")
    assert len(guns(game)) == 1
    game.press("ctrl+y")
    assert layout(game) == mirrored

    game.press("2")
    place(game, "Cannon", (20, 22))
    drawn = layout(game)
    save_as(game, "My test")
    assert (game.home / "scenarios/my_test.toml").exists()
    game.click("New")
    assert not guns(game)
    load(game, "My test")
    assert layout(game) == drawn

    game.click("Play")
    game.click("8×")  # noqa: RUF001
    game.until(lambda: game.screen.match.result)
    assert game.sees(str(game.screen.match.result.reason))
    assert game.screen.match.seats[1].statistics["shots"] > 0
    game.click("Back to editing")
    assert layout(game) == drawn

    choose(game, "Seeds", "5 seeds")
    game.click("Run")
    game.soon(lambda: game.sees("Watch a battle"))
    rows = list(csv.DictReader((game.home / "lab/last_run.csv").read_text().splitlines()))
    assert len(rows) == 10
    assert f"{sum(row['winner'] == 'red' for row in rows)}0%" in game.words

    game.click("Watch a battle…")
    game.click("Seed 2, swapped")
    game.press("4")
    game.until(lambda: game.screen.match.result)
    match = game.screen.match
    assert f"{match.tick / 30:.2f}" == rows[3]["time"]
    assert match.seats[1].statistics["shots"] == int(rows[3]["b_shots"])
    game.press("escape", "escape")
    place(game, "Cannon", (22, 22))
    assert game.sees("Changed since")


def test_a_drag_is_one_step_and_a_right_drag_erases_whole_buildings(sandbox):
    game, before = sandbox, layout(sandbox)
    game.drag(game.at((2, 12)), game.at((9, 15)))
    walls = sorted(tile for _, _, tile in layout(game) - before)
    assert (walls[0], walls[-1]) == ((2, 12), (9, 15))
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(walls))
    game.click("Undo")
    assert layout(game) == before
    place(game, "Flak", (4, 14), (8, 14))
    game.drag(game.at((2, 14)), game.at((12, 14)), button="right")
    assert layout(game) == before
    game.press("ctrl+z", "ctrl+shift+z")
    assert layout(game) == before


def test_the_ghost_is_red_with_a_reason_and_r_turns_the_next_building(sandbox):
    game = sandbox
    game.press("r")
    place(game, "Cannon", (4, 14))
    assert board(game).entities.at((4, 14)).turns == 1
    assert str(game.screen.view.cursors[0].preview.reason) == "In the way: Cannon"
    assert game.sees("In the way: Cannon")


def test_new_takes_its_size_and_gives_each_side_a_walled_castle(sandbox):
    choose(sandbox, "Size", "20 × 20")  # noqa: RUF001
    sandbox.click("New")
    match = board(sandbox)
    castles = match.entities.with_role(Role.CASTLE)
    assert match.board.shape == (20, 20)
    assert [match.ground()[castle.centre] for castle in castles] == [0, 1]


def test_the_wheel_zooms_and_the_middle_button_pans_without_building(sandbox):
    game, before = sandbox, layout(sandbox)
    game.wheel(game.at((15, 15)), 4)
    x, y = game.at((15, 15))
    game.drag((x, y), (x + 60, y), button="middle")
    assert game.screen.view.camera.zoom > 1
    assert game.at((15, 15))[0] == pytest.approx(x + 60, abs=5)
    assert layout(game) == before


def test_unsaved_work_is_never_dropped_unasked(sandbox):
    game = sandbox
    place(game, "Cannon", (4, 14))
    for leave in (
        lambda: game.press("escape"),
        lambda: game.click("New"),
        lambda: load(game, "Mirror forts"),
        lambda: game.send("on_close"),
    ):
        leave()
        assert game.sees("Unsaved work")
        game.click("Cancel")
        assert len(guns(game)) == 1
    assert not game.app.finished
    game.press("escape")
    game.click("Save…")
    game.type("Kept")
    game.press("enter")
    assert (game.home / "scenarios/kept.toml").exists()
    assert game.control("Sandbox")


def test_saving_asks_before_it_overwrites_and_a_failure_keeps_the_work(sandbox):
    game, file = sandbox, sandbox.home / "scenarios/a_b.toml"
    file.parent.write_text("a file where the folder should be")
    place(game, "Cannon", (4, 14))
    save_as(game, "a/b")
    assert game.sees("It could not be saved")
    assert game.app.stack[0].draft.unsaved
    file.parent.unlink()
    game.press("enter")
    first = file.read_text()
    place(game, "Cannon", (8, 14))
    save_as(game, "A B")
    assert file.read_text() == first
    game.click("Overwrite")
    assert file.read_text().count('"cannon"') == 2


def test_a_scenario_whose_mod_is_gone_says_so_in_the_list(sandbox):
    (sandbox.home / "scenarios").mkdir()
    text = 'name = "Old"\nblue = [{ building = "fire:pit", x = 1, z = 1 }]'
    (sandbox.home / "scenarios/old.toml").write_text(text)
    load(sandbox, "old")
    assert sandbox.sees('"fire:pit": the mod "fire" is not loaded')


def test_a_saved_building_joins_the_palette_and_the_layout_outlives_its_mod(sandbox):
    game, mod = sandbox, sandbox.mods / "towers"
    (mod / "buildings").mkdir(parents=True)
    (mod / "mod.toml").write_text('id = "towers"\nversion = "1"')
    (mod / "buildings/tower.toml").write_text('extends = "cannon"\nname = "Tower"\nhealth = 77')
    game.soon(lambda: "Tower" in game.words)
    assert "health 77" in game.control("Tower").tooltip
    place(game, "Tower", (4, 14))
    (mod / "buildings/tower.toml").unlink()
    game.soon(lambda: "Tower" not in game.words)
    game.press("ctrl+z", "ctrl+y")
    assert guns(game) == [("towers:tower", 0, (4, 14))]
    game.click("Play")
    assert game.sees("The battle cannot start")
    save_as(game, "Towers")
    assert game.sees("It is not saved")
    assert not (game.home / "scenarios/towers.toml").exists()
    (mod / "buildings/tower.toml").write_text('extends = "cannon"\nname = "Tower"')
    game.soon(lambda: "Tower" in game.words)
    game.press("enter")
    assert '"towers",' in (game.home / "scenarios/towers.toml").read_text()


def test_a_player_fires_with_the_mouse_and_a_dormant_side_never_does(sandbox):
    game = sandbox
    load(game, "Heavy against cannons")
    choose(game, "Match", "Player vs dormant AI")
    choose(game, "Time limit", "15 s")
    game.click("Play")
    game.wait(1)
    game.click(game.at((18, 18)))
    game.until(lambda: game.screen.match.result, step=1)
    match = game.screen.match
    assert [seat.statistics for seat in match.seats] == [{"shots": 1, "hits": 1}, {}]
    assert (match.tick, game.sees("A draw")) == (450, True)


def test_pausing_and_speeds_change_no_outcome_and_targets_reach_the_bots(sandbox):
    game = sandbox
    load(game, "Mirror forts")
    choose(game, "Red aims", "Walls")
    game.click("Play")
    twin = game.screen.match.copy()
    game.wait(1, step=0.017)
    game.click("Pause")
    game.wait(1)
    assert game.screen.match.tick == 30
    for key, ticks in (("2", 90), ("3", 210)):
        game.press(key)
        game.wait(1)
        assert game.screen.match.tick == ticks
    game.press("4")
    game.until(lambda: game.screen.match.result, step=0.3)
    play_out(twin)
    assert game.screen.match.state_hash() == twin.state_hash()
    assert (twin.result.winners, twin.seats[0].statistics["walls_lost"] > 0) == ((0,), True)


def test_a_run_shows_its_progress_and_cancel_keeps_the_battles_so_far(sandbox):
    game = sandbox
    load(game, "Mirror forts")
    choose(game, "Seeds", "1000 seeds")
    game.click("Run")
    trial = game.screen.lab.trial
    game.soon(lambda: trial.rows)
    assert game.sees(f"{len(trial.rows)} of 2000 battles")
    game.click("Cancel")
    assert not trial.running
    assert len((game.home / "lab/last_run.csv").read_text().splitlines()) == len(trial.rows) + 1


def test_a_scenario_of_ones_own_is_deleted_after_a_question_and_a_copy_is_kept(sandbox):
    game, file = sandbox, sandbox.home / "scenarios/mine.toml"
    save_as(game, "Mine")
    text = file.read_text()
    game.click("Scenarios")
    assert game.words.count("Delete") == 1
    game.click("Delete")
    game.click("Cancel")
    assert file.exists()
    game.click("Delete")
    game.click("Delete")
    assert not file.exists() and "Delete" not in game.words
    assert file.with_name("mine.toml.1.bak").read_text() == text
