"""The match screen asks no more of a session than its interface gives."""

import pytest

from cannonade_core.api import BuildingDef, Hud, Match, Setup, Text
from cannonade_core.sessions.session import Session


class Remote(Session):
    """As a guest's is: it shows a new copy in each frame, and can neither pause nor hurry."""

    fraction, can_pause, can_change_speed, match, seats = 0.0, False, False, None, ()

    def __init__(self, match):
        self.confirmed, self.match, self.sent, self.closed = match, match.copy(), [], False

    def advance(self, seconds):
        self.confirmed.advance(round(seconds * 30))
        self.match = self.confirmed.copy()
        return seconds

    def command(self, command):
        self.sent.append(command)

    def take_events(self):
        return self.confirmed.take_events()

    def offer(self, content):
        pass

    def close(self):
        self.closed = True


@pytest.fixture
def session(game):
    from cannonade_arcade.match.match_screen import MatchScreen
    from cannonade_arcade.match.panels.game_panels import GamePanels

    session = Remote(Match(game.app.catalog, Setup("versus", 1, ("human", "human"))))
    game.app.show(MatchScreen(game.app, session, GamePanels(), decorations=False))
    return session


def test_a_session_decides_on_pause_speed_and_seats(game, session):
    game.press("4", "escape")
    game.wait(4, step=1)
    assert (game.match.tick, session.speed, session.paused) == (120, 1, False)
    assert game.sees("The match goes on")
    assert not game.sees("Restart")
    game.press("escape", "e")
    assert session.sent == []

    session.seats = (1,)
    game.wait(0)
    game.press("e")
    assert [(command.seat, command.action) for command in session.sent] == [(1, "turn")]
    assert list(session.confirmed.log) == []
    game.app.to_menu()
    assert session.closed


def test_keys_go_from_stop_to_stop(game, session):
    session.seats = (0,)
    game.wait(0)
    person = game.screen.people.all[0]
    person.tile, person.stops = (5, 5), [(5, 5), (20, 6), (7, 25), (40, 5)]
    visited = []
    for key in ("right", "right", "right", "left", "up"):
        game.press(key)
        visited.append(person.tile)
    assert visited == [(20, 6), (40, 5), (40, 5), (20, 6), (7, 25)]


def test_the_recipes_that_a_rule_set_suggests_are_drawn(game, session, monkeypatch):
    product = session.match.catalog.get(BuildingDef, "cannon22a")
    hud = Hud(Text("Build"), None, recipes=(product.id, "base:no_such_building"))
    monkeypatch.setattr(Match, "hud", lambda *_: hud)
    session.seats = (0,)
    game.wait(0)
    assert product.name in game.words
    game.app.to_menu()
    game.wait(0)
    game.click("Settings")
