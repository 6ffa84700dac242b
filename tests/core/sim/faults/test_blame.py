"""The slips that authors make are blamed on their own code, at a line, with the fix."""

import pytest

from cannonade_core.api import (
    Arc,
    Badge,
    Behaviour,
    Burst,
    Fusion,
    Notice,
    Placement,
    ProjectileKind,
    Recipe,
    RuleSet,
    Spawned,
    Strategy,
    Text,
)
from cannonade_core.sim.faults.blame import fault_problem

HUT = 'name = "Hut"\n[behaviours.slip]'


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("hears = (Spawned)", "hears = (Spawned,)"),
        ("hears = [Spawned]", "must be a tuple"),
        ("roles = 'defends'", 'roles = ("defends",)'),
        ("def on_tick(self, entity, match): pass", "wake_at"),
        ("def on_wake(self, entity): pass", "def on_wake(self, entity, match)"),
        ("def soak(entity, match, damage): pass", "def soak(self, entity, match, damage)"),
        ("damage = 3", "`damage = 3` needs a type"),
    ],
)
def test_a_class_is_refused_as_it_is_imported(body, advice):
    names = {"Behaviour": Behaviour, "Spawned": Spawned, "__name__": "m"}
    with pytest.raises((TypeError, RuntimeError)) as raised:
        exec(f"class Broken(Behaviour):\n    {body}", names)
    assert advice in fault_problem(raised.value, "importing").message


def test_a_wrong_call_is_explained(workshop):
    arena = workshop.lay_out("#")
    match, wall = arena.match, arena["#"]
    slips = {
        "State class": lambda: setattr(Behaviour(), "count", 1),
        "match.entities.get(id)": lambda: match.damage(wall.id, 1),
        "test for None": lambda: match.damage(match.entities.at((9, 9)), 1),
        "entity.owner": lambda: match.damage(wall, 1, attacker=wall),
        "its number": lambda: match.spawn("wall", match.seats[0], (3, 3)),
        "(x, z)": lambda: match.spawn("wall", 0, wall.position(0)),
        "ticks()": lambda: match.launch("shell", wall, (3, 3), 1, Arc(1.5)),
        "Arc(ticks(1))": lambda: match.launch("shell", wall, (3, 3), 1, 30),
        "show()": lambda: match.emit(Badge(wall.id, Text("!"))),
    }
    before = match.state_hash()
    for advice, slip in slips.items():
        with pytest.raises((TypeError, ValueError, AttributeError)) as raised:
            slip()
        problem = fault_problem(raised.value, "it")
        assert advice in f"{problem.message} {problem.hint}"
    assert match.state_hash() == before


def test_a_wrong_answer_points_at_the_class_that_gave_it(workshop):
    class Slip(Behaviour):
        def show(self, entity, match):
            return Badge(entity.id, Text("!"))

        def soak(self, entity, match, damage):
            damage -= 1

    workshop.register(slip=Slip)
    workshop.write("buildings/hut.toml", HUT)
    arena = workshop.lay_out("h", {"h": "hut"})
    with workshop.faults() as faults:
        arena.match.marks()
        arena.match.damage(arena["h"], 2)
    assert "show() must yield" in faults[0].message
    assert "soak() must return" in faults[1].message
    assert {(f.file, f.excerpt.strip()) for f in faults} == {(__file__, "class Slip(Behaviour):")}


def test_a_recipe_that_gives_entities_for_ids_is_turned_off(workshop):
    class Slip(Recipe):
        def fusion(self, product, match, placed):
            return Fusion(product.id, placed.tile, tuple(match.entities))

    workshop.register(slip=Slip)
    workshop.write("buildings/hut.toml", 'name = "Hut"\n[recipes.slip]')
    arena = workshop.lay_out("#")
    with workshop.faults() as faults:
        assert arena.match.fusion(Placement("cannon", 0, (3, 3))) is None
    assert "entities' ids" in faults[0].message


@pytest.mark.parametrize(
    ("cue", "advice"), [(Burst((1, 2)), r"middle\(tile\)"), (Notice("Hello"), r"Text\(")]
)
def test_a_cue_that_no_window_could_show_fails_a_test(workshop, cue, advice):
    arena = workshop.lay_out(".")
    arena.match.emit(cue)
    with pytest.raises(pytest.fail.Exception, match=advice):
        arena.run(0)


def test_an_entity_never_hears_of_what_came_before_it(workshop):
    class Slip(Behaviour):
        hears = (Spawned,)

        class State(Behaviour.State):
            heard: int = 0

        def on_event(self, entity, match, event):
            self.state(entity).heard += 1

    workshop.register(slip=Slip)
    workshop.write("buildings/hut.toml", HUT)
    huts = workshop.lay_out("h h h", {"h": "hut"}).match.entities
    assert [hut.behaviour(Slip).state(hut).heard for hut in huts] == [3, 2, 1]


def test_a_whole_number_in_a_float_field_comes_through_a_reload_as_it_is():
    class State(Behaviour.State):
        charge: float = 0
        at: tuple[int, int] = (0, 0)

    assert repr(State._rebuilt({"charge": 3, "at": [1, 2]})) == "{'charge': 3, 'at': (1, 2)}"


@pytest.mark.parametrize(
    ("base", "method"),
    [(Recipe, "fusion"), (RuleSet, "judge"), (Strategy, "act"), (ProjectileKind, "on_arrival")],
)
def test_a_wrong_signature_is_refused_for_every_base_class(base, method):
    with pytest.raises(TypeError, match=f"must be written `def {method}"):
        type("Broken", (base,), {"__module__": "m", method: lambda self: None})
