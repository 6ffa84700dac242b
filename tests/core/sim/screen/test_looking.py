"""A match has the same hash drawn and undrawn, whatever a mod does in any of its methods."""

import asyncio
import inspect
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cannonade_core.api import (
    Activity,
    Arc,
    Command,
    Control,
    Firepower,
    Hand,
    Match,
    Notice,
    Placement,
    ProjectileKind,
    Recipe,
    RuleSet,
    Strategy,
    Text,
    Weapon,
)


def cancel(match):
    raise asyncio.CancelledError


def gun(match):
    return match.entities.at((0, 0))


def gun_state(match):
    return gun(match).behaviour(Weapon).state(gun(match))


FAULTS = {
    "raises": lambda match: 1 / 0,
    "is cancelled": cancel,
    "writes state": lambda match: setattr(gun_state(match), "ready_at", match.tick + 50),
    "appends to state": lambda match: gun_state(match).notes.append(1),
    "appends to the rules' state": lambda match: match.rules.state(match).notes.append(1),
    "rolls dice": lambda match: match.random("test").random(),
    "damages": lambda match: match.damage(match.entities.at((4, 0)), 1),
    "removes": lambda match: match.remove(match.entities.at((4, 0))),
    "spawns": lambda match: match.spawn("wall", 0, (9, 9)),
    "assigns": lambda match: setattr(gun(match), "hits", gun(match).hits + 1),
    "scars": lambda match: match.board.scar((8, 8), 1),
    "sets a layer": lambda match: match.board.set_layer("test", match.board.scars),
    "deals": lambda match: setattr(match.seats[0], "hand", Hand("building", "base:wall")),
    "counts": lambda match: match.seats[0].statistics.update(seen=match.tick),
    "clears shots": lambda match: match.shots.clear(),
    "sets an alarm": lambda match: match.rules.wake_at(match, match.tick + 1, "more"),
    "emits": lambda match: match.emit(Notice(Text("!"))),
    "finishes": lambda match: match.finish([0]),
    "poisons the cache": lambda match: match.cached("power", lambda: [1]).append(1),
}
_NOT_FOR_MODS = {"state", "wake_at", "random", "check"}
METHODS = [
    (base, name)
    for base in (Weapon, RuleSet, Recipe, ProjectileKind, Strategy)
    for name, method in inspect.getmembers(base, inspect.isfunction)
    if method.__module__.startswith("cannonade_core.sim.mechanics")
    and name[0] != "_"
    and name not in _NOT_FOR_MODS
]


class Gun(Weapon):
    hears = (Notice,)

    class State(Weapon.State):
        notes: list[int] = []

    def firepower(self):
        return Firepower(1, 1, 0, 20)

    def on_attached(self, entity, match):
        self.wake_at(entity, match, 10)

    def fire(self, entity, match, tile):
        match.launch("test:dart", entity, tile, len(match.cached("power", lambda: [1])), Arc(12))

    def controls(self, entity, match):
        yield Control("g", "test/shout", Text("Shout"))

    def perform(self, entity, match, command):
        match.emit(Notice(Text("Ho")))


class Rules(RuleSet):
    hears = (Notice,)

    class State(RuleSet.State):
        notes: list[int] = []

    def start(self, match):
        match.begin_phase("battle", Activity.BATTLE, 1, None)

    def judge(self, command, match):
        return None if self.gun_for(command.seat, match, command.tile) else Text("No gun")

    def perform(self, command, match):
        match.count(0, "ground", int((match.ground() == 0).sum()))
        match.fusion(Placement("wall", 0, (7, 7)))
        match.fire(gun(match), command.tile)


class Nothing(Recipe):
    def fusion(self, product, match, placed):
        return None


class Gunner(Strategy):
    def act(self, seat, match):
        match.command(Command(seat, "fire", (4, 0)))
        match.command(Command(seat, "test/shout"))
        return 9


