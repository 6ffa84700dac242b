import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LAYOUTS = {
    "fr": {"move": "Z Q S D", "undo": "w"},
    "de": {"move": "W A S D", "undo": "y"},
    "ru": {"move": "Ц Ф Ы В", "undo": "z"},  # noqa: RUF001
}


@pytest.mark.window
@pytest.mark.skipif(sys.platform != "linux", reason="needs an X server")
def test_under_any_layout_keys_go_by_position_and_show_their_legends():
    if not all(map(shutil.which, ["xvfb-run", "xdotool", "setxkbmap"])):
        pytest.skip("xvfb-run, xdotool or setxkbmap is not installed")
    server = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24 -nolisten tcp"]
    script = Path(__file__).with_name("play_with_layouts.py")
    done = subprocess.run(
        [*server, sys.executable, script, *LAYOUTS], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    for expected, line in zip(LAYOUTS.values(), done.stdout.splitlines(), strict=True):
        played = json.loads(line)
        assert played["moved"] == [-1, 2]
        assert played["commands"] == [[0, "turn"], [1, "turn"]]
        assert played["last_press"] == "slash"
        assert expected["move"] in played["words"]
        assert played["undo"] == [expected["undo"]]
        assert played["problems"] == []


def test_a_key_that_was_stored_by_its_character_is_found_by_its_legend(window):
    from cannonade_arcade.input.keyboard import Keyboard

    keyboard = Keyboard(lambda: {2: "&", 16: "a", 17: "z", 30: "q", 40: "ù", 50: ",", 12: "ß"})
    keyboard.refresh()
    stored = ["z", "a", "q", "comma", "ampersand", "tab", "g"]
    assert list(map(keyboard.position_of, stored)) == ["w", "q", "a", "m", "1", "tab", "g"]
    assert list(map(keyboard.caption, ["w", "1", "apostrophe", "minus"])) == ["Z", "1", "Ù", "ß"]
    if sys.platform == "linux":
        assert keyboard.position_of("user_key(30)") == "apostrophe"


def test_the_table_of_mac_keys_agrees_with_pyglets_constants(window):
    import re

    import pyglet

    from cannonade_arcade.input.keyboard import US_LAYOUT
    from cannonade_arcade.input.keyboard_layout import _MAC_KEYS

    source = (Path(pyglet.__file__).parent / "libs/darwin/quartzkey.py").read_text("utf-8")
    codes = {key: int(code, 16) for key, code in re.findall(r"QZ_(\w) = (0x\w+)", source)}
    assert len(codes) == 36
    assert {key: _MAC_KEYS.index(key) for key in codes} == codes
    assert sorted(_MAC_KEYS.replace(" ", "")) == sorted(US_LAYOUT.values())
