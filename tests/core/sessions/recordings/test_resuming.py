from random import Random

import pytest

from cannonade_core.api import HUMAN, Command, ModeDef
from cannonade_core.loading import Override, load
from cannonade_core.sessions.recorded import RecordedSession
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import unpack
from cannonade_core.sessions.recordings.resuming import Rerun, resume, with_overrides
from cannonade_core.sessions.recordings.writing import pack
from cannonade_core.sim import saving

MODES = sorted(load(search=False).catalog.of(ModeDef))
CHILLED = """
    name = "Chilled"
    seconds = 7
    modifiers.damage_taken = { times = 2 }
    [behaviours.trigger]
    every = 2
    effects.damage = { amount = 1, after = 1, when = { chance = 0.5 } }
"""
FROST = """
    select = { kind = "buildings" }
    [behaviours.frost]
    kind = "trigger"
    on = "placed"
    when = { chance = CHANCE }
    effects.status = { id = "chilled" }
"""


@pytest.fixture(scope="module")
def versions(shared_mod):
    return [
        shared_mod.save(
            {"statuses/chilled.toml": CHILLED, "patches/frost.toml": FROST.replace("CHANCE", share)}
        )
        for share in ("0.2", "0.5")
    ]


def stored(session):
    return unpack(pack(session.recorder.recording(session.match)))


@pytest.mark.parametrize("mode", MODES)
def test_resuming_at_any_tick_is_playing_straight_on(versions, begin, run, mode):
    chance = Random(mode)
    seed, before, after = chance.randrange(99), chance.randrange(300, 1200), chance.randrange(200)
    first, second = versions
    session = run(begin(first, mode, seed), before)
    session.offer(second)
    reloaded = session.match.tick
    saved = stored(run(session, after))
    match = run(session, 250).match
    whole = stored(session)
    # The first ends in a snapshot. The second is taken up between two.
    for recording, tick in [(saved, saved.end), (whole, chance.randint(reloaded, whole.end))]:
        playback = Playback(recording, second, tick)
        resumed = resume(playback, second)
        resumed.match.advance(match.tick - resumed.match.tick)
        assert resumed.match.state_hash() == match.state_hash()
        assert saving.encode(resumed.match)["bots"] == saving.encode(match)["bots"]
        assert (resumed.changes, resumed.problems) == ((), ())
    playback = Playback(whole, second)
    playback.advance(whole.end)
    assert playback.exact
    assert playback.match.state_hash() == match.state_hash()


def test_todays_mods_are_taken_as_a_reload_takes_them(mod, begin, run):
    patch = "behaviours.cannon.reload = {}"
    session = run(begin(mod.save({"patches/base/buildings/cannon.toml": patch.format(1)})), 900)
    saved = stored(session)
    today = mod.save({"patches/base/buildings/cannon.toml": patch.format(0.5)})
    resumed = resume(Playback(saved, today, saved.end), today)
    assert resumed.changes == today.changes == ("cannon reload 1 -> 0.5",)

    session.offer(today)
    again = RecordedSession(resumed.match, resumed.content, resumed.earlier)
    assert run(again, 600).match.state_hash() == run(session, 600).match.state_hash()
    playback = Playback(stored(again), today)
    playback.advance(1500)
    assert playback.exact
    assert playback.match.state_hash() == session.match.state_hash()


def test_values_that_were_set_stay_set(plain, begin, run):
    changed = with_overrides(plain, [Override("buildings", "base:cannon", "health", 77)])
    saved = stored(run(begin(changed), 30))
    resumed = resume(Playback(saved, plain, saved.end), plain)
    session = RecordedSession(resumed.match, resumed.content, resumed.earlier)
    session.offer(plain)
    assert resumed.changes == ()
    assert session.match.catalog.entries["buildings"]["base:cannon"].health == 77


def test_any_seat_can_be_taken_over(plain, begin, run):
    saved = stored(run(begin(plain, people=[0]), 400))
    resumed = resume(Playback(saved, plain, 200), plain, {0: "base:knight", 1: HUMAN})
    session = RecordedSession(resumed.match, resumed.content, resumed.earlier)
    assert session.seats == [1]

    recording = stored(run(session, 300))
    assert {given.seat for given in recording.commands(200, 500)} == {0}
    assert [s.players[1] for s in recording.snapshots[-1:]] == [HUMAN]
    assert resume(Playback(recording, plain, 450), plain).match.strategies.keys() == {0}


def test_a_stretch_plays_again_with_the_peoples_commands(plain, begin, run):
    session = begin(plain, people=[0])
    for step in range(40):
        run(session, 15).command(Command(0, "turn", None, 1))
        session.command(Command(0, "discard" if step % 5 else "choose", (10, 10)))
    recording, end = stored(session), session.match
    assert any(given.seat == 0 for given in recording.commands(100, end.tick))

    match = resume(Playback(recording, plain, 100), plain).match
    Rerun(recording.commands(100, end.tick)).advance(match, end.tick - 100)
    assert match.state_hash() == end.state_hash()
