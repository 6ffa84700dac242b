from pathlib import Path

import pytest

COMMANDS = ("sim", "lab --scenario mirror_forts", "tournament knight squire")


@pytest.mark.parametrize(
    ("command", "named", "files"),
    [
        *((command, "mods/m/mod.toml", {}) for command in COMMANDS),
        ("sim", "m.tar.gz", {}),
        ("sim", "empty", {}),
        ("sim", "mods/m", {"__init__.py": ""}),
        ("sim", "mods/m", {"patches/base/buildings/cannon.toml": "helth = 1"}),
    ],
)
def test_nothing_is_played_unless_a_named_mod_is_in_play_whole(
    cannonade, make_mod, command, named, files
):
    make_mod("m", files)
    Path("m.tar.gz").write_bytes(b"\x1f\x8b")
    Path("empty").mkdir()
    ran = cannonade(f"{command} --mods {named} --format json")
    assert (ran.status, ran.out) == (1, "")
    assert "nothing was played" in ran.err


def test_a_result_names_its_mods_and_the_problems_of_loading_them(cannonade, make_mod):
    make_mod("data")
    make_mod("code", {"__init__.py": ""})
    result = cannonade("sim --until 0 --format json").json
    assert {"id": "data", "version": "1.0.0", "settings": {}} in result["mods"]
    assert "code" not in [mod["id"] for mod in result["mods"]]
    assert [problem["code"] for problem in result["problems"]] == ["untrusted"]
    assert "data 1.0.0. Not in play: code (untrusted)." in cannonade("sim --until 0").out
