"""Pyglet's own players, on whichever driver it has: in tests usually the silent one."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from cannonade_arcade.audio.clip import Clip
from cannonade_arcade.audio.playhead import Playhead


@pytest.fixture
def channel(window):
    from cannonade_arcade.audio.device import SystemSpeaker

    silence = Clip(np.zeros((8000, 1), np.int16), 8000)
    channel = SystemSpeaker().open(Playhead(silence, looped=True), gain=0)
    yield channel
    channel.close()


@pytest.mark.parametrize("drift", [0.05, 5])
def test_a_sound_that_drifts_from_the_clock_is_neither_cut_nor_padded(channel, drift):
    corrections = [
        channel._audio_player.get_audio_time_diff(channel.time + drift) for _ in range(9)
    ]
    assert set(corrections) == {(0, False)}


def test_a_fault_in_a_refill_is_kept_for_the_mixer_and_spares_pyglets_thread(window, monkeypatch):
    from cannonade_arcade.audio.device import _Channel

    def unplugged():
        raise OSError("unplugged")

    player = SimpleNamespace(work=unplugged)
    monkeypatch.setattr(
        "pyglet.media.Player._create_audio_player",
        lambda self: vars(self).update(_audio_player=player),
    )
    channel = _Channel()
    channel._create_audio_player()
    player.work()
    channel._audio_player = None
    assert str(channel.fault) == "unplugged"


_DRIVERS_TRIED = """
import sys
import cannonade_arcade.cli.commands, cannonade_arcade.cli.launch as launch

def report(event, arguments):
    if event == "import" and arguments[0] == "pyglet.media.drivers":
        print(*sys.modules["pyglet"].options.audio, flush=True)
        __import__("os")._exit(0)

sys.addaudithook(report)
launch.Launch((), False).window(for_pictures={}).__enter__()
"""


@pytest.mark.parametrize(
    ("for_pictures", "drivers"), [(False, "directsound openal pulse silent"), (True, "silent")]
)
def test_the_drivers_are_chosen_before_pyglet_opens_one(display, for_pictures, drivers):
    command = [sys.executable, "-c", _DRIVERS_TRIED.format(for_pictures)]
    assert subprocess.check_output(command, text=True).strip() == drivers
