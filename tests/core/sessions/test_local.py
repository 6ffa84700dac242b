import pytest

from cannonade_core.api import Command, Match, Setup
from cannonade_core.loading import load
from cannonade_core.sessions.local import LocalSession


@pytest.fixture(scope="module")
def start():
    return Match(load(search=False).catalog, Setup("versus", 1, ("human", "human")))


@pytest.mark.parametrize("frames", [1, 7, 30, 144])
def test_a_second_is_the_same_ticks_at_any_frame_rate(start, frames):
    session = LocalSession(start.copy(), timescale=2)
    session.speed = 1.5
    assert sum(session.advance(1 / frames) for _ in range(frames)) == pytest.approx(3)
    assert (session.match.tick, session.fraction) == (90, pytest.approx(0, abs=1e-5))


def test_a_machine_that_slept_does_not_play_the_time_that_it_missed(start):
    assert LocalSession(start.copy()).advance(3600) == 2


def test_only_its_own_seats_are_commanded_and_not_during_a_pause(start):
    session = LocalSession(start.copy(), seats=(1,))
    session.advance(2), session.advance(2)
    assert session.command(Command(0, "turn", value=1))
    assert session.command(Command(1, "turn", value=1)) is None
    session.paused = True
    assert session.command(Command(1, "turn", value=1))
    assert (session.advance(1), session.match.tick, len(session.match.log)) == (0, 120, 1)
