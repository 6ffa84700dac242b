"""What the core does to keep a plugin's classes honest."""

import numpy as np
import pytest
from pydantic import ValidationError

from cannonade_core.api import Behaviour, Landed, Removed


class Counter(Behaviour):
    step: int = 1
    share: float = 0.5

    class State(Behaviour.State):
        count: int = 0
        seen: list[int] = []


@pytest.fixture
def counters(workshop):
    workshop.register(counter=Counter)
    workshop.write("buildings/box.toml", 'name = "Box"\n[behaviours.counter]')
    arena = workshop.lay_out("bb", {"b": "box"})
    return arena, *[arena[x, 0].behaviour(Counter).state(arena[x, 0]) for x in (0, 1)]


@pytest.mark.parametrize(
    "values", [{"step": True}, {"step": "3"}, {"step": 1.5}, {"share": float("nan")}, {"stpe": 1}]
)
def test_parameters_are_never_coerced(values):
    with pytest.raises(ValidationError):
        Counter(**values)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("targets: list[int] = []", "mutable"),
        ("targets: tuple[dict[str, int], ...] = ()", "mutable"),
        ("def on_atached(self, entity, match): pass", 'did you mean "on_attached"'),
        ("def on_event(self, entity, match, event): pass", "hears = "),
        ("class State:\n        n: int = 0", r"class State\(Behaviour.State\)"),
        ("class State(Behaviour.State):\n        n: int", "needs a default"),
    ],
)
def test_a_class_that_could_not_work_is_refused_with_the_fix(body, advice):
    with pytest.raises(TypeError, match=advice):
        exec(f"class Broken(Behaviour):\n    {body}", {"Behaviour": Behaviour, "__name__": "m"})


def test_each_entity_has_a_state_of_its_own(counters):
    _, one, other = counters
    one.seen.append(1)
    one.count = np.int64(3)
    assert (one.count, type(one.count), other.count, other.seen) == (3, int, 0, [])


def test_a_state_takes_only_declared_plain_data(counters):
    arena, state, _ = counters
    with pytest.raises(AttributeError, match="not declared"):
        state.cuont = 1
    with pytest.raises(TypeError, match="keep its id"):
        state.count = arena["b"]


def test_an_object_slipped_into_a_list_is_reported_and_stops_nothing(workshop, counters):
    arena, state, _ = counters
    state.seen.append(arena["b"])
    with workshop.faults() as faults:
        arena.match.copy()
    assert "cannot hold" in faults[0].message


def test_behaviours_and_hooks_hear_events_in_order_once_the_change_is_whole(workshop):
    heard = []

    class Ear(Behaviour):
        hears = (Landed, Removed)

        def on_event(self, entity, match, event):
            heard.append(("behaviour", type(event), match.entities.at((2, 0))))

    def cannonade_event(event):
        if isinstance(event, Removed):
            heard.append(("hook", Removed, None))

    workshop.register(cannonade_event, ear=Ear)
    workshop.write("buildings/ear.toml", 'name = "Ear"\n[behaviours.ear]')
    arena = workshop.lay_out("ce%", {"c": "cannon", "e": "ear"})
    arena.fire("c", "%")
    arena.run(1)
    assert heard == [
        ("behaviour", Landed, None),
        ("hook", Removed, None),
        ("behaviour", Removed, None),
    ]


def test_a_blow_passes_the_damage_hooks_and_then_the_entitys_armour(workshop):
    class Armour(Behaviour):
        def soak(self, entity, match, damage):
            return damage - 3

    def cannonade_damage(damage, attacker):
        return damage * 1.25 if attacker == 1 else None

    workshop.register(cannonade_damage, armour=Armour)
    workshop.write("buildings/keep.toml", 'name = "Keep"\nhealth = 50\n[behaviours.armour]')
    arena = workshop.lay_out("k", {"k": "keep"})
    arena.match.damage(arena["k"], 10, attacker=1)
    arena.match.damage(arena["k"], 10)
    assert arena["k"].health == 50 - 10 - 7


@pytest.mark.parametrize(
    "mistake",
    [
        lambda match: match.spawn("castle", 0, (14, 14)),
        lambda match: match.spawn("wall", 0, (0, 0)),
        lambda match: match.spawn("wall", 0, (-1, 3)),
        lambda match: match.spawn("wall", 7, (3, 3)),
        lambda match: match.spawn("wal", 0, (3, 3)),
        lambda match: match.spawn("wall", 0, (3.5, 3)),
        lambda match: match.transfer(match.entities.at((0, 0)), 7),
        lambda match: match.damage(match.entities.at((0, 0)), "much"),
        lambda match: match.move(match.entities.at((0, 0)), (1, 1), 5),
    ],
)
def test_a_wrong_call_leaves_the_match_as_it_was(workshop, mistake):
    match = workshop.lay_out("#").match
    before = match.state_hash()
    with pytest.raises((ValueError, LookupError, TypeError)):
        mistake(match)
    assert match.state_hash() == before
