"""Commands that a behaviour adds to the rule set's."""

import pytest

from cannonade_core.api import Behaviour, Control, Match, Text


class Bell(Behaviour):
    cracked: bool = False

    class State(Behaviour.State):
        rung: bool = False

    def controls(self, entity, match):
        return [Control("g", "ring", Text("Ring")), Control("primary", "ring", Text("Ring"))]

    def judge(self, entity, match, command):
        return Text("It has rung") if self.state(entity).rung else None

    def perform(self, entity, match, command):
        assert not self.cracked, "it cracked"
        self.state(entity).rung = True


@pytest.fixture
def bells(workshop):
    workshop.register(bell=Bell)
    workshop.write("buildings/bell.toml", 'name = "Bell"\n[behaviours.bell]')
    workshop.write("buildings/old.toml", 'name = "Old"\nbehaviours.bell.cracked = true')
    return lambda board, **more: workshop.lay_out(
        board, {"b": "bell", "o": "old", "k": "castle"}, **more
    )


def test_the_oldest_that_allows_a_command_takes_it_and_a_replay_does_the_same(bells):
    arena = bells("b b B")
    rung = []
    for _ in range(2):
        arena.command(0, "ring")
        rung.append([e.behaviour(Bell).state(e).rung for e in arena.match.entities])
    assert rung == [[True, False, False], [True, True, False]]
    assert arena.refusal(0, "ring") == "It has rung"
    again = Match(arena.match.catalog, arena.match.setup)
    for _, command in arena.match.log:
        again.command(command)
    assert again.state_hash() == arena.match.state_hash()


def test_only_the_owner_of_a_working_entity_has_its_buttons(bells):
    arena = bells("b")
    assert [len(arena.match.controls(seat)) for seat in (0, 1)] == [2, 0]
    assert arena.refusal(1, "ring")
    arena.match.stun(arena["b"], 1)
    assert not arena.match.controls(0)
    assert arena.refusal(0, "ring")


def test_a_button_of_the_rule_set_stays_the_rule_sets(bells):
    arena = bells("kkk.KKK\nkkk.KKK\nkkkbKKK", mode="versus", rules={"ready_seconds": 0})
    arena.run(0.5)
    actions = [(c.button, c.action) for c in arena.match.controls(0)]
    assert {("primary", "place"), ("g", "ring")} <= set(actions)
    assert ("primary", "ring") not in actions


def test_a_fault_turns_off_the_behaviour_and_does_not_hold_the_match(workshop, bells):
    arena = bells("o b")
    with workshop.faults() as faults:
        arena.command(0, "ring")
    assert "it cracked" in faults[0].message
    arena.command(0, "ring")
    assert arena["b"].behaviour(Bell).state(arena["b"]).rung
