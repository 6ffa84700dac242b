import pytest

from cannonade_core.api import Behaviour, Stream, Text, ticks


@pytest.mark.parametrize(
    ("seconds", "expected"), [(0, 0), (0.001, 1), (0.05, 2), (0.35, 11), (2.05, 62), (2, 60)]
)
def test_seconds_round_half_up_to_at_least_a_tick(seconds, expected):
    assert ticks(seconds) == expected


def test_a_stream_gives_the_same_values_on_every_python():
    stream = Stream(1, "test")
    assert [stream.integer(0, 99) for _ in range(4)] == [92, 35, 24, 47]
    assert stream.shuffled("abcde") == list("aebdc")


def test_one_streams_rolls_never_shift_anothers(workshop):
    quiet, busy = (workshop.lay_out(".").match for _ in range(2))
    busy.random("another mod").random()
    assert quiet.random("mine").random() == busy.random("mine").random()


def test_a_weight_of_nothing_is_never_drawn():
    stream = Stream(0, "")
    assert {stream.weighted("abc", [0, 1, 0]) for _ in range(50)} == {"b"}
    with pytest.raises(ValueError, match="weight"):
        stream.weighted("a", [0])


def test_wakes_in_one_tick_run_in_the_order_asked_and_a_new_alarm_replaces_the_old(workshop):
    woken = []

    class Sleeper(Behaviour):
        def on_wake(self, entity, match):
            woken.append((match.tick, entity.tile[0]))

    workshop.register(sleeper=Sleeper)
    workshop.write("buildings/bed.toml", 'name = "Bed"\n[behaviours.sleeper]')
    arena = workshop.lay_out("bbbb", {"b": "bed"})
    for x, tick in [(2, 5), (3, 2), (0, 5), (1, 0), (3, 5)]:
        arena[x, 0].behaviour(Sleeper).wake_at(arena[x, 0], arena.match, tick)
    arena.match.advance(10**9)
    assert woken == [(1, 1), (5, 2), (5, 0), (5, 3)]


def test_a_players_text_stays_text():
    assert str(Text("{name} wins", name="{oops}")) == "{oops} wins"
    assert str(Text("{a} {")) == "{a} {"
