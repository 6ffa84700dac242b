import random

import pytest

from cannonade_core.api import Effect

Failure = pytest.fail.Exception

CODE = """
import random
from cannonade_core.api import Behaviour, Strategy, hookimpl

OUTSIDE = {{}}

class Counter(Behaviour):
    class State(Behaviour.State):
        count: int = 0

    def on_attached(self, entity, match):
        OUTSIDE[entity.id] = 0
        self.wake_at(entity, match, 1)

    def on_wake(self, entity, match):
        state = self.state(entity)
        {wake}
        self.wake_at(entity, match, match.after(0.4))

    def show(self, entity, match):
        {show}
        return ()

class Player(Strategy):
    def act(self, seat, match):
        {act}
        return 10

@hookimpl
def cannonade_behaviours():
    return {{"counter": Counter}}

@hookimpl
def cannonade_strategies():
    return {{"player": Player}}
"""


def arena_with(workshop, wake="state.count += 1", show="pass", act="pass"):
    workshop.write("__init__.py", CODE.format(wake=wake, show=show, act=act))
    workshop.write("buildings/hut.toml", 'name = "Hut"\n[behaviours.counter]')
    return workshop.lay_out("h", {"h": "hut"}, players=["player"])


def test_a_sound_mod_passes_and_the_arena_stays_as_it_was(workshop):
    arena = arena_with(workshop, wake="state.count += match.random('test').integer(1, 6)")
    before = arena.match.state_hash()
    arena.check_conformance(3)
    assert arena.match.state_hash() == before


@pytest.mark.parametrize(
    ("flaw", "verdict"),
    [
        ({"wake": "state.count = random.getrandbits(40)"}, "the same seed"),
        ({"wake": "OUTSIDE[entity.id] += 1; state.count = OUTSIDE[entity.id]"}, "a copy"),
        ({"show": "self.state(entity).count += 1"}, "must not change the match"),
        ({"wake": "state.count += 0.1"}, "is reloaded"),
        ({"act": "match.count(seat, 'gold')"}, "a replay"),
        ({"show": "1 / 0"}, "ZeroDivisionError"),
    ],
)
def test_each_flaw_is_caught_and_named(workshop, flaw, verdict):
    with pytest.raises(Failure, match=verdict):
        arena_with(workshop, **flaw).check_conformance(3)


def test_a_whole_mod_is_checked_by_its_id(workshop):
    arena_with(workshop, wake="state.count = random.getrandbits(40)")
    with pytest.raises(Failure, match=r"test:hut.*the same seed"):
        workshop.check_conformance("test")
    with pytest.raises(Failure, match="is it added"):
        workshop.check_conformance("absent")


class Dice(Effect):
    def on_seat(self, seat, cause, match):
        match.set_counter(seat, "roll", random.randrange(10**9))


@pytest.mark.parametrize(
    ("file", "text", "subject"),
    [
        ("buildings/hut", 'behaviours.trigger = { on = "opened", effects.dice = {} }', "hut"),
        ("statuses/odd", "behaviours.trigger = { every = 1, effects.dice = {} }", "odd"),
        ("statuses/plain", "", "dice"),
    ],
)
def test_an_effect_is_tried_wherever_it_is_used_and_if_it_is_not(workshop, file, text, subject):
    workshop.register(dice=Dice)
    workshop.write(f"{file}.toml", f'name = "It"\n{text}')
    with pytest.raises(Failure, match=f"test:{subject}: a second match from the same seed"):
        workshop.check_conformance("test")


def test_a_behaviour_that_a_status_lends_is_tried(workshop):
    workshop.write("__init__.py", CODE.format(wake="1 / 0", show="pass", act="pass"))
    workshop.write("statuses/odd.toml", 'name = "Odd"\n[behaviours.counter]')
    with pytest.raises(Failure, match=r"(?s)test:odd: .*ZeroDivisionError"):
        workshop.check_conformance("test")
