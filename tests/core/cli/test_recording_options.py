from pathlib import Path

import pytest

SIM = "sim --format json"


def test_a_recorded_match_replays_exactly_and_resumes_anywhere(cannonade):
    new = f"{SIM} --mode ai2 --seed 3 --set cannon.reload=1"
    straight = cannonade(f"{new} --until 50").json
    part = cannonade(f"{new} --until 35 --record a.cannonade").json
    replayed = cannonade(f"{SIM} --replay a.cannonade").json
    assert (replayed["exact"], replayed["state_hash"]) == (True, part["state_hash"])
    assert list(replayed["set"].values()) == [1]
    for at in ("", "--at 17.5"):
        resumed = cannonade(f"{SIM} --resume a.cannonade {at} --until 50 --record b.cannonade")
        assert resumed.json["state_hash"] == straight["state_hash"]
    assert "The earlier b.cannonade is kept as b.cannonade.1.bak" in resumed.err
    assert cannonade(f"{SIM} --replay b.cannonade").json["state_hash"] == straight["state_hash"]


def test_resuming_says_what_changed(cannonade, make_mod):
    cannonade(f"{SIM} --until 1 --record a.cannonade")
    make_mod("tough", {"patches/base/buildings/wall.toml": "health = 99"})
    ran = cannonade(f"{SIM} --resume a.cannonade --until 2")
    assert "Changed since it was recorded: mod tough loaded" in ran.err
    assert "-> 99" in ran.err


def test_a_recording_that_needs_python_is_named_and_left_alone(cannonade, make_mod):
    make_mod("coded", {"__init__.py": ""})
    cannonade(f"{SIM} --trust --until 1 --record a.cannonade")
    before = Path("a.cannonade").read_bytes()
    ran = cannonade(f"{SIM} --resume a.cannonade --record a.cannonade")
    assert (ran.status, Path("a.cannonade").read_bytes()) == (1, before)
    assert 'needs the Python of the mod "coded" 1.0.0' in ran.err


def test_a_cut_recording_says_so(cannonade):
    cannonade(f"{SIM} --until 30 --record a.cannonade")
    Path("a.cannonade").write_bytes(Path("a.cannonade").read_bytes()[:-200])
    ran = cannonade(f"{SIM} --replay a.cannonade")
    assert (ran.status, [p["code"] for p in ran.json["problems"]]) == (0, ["cut-recording"])


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--at 3", 2, "--at needs --resume"),
        ("--record notes.txt", 2, "notes.txt is already there"),
        ("--replay notes.txt", 1, "this is not a recording"),
        ("--replay missing", 1, "cannot be read"),
        ("--replay notes.txt --seed 0", 2, "--seed cannot go with --replay"),
        ("--resume notes.txt --mode ai2", 2, "--mode cannot go with --resume"),
    ],
)
def test_wrong_calls(cannonade, options, status, message):
    Path("notes.txt").write_text("mine")
    ran = cannonade(f"sim {options}")
    assert (ran.status, Path("notes.txt").read_text()) == (status, "mine")
    assert message in ran.err


def test_the_games_of_a_tournament_are_written(cannonade):
    ran = cannonade("tournament squire knight --games 1 --max-rounds 1 --jobs 1 --record out")
    assert "Wrote 1 recording in out" in ran.err
    assert cannonade(f"{SIM} --replay out/1_squire_knight_seed_1.cannonade").json["exact"]


def test_the_battles_of_the_lab_are_written_with_their_values(cannonade):
    scenario = "heavy_vs_cannons"
    options = "--runs 1 --swap false --limit 8 --sweep cannon.reload=1,3 --jobs 1 --record out"
    assert cannonade(f"lab --scenario {scenario} {options}").status == 0
    replays = [cannonade(f"{SIM} --replay", file).json for file in sorted(Path("out").iterdir())]
    assert [(r["exact"], *r["set"].values()) for r in replays] == [(True, 1), (True, 3)]
