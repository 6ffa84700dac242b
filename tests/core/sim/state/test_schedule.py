from math import inf

from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.sim.state.schedule import Schedule

ALARMS = st.tuples(st.integers(0, 1), st.integers(0, 3), st.just(""))
STEPS = st.tuples(st.sampled_from(["set", "set", "clear", "take"]), ALARMS, st.integers(0, 5))


@settings(max_examples=50)
@given(st.lists(STEPS, max_size=30))
def test_it_goes_as_a_sorted_list_would_and_always_knows_its_next_tick(steps):
    schedule, listed = Schedule(), []
    for action, alarm, tick in steps:
        if action == "take" and listed:
            assert schedule.take() == listed.pop(0)[1]
        elif action != "take":
            listed = [item for item in listed if item[1] != alarm]
            if action == "set":
                listed = sorted([*listed, (tick, alarm)], key=lambda item: (item[0], item[1][0]))
                schedule.set(alarm, tick)
            else:
                schedule.clear(alarm)
        assert schedule.pending() == listed
        assert schedule.due == (listed[0][0] if listed else inf)


def test_an_alarm_that_keeps_being_moved_takes_no_more_room():
    schedule = Schedule()
    schedule.set((0, 1, ""), 1)
    for tick in range(2, 1000):
        schedule.set((0, 2, ""), tick)
    assert len(schedule._heap) < 100
    assert [schedule.take(), schedule.due, schedule.take()] == [(0, 1, ""), 999, (0, 2, "")]
