from functools import partial

from cannonade_core.api import Highlight, Text
from cannonade_core.sessions.progress import ProgressFile

QUICK = """
    name = "Quick"
    upgrades = { x.name = "Axes", y.name = "Yaks" }
    [levels.first]
    mode = "raid"
    goals.a = { text = "Reach the first wall phase", when.activity = "build" }
    rewards = ["x", "y"]
    [levels.second]
    mode = "raid"
    briefing = "More ships."
"""


def start_anew(launch):
    from cannonade_arcade.campaigns.welcome import offer_introduction
    from cannonade_arcade.match.local_game import start_level

    game = launch()
    offer_introduction(game.app, partial(start_level, game.app))
    return game


def labels(game):
    return [widget.label for widget in game.app.laid_out().focus.widgets]


def red_gaps(game):
    marks = game.screen.view.marks
    return [t for m in marks if isinstance(m, Highlight) and m.tone == "bad" for t in m.tiles]


def cover(game, gap):
    """Try the ghost round a gap, and click where it is shown to fit and to cover that."""
    for _ in range(4):
        for dx, dz in ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)):
            place = game.at((gap[0] + dx, gap[1] + dz))
            game.point(place)
            game.wait(0)
            ghost = game.screen.people.cursors[0].preview
            if ghost and ghost.reason is None and gap in ghost.tiles:
                return game.click(place)
        game.press(*key_for(game, "Turn"))
    game.press(*key_for(game, "Discard"))
    return game.wait(3.1, step=1)


def key_for(game, action):
    """The key on the cap that the prompt bar shows before an action."""
    words = game.words
    return [words[words.index(action) - 1].lower()]


def test_a_new_player_wins_the_first_lesson_by_following_the_screen(launch):
    game = start_anew(launch)
    game.click("Teach me")
    assert game.sees("Close a ring") and game.sees("unbroken ring")
    game.click("Play")
    game.wait(3, step=0.5)
    assert game.sees("Put a piece over each red gap")
    for _ in range(12):
        if not game.match.result:
            cover(game, red_gaps(game)[0])
            game.wait(0.1)
    assert game.match.tick < 30 * 60
    game.until(lambda: "Onward" in labels(game), step=1)
    game.wait(2, step=1)
    game.click("Onward")
    game.click("Onward")
    assert game.sees("fuse into a heavy")
    assert "Teach me" not in labels(start_anew(launch))


def test_the_lessons_are_offered_once_even_if_refused(launch):
    start_anew(launch).press("escape")
    assert "Teach me" not in labels(start_anew(launch))


def test_a_win_opens_the_next_level_after_a_restart_and_carries_the_reward(launch):
    game = launch()
    game.save("quick/mod.toml", 'id = "quick"\nversion = "1.0"')
    game.save("quick/campaigns/quick.toml", QUICK)
    game.press("f5")
    game.click("Quick")
    assert "Second" not in labels(game)
    game.click("Play")
    game.until(lambda: "Onward" in labels(game), step=1)
    game.click("Onward")
    game.click("Yaks")
    game = launch()
    game.click("Quick")
    assert "Second" in labels(game) and game.sees("More ships.") and game.sees("Stars: 1 of 2")
    game.click("Play")
    assert (game.match.setup.level, game.match.counter(0, "y")) == ("second", 1)


def test_a_score_in_ships_goes_into_its_table(game):
    game.click("Ships")
    game.click("Start")
    game.match.set_counter(0, "score", 1234)
    game.match.finish(())
    game.until(lambda: game.sees("A new best score!"), step=1)
    game.press("escape")
    game.click("Ships")
    assert game.sees("1,234")


def test_a_level_begun_in_german_is_continued_in_french_and_its_win_counts(launch):
    def click(english):
        game.click(game.app.ui.translated(Text(english)))
        game.wait(0)

    game = launch()
    game.app.change_settings(language="de")
    click("The Coast")
    click("Play")
    game.wait(12, step=3)
    before, goal = game.match.state_hash(), Text("Sink all five waves")
    assert not game.sees(str(goal)) and game.sees(game.app.ui.translated(goal))
    game = launch()
    game.app.change_settings(language="fr")
    click("Continue")
    assert game.match.state_hash() == before
    game.press("escape")
    game.match.finish([0])
    game.wait(5, step=1)
    assert ProgressFile().progress.campaigns["base:coast"][game.match.setup.level].stars
