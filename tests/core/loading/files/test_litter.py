"""Files that other programs left, and files that were damaged on their way."""

import sys

import pytest

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses these names")


@pytest.mark.parametrize(
    ("path", "code", "words"),
    [
        ("m/sounds/zap.wav", "placeholder", "Git LFS"),
        ("m/buildings/x.toml", "placeholder", "Git LFS"),
        ("gun.zip", "placeholder", "Git LFS"),
        ("m/buildings/.x.toml.icloud", "placeholder", "cloud"),
        ("gun/.mod.toml.icloud", "placeholder", "cloud"),
        ("gun.zip.nextcloud", "placeholder", "cloud"),
        ("gun\\mod.toml", "backslash-name", "unpacked"),
        ("m/buildings\\x.toml", "backslash-name", "unpacked"),
    ],
)
def test_the_cause_of_a_damaged_file_is_named(mods, path, code, words):
    mods.add("m")
    mods.write(path, POINTER)
    assert mods.problem().code == code
    assert words in mods.content.problems[0].message


def test_what_a_desktop_leaves_is_passed_over(mods):
    mods.add("m")
    for name in ("Icon\r", "$RECYCLE.BIN/x", "x.toml - Shortcut.lnk", "@eaDir/x.toml/s"):
        for folder in (".", "m", "m/buildings"):
            mods.write(f"{folder}/{name}", "")
    mods.clean()
