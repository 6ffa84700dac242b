from itertools import product

import pytest

from cannonade_core.api import Command, Match, Role, Sound, Spawned
from cannonade_core.loading import Override
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.resuming import resume, to_host_by, with_overrides

TOUGH = {"patches/base/buildings/wall.toml": "health = 77"}


def place_for(match, seat):
    tiles = ((x, z) for x in range(match.board.width) for z in range(match.board.depth))
    commands = (Command(seat, "place", tile) for tile in tiles if match.board.walls[tile] < 0)
    return next(command for command in commands if match.judge(command) is None)


def walls(match, seat=0):
    return {wall.tile for wall in match.entities.owned_by(seat, Role.SEALS)}


@pytest.mark.parametrize("mode", ["duel", "classic"])
def test_two_remote_bots_play_in_step_through_delay_and_a_cut(open_table, plain, in_step, mode):
    table = open_table(players=("human", "human"), mode=mode)
    guests = [table.join(plain, delay=delay, jitter=0.05, bot="knight") for delay in (0.05, 0.3)]
    table.start()
    table.run(12)
    table.proxies[guests[0]].cut()
    table.run(28)
    assert {command.seat for _, command in table.host.session.match.log} == {0, 1}
    assert in_step(table, *guests)
    assert [guest.session.mendings for guest in guests] == [0, 0]


def test_a_command_shows_at_once_and_is_heard_once(open_table, plain):
    table = open_table(players=("human", "knight"))
    guest = table.join(plain, delay=0.3)
    table.start()
    table.run(2)
    session, before = guest.session, walls(guest.session.match)
    table.events[guest].clear()
    command = place_for(session.match, 0)
    assert session.command(command) is None
    placed = walls(session.match) - before
    for _ in range(45):
        assert walls(session.match) - before == placed != set()
        table.frame()
    assert walls(table.host.session.match) - before == placed
    own = [e.tile for e in table.events[guest] if isinstance(e, Spawned) and e.owner == 0]
    sounds = [e for e in table.events[guest] if isinstance(e, Sound) and e.at]
    assert sorted(own) == sorted(placed)
    assert sum((int(e.at[0]), int(e.at[2])) in placed for e in sounds) == 1


def test_a_refused_prediction_is_undone(open_table, plain):
    table = open_table()
    guest = table.join(plain, delay=0.3)
    table.start()
    table.run(2)
    before = walls(guest.session.match)
    assert guest.session.command(place_for(guest.session.match, 0)) is None
    table.host.session.paused = True
    table.run(1)
    assert walls(guest.session.match) == before
    assert str(guest.session.command(Command(0, "turn"))) == "The match is paused"


def test_a_dropped_seat_goes_to_a_bot_and_comes_back_even_after_a_crash(open_table, plain, in_step):
    table = open_table()
    guest = table.join(plain)
    table.start()
    table.asleep.add(guest)
    table.proxies[guest].cut()
    match = table.host.session.match
    table.until(lambda: match.log)
    assert match.seats[0].player != "human"
    again = table.join(plain)
    table.until(lambda: again.session and again.session.why_no_commands() is None, 2)
    assert (again.session.seats, match.seats[0].player) == ([0], "human")
    assert in_step(table, again)


def test_a_silent_guest_stalls_nobody(open_table, plain, in_step):
    table = open_table(players=("human", "human"))
    silent, other = table.join(plain), table.join(plain)
    table.start()
    table.proxies[silent].frozen = True
    began = table.host.session.match.tick
    table.run(12)
    assert other.session.confirmed.tick - began >= 355
    assert table.host.session.match.seats[silent.seat].player != "human"
    assert in_step(table, other)


def test_a_difference_is_mended_and_reported(open_table, plain, in_step):
    table = open_table()
    guest = table.join(plain)
    table.start()
    guest.session.confirmed.seats[0].statistics["shots"] = 9
    table.run(3)
    assert in_step(table, guest)
    for session in (guest.session, table.host.session):
        assert [problem.code for problem in session.problems] == ["out-of-step"]


def test_a_save_reaches_the_guests_and_a_late_watcher(open_table, plain, host_mod, in_step):
    table = open_table(host_mod({"buildings/hut.toml": 'name = "Hut"'}), ("human", "knight"))
    guest = table.join(plain, delay=0.1)
    table.start()
    table.run(2)
    table.host.session.offer(host_mod(TOUGH))
    table.run(1)
    watcher = table.join(plain, watch=True)
    table.until(lambda: watcher.session)
    assert in_step(table, guest, watcher)
    for each in (guest, watcher):
        assert each.session.match.entities.with_role(Role.SEALS)[0].definition.health == 77
    assert (watcher.session.seats, guest.session.mendings) == ([], 0)


def test_a_late_watcher_has_what_a_save_removed_but_the_match_kept(
    open_table, plain, host_mod, in_step, tmp_path
):
    table = open_table(host_mod({"buildings/hut.toml": 'name = "Hut"'}), ("knight", "knight"))
    table.start()
    (tmp_path / "gift" / "buildings" / "hut.toml").unlink()
    table.host.offer(host_mod({}))
    watcher = table.join(plain, watch=True)
    table.until(lambda: watcher.session)
    assert in_step(table, watcher)
    assert plays_back(watcher.session, plain)


