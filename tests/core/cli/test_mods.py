import shutil
from pathlib import Path

import pytest


def states(ran):
    return {mod["id"]: mod["state"] for mod in ran.json["mods"]}


def test_a_choice_lasts(cannonade, make_mod):
    make_mod("m", manifest="enabled_by_default = false")
    assert cannonade("mods enable m").status == 0
    assert states(cannonade("mods --format json"))["m"] == "loaded"
    assert states(cannonade("mods disable m --format json"))["m"] == "disabled"


def test_code_runs_once_trusted_and_until_distrusted(cannonade, make_mod):
    make_mod("m", {"__init__.py": ""})
    ran = cannonade("mods --format json")
    assert states(ran)["m"] == "untrusted"
    assert "cannonade mods trust m" in ran.err
    assert states(cannonade("mods trust m --format json"))["m"] == "loaded"
    assert states(cannonade("mods distrust m --format json"))["m"] == "untrusted"


def test_enabling_a_mod_says_what_it_still_lacks(cannonade, make_mod):
    make_mod("m", manifest='enabled_by_default = false\nrequires = ["fire"]')
    ran = cannonade("mods enable m")
    assert ran.status == 1
    assert "fire" in ran.err


def test_the_base_game_cannot_be_disabled(cannonade):
    ran = cannonade("mods disable weapons")
    assert ran.status == 1
    assert "base game" in ran.err


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("mods disable mortar mortr", 'did you mean "mortar"?'),
        ("mods distrust classic", "mods disable classic"),
        ("mods trust", "cannonade mods trust ID"),
        ("mods install gone.zip", "no file gone.zip"),
        ("mods install mods/mortar", "cannonade pack"),
    ],
)
def test_a_wrong_call_changes_nothing(cannonade, make_mod, line, advice):
    make_mod("mortar")
    ran = cannonade(line)
    assert ran.status == 2
    assert advice in ran.err
    assert not Path("home").exists()


def test_a_packed_mod_installs_untrusted(cannonade, make_mod):
    cannonade("pack --trust", make_mod("m", {"__init__.py": ""}))
    shutil.rmtree("mods")
    ran = cannonade("mods install m-1.0.0.zip")
    assert ran.status == 0
    assert "Installed m 1.0.0" in ran.out
    assert "cannonade mods trust m" in ran.err


def test_what_is_no_zip_is_refused(cannonade):
    Path("m.zip").write_text("<html>Not found</html>")
    ran = cannonade("mods install m.zip")
    assert ran.status == 1
    assert "m.zip" in ran.err
