from unittest.mock import ANY

BROKEN = """
    from cannonade_core.api import Strategy, hookimpl

    class Broken(Strategy):
        def act(self, seat, match):
            return 1 / 0

    @hookimpl
    def cannonade_strategies():
        return {"broken": Broken}
"""


def test_players_are_reported_in_the_order_given(cannonade):
    ran = cannonade("tournament dormant knight --mode ai2 --games 2 --jobs 1 --format json")
    players = ran.json["players"]
    assert ran.status == 0
    assert [(p["strategy"], p["wins"]) for p in players] == [
        ("base:dormant", 0),
        ("base:knight", 2),
    ]
    assert (players[0]["low"], players[1]["high"]) == (None, None)
    assert players[0]["rating"] < 1500 < players[1]["rating"]
    assert {"id": "base", "version": ANY, "settings": {}} in ran.json["mods"]
    counts = [ran.json[key] for key in ("games", "draws", "unfinished", "seat_wins")]
    assert counts == [2, 0, 0, [1, 1]]
    assert ran.json["game_seconds"] > 90


def test_a_mods_bot_that_fails_is_reported_once_and_its_games_are_not_counted(cannonade, make_mod):
    bot = 'name = "Broken"\nstrategy.kind = "broken"'
    make_mod("oops", {"__init__.py": BROKEN, "bots/broken.toml": bot})
    ran = cannonade("tournament broken dormant --games 3 --max-rounds 1 --jobs 1 --trust")
    assert ran.status == 1
    assert "0 games" in ran.out
    assert "No ratings" in ran.out
    assert ran.err.count("ZeroDivisionError") == 1
    assert "(in 3 games, first with seed 1)" in ran.err


def test_an_unknown_bot_gets_a_suggestion(cannonade):
    ran = cannonade("tournament knight sqire")
    assert (ran.status, ran.out) == (2, "")
    assert 'did you mean "squire"?' in ran.err


def test_a_mode_that_bots_cannot_win_is_refused(cannonade):
    ran = cannonade("tournament dormant squire --mode practice --jobs 1")
    assert (ran.status, ran.out) == (2, "")
    assert "bots cannot win a game of the mode base:practice" in ran.err
