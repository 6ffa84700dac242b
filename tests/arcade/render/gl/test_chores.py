from cannonade_arcade.render.gl.chores import GROUND, HUD, NEIGHBOUR, TOUCH_UP, Chores

ALL = (NEIGHBOUR, GROUND, HUD, TOUCH_UP)


def turns(costs):
    chores, frames = Chores(), []
    for cost in costs:
        chores.begin_frame(cost)
        frames.append([chore for chore in ALL if chores.take(chore)])
    return frames


def test_no_chore_waits_longer_than_its_patience_however_busy_the_frames():
    frames = turns([100] * 30)
    for chore in ALL:
        done = [number for number, frame in enumerate(frames) if chore in frame]
        assert done == list(range(chore.patience, 30, chore.patience + 1))


def test_chores_take_turns_and_two_long_ones_share_no_frame():
    frames = turns([0] * 30)
    assert not any(GROUND in frame and HUD in frame for frame in frames)
    assert all(sum(chore in frame for frame in frames) >= 10 for chore in ALL)


def test_nothing_is_put_off_in_a_frame_without_a_cost():
    assert turns([100, None]) == [[], list(ALL)]
