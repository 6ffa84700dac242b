import pytest

from cannonade_arcade.render.quality import Governor


def presets_used(milliseconds, frames=3000, governor=None):
    governor, used = governor or Governor(), []
    for _ in range(frames):
        if governor.preset.name not in used[-1:]:
            used.append(governor.preset.name)
        if governor.wants_timing():
            governor.record(milliseconds[governor.preset.name] / 1000)
    return used


@pytest.mark.parametrize(
    ("low", "medium", "high", "used"),
    [
        (1, 2, 4, ["low", "medium", "high"]),
        (25, 200, 400, ["low"]),
        (3, 12, 30, ["low", "medium"]),
        (2, 5, 30, ["low", "medium", "high", "medium"]),
        (4, 40, 90, ["low", "medium", "low"]),
    ],
)
def test_it_settles_on_the_best_preset_that_is_quick_enough(low, medium, high, used):
    assert presets_used({"low": low, "medium": medium, "high": high}) == used


def test_it_steps_down_when_frames_grow_slow_later():
    governor = Governor()
    presets_used({"low": 1, "medium": 2, "high": 4}, governor=governor)
    assert presets_used({"low": 5, "medium": 12, "high": 40}, 600, governor) == ["high", "medium"]


def test_one_slow_frame_changes_nothing():
    governor = Governor()
    presets_used({"low": 1, "medium": 2, "high": 4}, governor=governor)
    governor.record(2.0)
    assert presets_used({"high": 4}, governor=governor) == ["high"]
