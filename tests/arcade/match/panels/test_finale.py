"""The end of a match: the last castle's fall, the verdict, the end screen and the ladder."""

from dataclasses import replace

from cannonade_core.api import Role, Text
from cannonade_core.sessions.progress import ProgressFile


def start_duel(game):
    game.click("Duel")
    game.click("Start")
    game.wait(0)


def to_the_end(game):
    game.until(lambda: game.sees("Rematch"), 10, step=0.5)


def stored_wins(game):
    return ProgressFile(game.home / "progress.toml").progress.wins


def test_the_last_castle_falls_in_close_view_and_the_match_is_left_as_it_ended(game):
    game.play("duel")
    match, view = game.match, game.screen.view
    castle = match.entities.owned_by(0, Role.CASTLE)[0]
    match.transfer(castle, None)
    game.until(lambda: match.result, 60, step=0.5)
    assert view.camera.zoom > 2
    game.wait(1, step=0.5)
    assert view.scene.match.entities.get(castle.id) is None
    assert match.entities.get(castle.id) is castle
    assert not game.sees("Defeat")
    game.wait(2.5, step=0.5)
    assert game.sees("Defeat") and not game.sees("Rematch")
    to_the_end(game)
    assert not game.sees("Next:")


def test_victory_and_defeat_look_unlike(game):
    colours = []
    for winner, title in ((0, "Victory"), (1, "Defeat")):
        game.play("duel")
        game.match.finish([winner])
        game.wait(1, step=0.25)
        rect = next(rect for text, rect in game.app.ui.words if text == title)
        unit = game.app.unit
        colours.append(sum(game.picture().getpixel((rect.centre[0] * unit, (rect.y - 8) * unit))))
    assert colours[0] > 2 * colours[1]


def test_tapping_fire_as_the_match_ends_leaves_the_result_until_the_player_rests(game):
    game.play("duel")
    match = game.match
    match.finish([1])
    for _ in range(16):
        game.press("space")
        game.wait(0.5, step=0.5)
    assert game.match is match and game.sees("Rematch")
    game.wait(2.5, step=0.5)
    game.press("space")
    assert game.match is not match


def test_the_end_screen_has_the_whole_reason_and_no_row_of_zeros(game):
    game.play("duel")
    game.match.count(0, "shots")
    game.match.finish([0], Text("First line\nSecond line"))
    to_the_end(game)
    assert {"First line", "Second line", "Shots"} <= set(game.words)
    assert "Hits" not in game.words


def test_a_win_offers_the_next_rung_and_the_menu_remembers_it_after_a_restart(game, launch):
    assert game.sees("Next opponent: Squire")
    start_duel(game)
    game.match.finish([0])
    to_the_end(game)
    game.click("Next: Yeoman")
    assert game.match.setup.players == ("human", "base:yeoman")
    game = launch()
    assert game.sees("Next opponent: Yeoman")
    start_duel(game)
    assert game.match.seats[1].player == "base:yeoman"
    assert stored_wins(game) == {"base:duel": {"base:squire": 1}}


def test_only_a_persons_real_win_against_the_ladder_counts(game):
    from cannonade_arcade.match.local_game import MatchOptions, launch_match
    from cannonade_core.api import Setup

    duel = MatchOptions(Setup("duel"), decorations=False, counts=True)
    for options, winner in (
        (duel, 1),
        (replace(duel, counts=False), 0),
        (replace(duel, setup=Setup("duel", players=("knight", "squire"))), 0),
        (replace(duel, setup=Setup("duel", players=("human", "human"))), 0),
        (replace(duel, setup=Setup("practice", players=("human", "warlord"))), 0),
    ):
        launch_match(game.app, options).match.finish([winner])
        game.wait(0)
    assert stored_wins(game) == {}
    launch_match(game.app, duel).match.finish([0])
    game.wait(1, step=0.25)
    assert stored_wins(game) == {"base:duel": {"base:squire": 1}}


def test_a_damaged_progress_file_is_reported_and_kept(game, launch):
    (game.home / "progress.toml").write_text("wins = ")
    game = launch()
    assert game.sees("progress.toml:1")
    start_duel(game)
    game.match.finish([0])
    game.wait(0)
    assert game.sees("Your progress file was damaged")
    assert (game.home / "progress.toml.1.bak").read_text() == "wins = "
