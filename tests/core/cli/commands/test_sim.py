import json

import pytest

from cannonade_core.cli import main


@pytest.fixture
def sim(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words):
        with pytest.raises(SystemExit) as stop:
            main(["sim", *words.split()])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("mode", ["versus", "arsenal", "single", "ai4", "teams"])
def test_bots_finish_each_mode(sim, mode):
    status, out, _ = sim(f"--mode {mode} --seed 1 --players knight --format json")
    report = json.loads(out)
    assert (status, report["finished"], report["problems"]) == (0, True, [])
    assert 1 <= report["rounds"] <= 30


def test_a_knight_takes_the_persons_seat_and_max_rounds_stops_it(sim):
    report = json.loads(
        sim("--max-rounds=1 --walls 5 --guns=1 --battle 1 --ready 0 --format json")[1]
    )
    assert (report["mode"], report["seats"][0]["player"]) == ("base:duel", "base:knight")
    assert (report["finished"], report["winners"], report["rounds"]) == (False, [], 1)
    assert 7 * 30 <= report["ticks"] < 9 * 30


def test_a_mode_without_a_clock_is_stopped_too(sim):
    assert sim("--mode practice --players dormant --max-rounds 1")[1].startswith("Undecided")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("--mode vesus", "versus"),
        ("--players knigt,knight", "knight"),
        ("--players knight,knight,knight", "seats 2"),
        ("--size 15", "16 to 512"),
        ("--walls -1", "--walls"),
        ("--walls nan", "--walls"),
        ("--wals 3", "did you mean --walls?"),
        ("--until nan", "--until takes seconds"),
        ("--set cannon.relaod=1", 'did you mean "reload"?'),
        ("--mode ai2 --set modes.ai2.depth=40 --size 30", "would have no effect"),
        ("ai2", "unexpected argument"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_what_is_right(sim, words, advice):
    status, out, err = sim(words)
    assert (status, out) == (2, "")
    assert advice in err


def test_a_rule_set_declares_options_of_its_own_and_its_fault_exits_with_1(sim, tmp_path):
    mod = tmp_path / "odd"
    (mod / "modes").mkdir(parents=True)
    (mod / "mod.toml").write_text('id = "odd"\nversion = "1"')
    (mod / "modes/odd.toml").write_text(
        'name = "Odd"\nrules.kind = "odd"\nseats.a = {}\nseats.b = {}'
    )
    (mod / "__init__.py").write_text(
        "from cannonade_core.api import RuleSet, hookimpl\n"
        "class Odd(RuleSet):\n"
        "    options = {'lucky-seat': 'lucky'}\n"
        "    lucky: int = 0\n"
        "    def start(self, match): match.finish([self.lucky])\n"
        "@hookimpl\n"
        "def cannonade_rulesets(): return {'odd': Odd}\n"
    )
    assert sim("--mods odd --trust --mode odd --lucky-seat=1")[1].startswith("B won")
    status, _, err = sim("--mods odd --trust --mode odd --lucky-seat 5")
    assert status == 1
    assert "__init__.py:5:" in err


@pytest.mark.parametrize(("option", "hint"), [("rounds", "options: --"), ("gusn", "mean --guns?")])
def test_only_a_misspelt_option_gets_a_suggestion(cannonade, option, hint):
    assert hint in cannonade(f"sim --mode versus --{option} 3").err


def test_a_round_is_played_out_however_long_its_clocks_are(sim):
    report = json.loads(
        sim("--mode ai2 --walls 3600 --players dormant,dormant --max-rounds 1 --format json")[1]
    )
    assert report["ticks"] > 3600 * 30


def test_set_changes_a_value_and_until_stops_after_the_events_so_far(sim):
    out = sim(
        "--mode versus --set modes.versus.rules.ready_seconds=0.5 --until 2 --events --format json"
    )[1]
    *events, report = map(json.loads, out.splitlines())
    assert [event["tick"] for event in events if event["event"] == "PhaseBegan"] == [0, 15]
    assert (report["ticks"], report["set"]) == (60, {"modes.versus.rules.ready_seconds": 0.5})


def test_the_result_has_the_modes_counters_and_why_it_ended(cannonade, make_mod):
    mode = """
        extends = "duel"
        counters.gold.name = "Gold"
        [triggers.find]
        seat = "red"
        every = 1
        effects = { count = { name = "gold", amount = 7 }, win.reason = "Rich at last" }
    """
    make_mod("m", {"modes/rush.toml": mode})
    lines = cannonade("sim --mode rush").out.splitlines()
    assert (lines[1], lines[4].split()) == ("Rich at last", ["Gold", "0", "7"])
    seats = cannonade("sim --mode rush --format json").json["seats"]
    assert [seat["counters"] for seat in seats] == [{"gold": 0}, {"gold": 7}]