def plays_back(session, local):
    recording = session.recorder.recording(session.confirmed)
    playback = Playback(recording, local, recording.end)
    return playback.match.state_hash() == session.confirmed.state_hash()


def test_a_guest_comes_back_to_a_building_that_a_save_has_resized(
    open_table, plain, host_mod, in_step
):
    table = open_table(host_mod({"buildings/hut.toml": 'name = "Hut"\nhealth = 7'}))
    guest = table.join(plain)
    table.until(lambda: guest.content)
    match = Match(table.host.content.catalog, table.host.lobby.setup)
    hut = match.spawn(
        "hut", 0, next(t for t in product(range(20), repeat=2) if match.fits("hut", t))
    )
    table.host.start(match)
    table.until(lambda: guest.session)
    table.proxies[guest].cut()
    table.host.offer(host_mod({"buildings/hut.toml": 'name = "Hut"\nsize = 2'}))
    table.run(2)
    assert (guest.status, guest.session.mendings) == ("joined", 0)
    assert guest.session.confirmed.entities.get(hut.id).definition.health == 7
    assert in_step(table, guest)
    assert plays_back(guest.session, plain)


def test_a_match_is_hosted_on_after_one_of_its_buildings_was_deleted(
    open_table, plain, host_mod, in_step, tmp_path
):
    first = open_table(host_mod({"buildings/hut.toml": 'name = "Hut"'}), ("knight", "knight"))
    recording = first.host.start().recorder.recording()
    (tmp_path / "gift" / "buildings" / "hut.toml").unlink()
    resumed = resume(Playback(recording, plain), host_mod({}))
    second = open_table(resumed.content, ("knight", "knight"))
    watcher = second.join(plain, watch=True)
    second.until(lambda: watcher.content)
    second.host.start(resumed.match, resumed.earlier)
    second.until(lambda: watcher.session)
    assert in_step(second, watcher)


def test_if_the_host_goes_a_guest_can_host_on_from_its_recording(open_table, plain, host_mod):
    table = open_table(host_mod(TOUGH), ("human", "knight"))
    guest = table.join(plain)
    table.start()
    table.run(3)
    table.proxies[guest].close()
    table.until(lambda: guest.status == "ended")
    assert str(guest.reason) == "The host is gone"
    recording = guest.session.recorder.recording()
    playback = Playback(recording, plain, recording.end)
    resumed = resume(playback, to_host_by(playback, plain))
    assert resumed.match.state_hash() == guest.session.confirmed.state_hash()
    second = open_table(resumed.content, ("human", "knight"))
    friend = second.join(plain)
    second.until(lambda: second.host.why_not_start(need_marks=False) is None)
    second.host.start(resumed.match, resumed.earlier)
    second.until(lambda: friend.session)
    assert friend.session.confirmed.tick >= recording.end


def test_the_end_is_never_shown_before_the_host_has_it_and_a_rematch_follows(
    open_table, plain, host_mod
):
    quick = 'extends = "duel"\ntriggers.end = { every = 2, seat = 0, effects.win = {} }'
    table = open_table(host_mod({"modes/quick.toml": quick}), mode="quick")
    guest = table.join(plain, delay=0.3)
    table.start()
    first = guest.session
    table.until(lambda: first.match.result)
    assert first.confirmed.result == table.host.session.match.result == first.match.result
    assert [type(event).__name__ for event in table.events[guest]].count("Finished") == 1
    table.start()
    assert (guest.session.game, guest.session.match.result) == (2, None)


def test_cursors_are_seen_both_ways(open_table, plain):
    table = open_table(players=("human", "human"), name="Host")
    guest = table.join(plain)
    table.start()
    table.host.session.point(0, (3, 4))
    guest.session.point(1, (5, 6))
    table.run(0.5)
    assert (guest.session.cursor(0), table.host.session.cursor(1)) == ((3, 4), (5, 6))


@pytest.mark.parametrize("ticks_a_frame", [1, 2, 3])
def test_a_match_stopped_after_its_last_round_ends_alike_for_a_guest(
    open_table, plain, ticks_a_frame
):
    table = open_table(wall_seconds=1, gun_seconds=1, battle_seconds=1)
    guest = table.join(plain)
    table.start()
    table.host.session.last_round, table.frame_seconds = 1, ticks_a_frame / 30
    table.until(lambda: guest.is_match_over, 30)
    assert guest.session.confirmed.state_hash() == table.host.session.match.state_hash()


def test_a_save_keeps_the_values_that_were_set_for_host_and_guest(
    open_table, plain, host_mod, in_step
):
    changed = (Override("buildings", "base:cannon", "health", 33),)
    table = open_table(with_overrides(host_mod({}), changed))
    guest = table.join(plain)
    table.start()
    table.host.offer(host_mod(TOUGH))
    table.run(1)
    buildings = guest.session.match.catalog.entries["buildings"]
    assert (buildings["base:cannon"].health, buildings["base:wall"].health) == (33, 77)
    assert in_step(table, guest)


def test_a_guest_who_has_closed_its_match_can_lose_its_link_and_play_the_next(open_table, plain):
    table = open_table()
    guest = table.join(plain)
    table.start()
    table.run(1)
    guest.session.close()
    table.run(3)
    table.proxies[guest].cut()
    table.run(3)
    table.start()
    assert (guest.status, guest.session.game) == ("joined", 2)
