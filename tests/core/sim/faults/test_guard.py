"""A mod's code fails, and the match goes on."""

import pytest

from cannonade_core.api import Command, Match, Setup
from cannonade_core.sim.supervisor import Supervisor

CODE = """
import asyncio, sys
from cannonade_conquest import Conquest
from cannonade_core.api import *

def trouble(match):
    {trouble}

class Ticker(Behaviour):
    hears = (Notice,)

    class State(Behaviour.State):
        count: int = 0

    def on_attached(self, entity, match):
        self.wake_at(entity, match, match.after(1))

    def on_wake(self, entity, match):
        {behaviour}
        self.state(entity).count += 1
        self.wake_at(entity, match, match.after(1))

    def on_event(self, entity, match, event):
        match.emit(event)

    def show(self, entity, match):
        {show}
        return ()

class Rules(Conquest):
    def on_check(self, match):
        match.count(0, "checks")
        {rules}
        super().on_check(match)

    def start(self, match):
        {start}
        super().start(match)

    def hud(self, seat, match):
        {hud}
        return super().hud(seat, match)

class Bot(Strategy):
    def act(self, seat, match):
        {bot}
        match.command(Command(seat, "turn"))
        return 30

@hookimpl
def cannonade_event(match, event):
    {hook}

@hookimpl
def cannonade_behaviours():
    return dict(ticker=Ticker)

@hookimpl
def cannonade_rulesets():
    return dict(rules=Rules)

@hookimpl
def cannonade_strategies():
    return dict(bot=Bot)
"""
PLACES = ("behaviour", "show", "rules", "start", "hud", "bot", "hook")
TROUBLE_LINE = 6


@pytest.fixture
def save(workshop):
    """Saves the mod with trouble in one place, or in none, and gives the catalog."""
    workshop.write("mod.toml", 'id = "test"\nversion = "1"\nrequires = ["conquest"]')
    workshop.write("buildings/clock.toml", 'name = "Clock"\n[behaviours.ticker]\n[behaviours.wall]')
    workshop.write(
        "modes/game.toml", 'extends = "versus"\nrules = { kind = "rules", wall_seconds = 20 }'
    )

    def save(place=None, trouble="1 / 0"):
        calls = {name: "trouble(match)" if name == place else "pass" for name in PLACES}
        workshop.write("__init__.py", CODE.format(trouble=trouble, **calls))
        return workshop.load()

    return save


def begin(catalog):
    match = Match(catalog, Setup("game", players=("human", "test:bot")))
    match.guard.watchdog.seconds = 0.3
    match.spawn("clock", 0, (0, 17))
    return Supervisor(match)


def count(live):
    clock = live.match.entities.at((0, 17))
    return clock.definition.behaviours["ticker"].state(clock).count


def run(live, seconds):
    for _ in range(seconds):
        live.advance(30)


@pytest.mark.parametrize(
    ("trouble", "code"),
    [
        ("1 / 0", "mod-fault"),
        ("sys.exit()", "mod-exit"),
        ("raise asyncio.CancelledError", "mod-fault"),
    ],
)
@pytest.mark.parametrize("place", ["behaviour", "bot", "hook"])
def test_a_fault_is_reported_once_at_its_line_and_the_match_goes_on(save, place, trouble, code):
    live = begin(save(place, trouble))
    run(live, 10)
    (problem,) = live.match.problems
    assert (problem.code, problem.mod, problem.line, problem.column) == (
        code,
        "test",
        TROUBLE_LINE,
        5,
    )
    assert problem.file.endswith("__init__.py")
    assert (problem.excerpt.strip(), live.match.tick) == (trouble, 300)


@pytest.mark.parametrize("place", ["behaviour", "bot"])
def test_the_next_good_save_turns_it_on_again(save, place):
    live = begin(save(place))
    run(live, 5)
    done = count(live) if place == "behaviour" else len(live.match.log)
    live.swap(save())
    run(live, 5)
    assert (done, live.match.problems) == (0, [])
    assert min(count(live), len(live.match.log)) >= 5


