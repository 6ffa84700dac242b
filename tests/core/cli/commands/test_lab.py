import csv
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cannonade_core.lab.reports.csv_log import CsvLog
from cannonade_core.lab.workers.dispatch import Workers

COUNTS = ["shots", "hits", "intercepted", "absorbed", "walls_lost", "guns_lost", "castles_lost"]

COUNTER = """
    from cannonade_core.api import Behaviour, hookimpl

    built = []

    class Counter(Behaviour):
        def on_attached(self, entity, match):
            built.append(entity.id)
            entity.health = min(entity.health, 10 * len(built))

    @hookimpl
    def cannonade_behaviours():
        return {"counter": Counter}
"""


def rows(file):
    return list(csv.DictReader(Path(file).read_text("utf-8").splitlines()))


def test_a_sweep_gives_a_result_a_value_and_a_line_a_battle(cannonade):
    ran = cannonade(
        "lab --scenario=heavy_vs_cannons --runs=2 --seed 5 --targets=castles,castles --speed=8"
        " --sweep=cannon22a.damage=10,120 --csv=out/all.csv --out=all.json --plot=all.svg"
        " --jobs 1 --format json"
    )
    assert (ran.status, ran.err) == (0, "")
    counts = [[r[key] for key in ("battles", "blue", "red", "draw")] for r in ran.json["results"]]
    assert counts == [[4, 4, 0, 0], [4, 0, 4, 0]]
    assert json.loads(Path("all.json").read_text("utf-8")) == ran.json
    lines = rows("out/all.csv")
    statistics = [f"{side}_{name}" for name in [*COUNTS, "buildings_lost"] for side in "br"]
    assert list(lines[0]) == ["cannon22a.damage", "seed", "swapped", "winner", "time", *statistics]
    assert [tuple(line.values())[:4] for line in lines[3:6]] == [
        ("10", "6", "true", "blue"),
        ("120", "5", "false", "red"),
        ("120", "5", "true", "red"),
    ]
    assert ran.json["game_seconds"] == pytest.approx(sum(float(r["time"]) for r in lines), abs=0.1)
    assert "cannon22a.damage" in Path("all.svg").read_text("utf-8")


def test_a_saved_scenario_runs_with_values_set_and_red_dormant(cannonade):
    Path("home/scenarios").mkdir(parents=True)
    Path("home/scenarios/my_test.toml").write_text('extends = "mirror_forts"\nname = "[red]=x"')
    ran = cannonade(
        "lab --scenario=my_test --set=cannon.reload=1.5;flak22.shoot_range=5;shield22.radius=3"
        " --targets=walls,guns --match=dormant --runs 2 --swap=false --limit 9 --jobs 1 --csv a.csv"
    )
    assert ran.status == 0
    assert ran.out.startswith("[red]=x: 2 seeds\n")
    assert ran.err == "warning: base:shield22 is not in this scenario\n"
    facts = {(r["swapped"], r["winner"], r["time"], r["r_shots"]) for r in rows("a.csv")}
    assert facts == {("false", "draw", "9.00", "0")}


def test_balance_finds_the_damage_at_which_the_heavy_wins_the_race(cannonade):
    line = "lab --scenario heavy_vs_cannons --targets castles --runs 1 --jobs 1 --balance"
    assert "crosses 50% at cannon22a.damage = 40" in cannonade(line, "cannon22a.damage=10:80").out
    assert "does not cross 50%" in cannonade(line, "cannon22a.damage=10:20").out


def test_ctrl_c_keeps_the_rows_so_far(cannonade, monkeypatch):
    add = CsvLog.add

    def add_and_interrupt(log, row):
        add(log, row)
        if row.battle.seed == 3:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(CsvLog, "add", add_and_interrupt)
    ran = cannonade("lab --scenario mirror_forts --runs 99999 --jobs 1 --csv a.csv --format json")
    assert (ran.status, ran.json["complete"]) == (130, False)
    assert len(rows("a.csv")) == ran.json["results"][0]["battles"] == 5


def test_ctrl_c_before_the_first_battle_replaces_no_file(cannonade, monkeypatch):
    monkeypatch.setattr(Workers, "is_done", lambda *_: signal.raise_signal(signal.SIGINT))
    for name in ("a.csv", "a.json"):
        Path(name).write_text("earlier")
    assert cannonade("lab --scenario mirror_forts --jobs 1 --csv a.csv --out a.json").status == 130
    assert Path("a.csv").read_text() == Path("a.json").read_text() == "earlier"


@pytest.mark.parametrize("option", ["--out", "--csv"])
def test_no_file_of_another_sort_is_replaced(cannonade, option):
    Path("a.toml").write_text('extends = "mirror_forts"')
    assert cannonade(f"lab --scenario a.toml {option} a.toml").status == 2
    assert Path("a.toml").read_text() == 'extends = "mirror_forts"'


def test_a_limit_on_the_size_of_files_keeps_the_battles_so_far(cannonade):
    resource = pytest.importorskip("resource")
    line = "lab --scenario mirror_forts --runs 9999 --jobs 1 --csv a.csv --format json"
    ran = subprocess.run(
        [sys.executable, "-B", "-m", "cannonade_core.cli", *line.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ran.returncode, ran.stderr) == (
        1,
        "error: a.csv can take no more battles: File too large\n",
    )
    assert len(rows("a.csv")) == json.loads(ran.stdout)["results"][0]["battles"] > 0


def test_there_is_no_verdict_if_battles_do_not_repeat(cannonade, make_mod):
    patch = {"patches/base/buildings/cannon22a.toml": "[behaviours.counter]"}
    make_mod("m", {"__init__.py": COUNTER, **patch})
    ran = cannonade("lab --scenario heavy_vs_cannons --runs 3 --jobs 1 --trust --format json")
    assert (ran.status, ran.json["repeats"], ran.json["results"][0]["share"]) == (1, False, None)
    assert [problem["code"] for problem in ran.json["problems"]] == ["not-repeatable"]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--scenario mirror_fort", 'did you mean "mirror_forts"?'),
        ("--sweep flak22.salvo_intervall=1,2", 'did you mean "salvo_interval"?'),
        ("--sweep flak22.salvo_interval=2,0", "must be more than 0"),
        ("--set castle.size=4", "the scenario does not fit"),
        ("--balance cannon.damage=80:10", "did you mean 10:80?"),
        ("--balance cannon.damage=1:9 --sweep cannon.reload=1,2", "cannot go with --sweep"),
        ("--targets gun", 'did you mean "guns"?'),
        ("--limit 0", "the time limit cannot be 0"),
        ("--plot a.png", "add --sweep or --balance"),
        ("--csv .", "not a plain file"),
        ("--csv a --out a", "named twice"),
    ],
)
def test_a_wrong_call_is_refused_before_any_battle(cannonade, options, advice):
    ran = cannonade(f"lab --scenario mirror_forts {options}")
    assert (ran.status, ran.out) == (2, "")
    assert advice in ran.err


def test_a_broken_scenario_is_an_error_in_content(cannonade):
    Path("a.toml").write_text('name = "A"\nwidht = 20')
    ran = cannonade("lab --scenario a.toml")
    assert ran.status == 1
    assert "a.toml:2:1: error[unknown-key]" in ran.err
