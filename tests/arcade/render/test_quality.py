import pytest

from cannonade_arcade.render.quality import AutoQuality


def presets_used(milliseconds, frames=3000, auto_quality=None):
    auto_quality, used = auto_quality or AutoQuality(), []
    for _ in range(frames):
        if auto_quality.preset.name not in used[-1:]:
            used.append(auto_quality.preset.name)
        if auto_quality.wants_timing():
            auto_quality.record(milliseconds[auto_quality.preset.name] / 1000)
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
    auto_quality = AutoQuality()
    presets_used({"low": 1, "medium": 2, "high": 4}, auto_quality=auto_quality)
    assert presets_used({"low": 5, "medium": 12, "high": 40}, 600, auto_quality) == [
        "high",
        "medium",
    ]


def test_one_slow_frame_changes_nothing():
    auto_quality = AutoQuality()
    presets_used({"low": 1, "medium": 2, "high": 4}, auto_quality=auto_quality)
    auto_quality.record(2.0)
    assert presets_used({"high": 4}, auto_quality=auto_quality) == ["high"]