def test_a_misspelt_name_gets_a_suggestion(save):
    live = begin(save("behaviour", "match.entitys"))
    run(live, 1)
    assert live.match.problems[0].hint == 'did you mean "entities"?'


@pytest.mark.parametrize("place", ["show", "hud"])
def test_a_fault_in_drawing_leaves_the_outcome_alone(save, place):
    drawn, unseen = begin(save(place)), begin(save(place))
    for _ in range(3):
        drawn.match.marks(0), drawn.match.hud(0)
        run(drawn, 1), run(unseen, 1)
    assert len(drawn.match.problems) == 1
    assert drawn.match.state_hash() == unseen.match.state_hash()


@pytest.mark.parametrize(
    ("trouble", "code"),
    [
        ("1 / 0", "mod-fault"),
        ("while True: pass", "endless-loop"),
    ],
)
def test_a_rule_sets_fault_goes_back_and_holds_until_a_good_save(save, trouble, code):
    live = begin(save("rules", trouble))
    run(live, 40)
    match = live.match
    assert [(p.code, p.line) for p in match.problems] == [(code, TROUBLE_LINE)]
    assert (match.held, match.tick, match.seats[0].statistics) == (True, 30 * 30, {})
    assert str(live.command(Command(0, "turn"))) == "The match is held"
    live.swap(save())
    run(live, 5)
    assert (live.match.held, live.match.tick) == (False, 35 * 30)
    assert live.match.seats[0].statistics == {"checks": 1}


@pytest.mark.parametrize(
    "trouble",
    [
        "while True:\n        try: sum(range(99))\n        except Exception: pass",
        "while True:\n        try:\n            while True: pass\n        except: pass",
        "match.emit(Notice(Text('echo')))",
    ],
    ids=["a loop that catches errors", "a bare except", "events that cause themselves"],
)
def test_an_endless_behaviour_is_stopped(save, trouble):
    live = begin(save("behaviour", trouble))
    run(live, 3)
    assert ([p.code for p in live.match.problems], live.match.held) == (["endless-loop"], True)
    live.swap(save())
    run(live, 3)
    assert count(live) == 3


def test_an_endless_loop_in_drawing_is_stopped_once(save):
    live = begin(save("show", "while True: pass"))
    for _ in range(50):
        live.match.marks(0)
        live.advance(1)
    assert ([p.code for p in live.match.problems], live.match.held) == (["endless-loop"], False)


def test_a_match_that_failed_to_start_is_set_up_anew_by_a_good_save(save):
    live = Supervisor(Match(save("start"), Setup("game")))
    run(live, 1)
    assert (live.match.held, live.match.problems[0].line) == (True, TROUBLE_LINE)
    assert live.match.hud(0).title is not None
    live.swap(save())
    run(live, 3)
    assert (live.match.phase.name, live.match.problems) == ("walls", [])


def test_an_endless_loop_met_while_swapping_is_stopped(workshop, save):
    live = begin(save())
    workshop.write("buildings/hut.toml", 'name = "Hut"\n[recipes.endless]')
    endless = CODE.format(trouble="pass", **dict.fromkeys(PLACES, "pass")) + (
        "class Endless(Recipe):\n"
        "    def fusion(self, product, match, placed): return None\n"
        "    def ingredients(self):\n"
        "        while True: pass\n"
        "@hookimpl\n"
        "def cannonade_recipes(): return dict(endless=Endless)\n"
    )
    workshop.write("__init__.py", endless)
    live.swap(workshop.load())
    assert ([p.code for p in live.match.problems], live.match.held) == (["endless-loop"], True)
    workshop.write("__init__.py", endless.replace("while True: pass", "return ()"))
    live.swap(workshop.load())
    run(live, 2)
    assert (live.match.problems, count(live)) == ([], 2)
