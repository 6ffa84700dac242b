"""A match is asked only when it has changed, and in a frame that has time."""

from unittest import mock

import pytest

from cannonade_core.api import Activity, Match, Setup
from cannonade_core.sessions.local import LocalSession

FRAME = 1 / 120


@pytest.fixture
def shown(game):
    from cannonade_arcade.match.display_cache import DisplayCache

    match = Match(game.app.catalog, Setup("siege", 0, ("knight", "knight")))
    match.advance(10_000, until=lambda: match.phase.activity == Activity.BATTLE)
    session, display = LocalSession(match), DisplayCache()
    display.follow(session, 0, lambda chore: True)
    return session, display


def test_marks_follow_each_tick_and_huds_the_frame_after(shown):
    session, display = shown
    match, huds = session.match, set()
    for _ in range(60):
        match.advance(1)
        display.follow(session, FRAME, lambda chore: True)
        assert display.marks == match.marks()
        display.follow(session, FRAME, lambda chore: True)
        assert display.huds == [match.hud()]
        huds.add(display.huds[0])
    assert len(huds) > 1


def test_huds_wait_for_a_frame_that_has_time_unless_the_match_stands(shown):
    session, display = shown
    match, first = session.match, display.huds
    while [match.hud()] == first:
        match.advance(1)
        display.follow(session, FRAME, lambda chore: False)
    display.follow(session, FRAME, lambda chore: False)
    assert display.huds == first
    session.paused = True
    display.follow(session, FRAME, lambda chore: False)
    assert display.huds == [match.hud()]


def test_marks_that_found_no_time_come_in_the_next_frame_without_a_tick(shown):
    session, display = shown
    match, first = session.match, display.marks
    while match.marks() == first:
        match.advance(1)
    display.follow(session, FRAME, lambda chore: False)
    assert display.marks == first
    display.follow(session, FRAME, lambda chore: True)
    assert display.marks == match.marks()


@pytest.mark.parametrize(("paused", "times"), [(False, 0), (True, 3)])
def test_between_ticks_only_a_paused_match_is_asked(shown, paused, times):
    session, display = shown
    session.paused = paused
    with mock.patch.object(Match, "marks", return_value=[]) as marks:
        for _ in range(3):
            display.follow(session, FRAME, lambda chore: True)
    assert marks.call_count == times