class Plan:
    """Which method has which fault, in which match."""

    method = fault = match = None
    calls = 0


def planted(cls, plan):
    def wrap(base, name):
        def method(self, *arguments):
            if plan.method == (base, name) and plan.match is not None and not plan.calls:
                plan.calls += 1
                try:
                    FAULTS[plan.fault](plan.match)
                finally:
                    plan.calls -= 1
            return getattr(cls, name)(self, *arguments)

        return method

    methods = {name: wrap(base, name) for base, name in METHODS if issubclass(cls, base)}
    return type(cls.__name__, (cls,), {"__module__": __name__, **methods})


def draw(match):
    command = Command(0, "fire", (4, 0))
    match.marks(0), match.hud(0), match.controls(0), match.tools(), match.ground()
    match.preview(command), match.judge(command), match.judge(Command(0, "test/shout"))
    match.fusion(Placement("wall", 0, (7, 7))), match.bot_cursor(0), match.take_events()
    match.can_fire(gun(match), (4, 0)), match.copy()
    for name in ("sealing", "free_tiles", "reach", "allowance"):
        match.look(name, lambda name=name: getattr(match.rules, name)(0, match), None)


@pytest.fixture
def play(workshop):
    plan = Plan()
    classes = {
        "gun": Gun,
        "rules": Rules,
        "nothing": Nothing,
        "dart": ProjectileKind,
        "gunner": Gunner,
    }
    workshop.register(**{name: planted(cls, plan) for name, cls in classes.items()})
    workshop.write("buildings/gun.toml", 'name = "Gun"\n[behaviours.gun]\n[recipes.nothing]')
    workshop.write("projectiles/dart.toml", 'name = "Dart"\nflight.kind = "dart"')
    workshop.write("modes/m.toml", 'name = "M"\nrules.kind = "rules"\n[seats.a]\n[seats.b]')
    begun = workshop.lay_out("g . . . %", {"g": "test:gun"}, mode="m", players=["gunner"]).match

    def play(method, fault, frames, *, drawn):
        plan.method, plan.fault, plan.match = method, fault, None
        plan.match = match = Match(begun.catalog, replace(begun.setup))
        for ticks in frames:
            if drawn:
                draw(match)
            match.advance(ticks)
        return match

    return play


def outcome(match):
    return match.state_hash(), match.held, match.log


def test_no_fault_in_any_method_makes_drawing_matter(play):
    sound = play(None, None, [14, 14], drawn=True)
    assert (sound.problems, sound.entities.at((4, 0)).hits) == ([], 2)
    for method in METHODS:
        for fault in FAULTS if method[1] in ("show", "judge", "ground") else ["raises"]:
            drawn, undrawn = (play(method, fault, [14, 14], drawn=d) for d in (True, False))
            assert outcome(drawn) == outcome(undrawn), (method, fault)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(METHODS),
    st.sampled_from(list(FAULTS)),
    st.lists(st.integers(0, 15), min_size=2, max_size=4),
)
def test_a_match_has_the_same_hash_drawn_and_undrawn(play, method, fault, frames):
    drawn, undrawn = (play(method, fault, frames, drawn=d) for d in (True, False))
    assert outcome(drawn) == outcome(undrawn)


@pytest.mark.parametrize("fault", ["writes state", "rolls dice", "damages", "assigns"])
def test_a_change_made_in_show_is_reported(play, fault):
    (problem,) = play((Weapon, "show"), fault, [1], drawn=True).problems
    assert "must not change the match" in problem.message
    assert problem.file == __file__


def test_a_look_sees_the_state_as_it_is_whatever_an_earlier_look_did_to_its_copy(play):
    match = play(None, None, [], drawn=False)

    def notes():
        return match.look("notes", lambda: gun_state(match).notes, None)

    notes().append("only in the copy")
    assert notes() == []
    gun_state(match).notes.append(1)
    assert notes() == [1]
