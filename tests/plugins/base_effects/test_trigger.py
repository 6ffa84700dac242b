import pytest

from cannonade_core.api import Notice

LEGEND = {"r": "rig", "c": "cannon"}
COUNT = 'effects.count = { name = "runs" }'


def runs(arena, seat=0):
    arena.run(0)
    return arena.match.counter(seat, "runs")


def test_a_row_of_mines_goes_off_and_spares_what_is_out_of_reach(workshop, rig):
    rig('on = "destroyed"\neffects.damage = { amount = 30, to = { radius = 1 } }', health=10)
    arena = workshop.lay_out("r r r # . # . C", LEGEND)
    arena.fire("C", "r")
    arena.run(3)
    arena.assert_board(". . . . . # . C")


def test_every_counts_from_when_the_bearer_appears(workshop, rig):
    rig(f"every = 2\n{COUNT}")
    arena = workshop.lay_out("r", LEGEND)
    arena.run(1.9)
    assert runs(arena) == 0
    arena.run(4.1)
    assert runs(arena) == 3


@pytest.mark.parametrize(("limit", "expected"), [("once = true", 1), ("cooldown = 2.5", 4)])
def test_once_and_cooldown_hold_a_trigger_back(workshop, rig, limit, expected):
    rig(f"every = 1\n{limit}\n{COUNT}")
    arena = workshop.lay_out("r", LEGEND)
    arena.run(10)
    assert runs(arena) == expected


@pytest.mark.parametrize(
    ("on", "act", "expected"),
    [
        ("placed", lambda match, rig: None, 1),
        ("damaged", lambda match, rig: match.damage(rig, 5), 1),
        ("damaged", lambda match, rig: match.damage(rig, 500), 0),
        ("healed", lambda match, rig: match.heal(rig, 5), 0),
        ("healed", lambda match, rig: (match.damage(rig, 5), match.heal(rig, 1)), 1),
        ("destroyed", lambda match, rig: match.damage(rig, 500), 1),
        ("destroyed", lambda match, rig: match.remove(rig, "burned"), 0),
        ("damaged", lambda match, rig: (match.stun(rig, 1), match.damage(rig, 5)), 0),
        ("captured", lambda match, rig: (match.transfer(rig, 1), match.transfer(rig, 0)), 2),
        ("phase", lambda match, rig: None, 1),
    ],
)
def test_a_trigger_runs_on_its_event_alone(workshop, rig, on, act, expected):
    rig(f'on = "{on}"\n{COUNT}')
    arena = workshop.lay_out("r C", LEGEND)
    act(arena.match, arena["r"])
    arena.match.damage(arena["C"], 5)
    assert runs(arena) == expected


def test_a_gun_hears_that_it_fired_hit_and_killed(workshop, write):
    events = ("fired", "hit", "killed")
    triggers = [
        f'{on} = {{ kind = "trigger", on = "{on}", effects.count.name = "{on}" }}' for on in events
    ]
    write("buildings/rig", 'extends = "cannon"\n[behaviours]\n' + "\n".join(triggers))
    arena = workshop.lay_out("r . . . 1 % C", LEGEND)
    for target in ("1", "%", "C"):
        arena.fire("r", target)
        arena.run(3)
    assert [arena.match.counter(0, on) for on in events] == [3, 2, 1]


def test_thorns_strike_the_gun_that_fired(workshop, rig):
    rig('on = "damaged"\neffects.damage = { amount = 7, to = { around = "other" } }')
    arena = workshop.lay_out("r . . . C", LEGEND)
    arena.fire("C", "r")
    arena.run(2)
    assert arena["C"].health == 33


def test_of_hears_the_neighbours_and_not_the_rest(workshop, rig):
    rig(f'on = "destroyed"\nof = {{ radius = 2, side = "own" }}\n{COUNT}')
    arena = workshop.lay_out("r % # # #", LEGEND)
    for x in range(1, 5):
        arena.match.damage(arena[x, 0], 99)
    assert runs(arena) == 1


def test_a_key_runs_effects_at_the_cursor_and_then_cools_down(workshop, rig):
    rig("""
        on = "pressed"
        key = "g"
        label = "Smite"
        cooldown = 5
        effects.damage = { amount = 99, to = { around = "tile", radius = 1 } }
    """)
    arena = workshop.lay_out("r . % % % %", LEGEND)
    [control] = arena.match.controls(0)
    assert (control.button, str(control.label), arena.match.controls(1)) == ("g", "Smite", [])
    arena.command(0, control.action, (3, 0))
    arena.assert_board("r . . . . %")
    assert arena.refusal(0, control.action, (5, 0)) == "It is not ready yet"
    arena.run(5)
    arena.check_conformance(2)
    assert arena.refusal(0, control.action, (5, 0)) is None


@pytest.mark.parametrize(("bounds", "shown"), [("", 0), (", at_least = 1", 1)])
def test_a_key_that_is_not_earned_is_hidden_and_one_too_dear_is_not(workshop, rig, bounds, shown):
    rig(f'on = "pressed"\nkey = "g"\nwhen.counter = {{ name = "runs"{bounds} }}\n{COUNT}')
    arena = workshop.lay_out("r", LEGEND)
    assert len(arena.match.controls(0)) == shown
    arena.match.set_counter(0, "runs", 1)
    assert len(arena.match.controls(0)) == 1


def test_enclosed_and_opened_follow_the_ring(workshop, write):
    write(
        "buildings/rig",
        """
        [behaviours]
        a = { kind = "trigger", on = "enclosed", effects.say.text = "in" }
        b = { kind = "trigger", on = "opened", effects.say.text = "out" }
    """,
    )
    board = """
        # # # . k k k . K K K
        # r 1 . k k k . K K K
        # # # . k k k . K K K
    """
    arena = workshop.lay_out(board, {"r": "rig", "k": "castle"}, mode="versus")
    wall = arena.match.spawn("wall", 0, arena.tile("1"))
    arena.run(5)
    arena.match.remove(wall)
    arena.run(60)
    said = [str(notice.text) for notice in arena.events(Notice)]
    assert [words for words in said if words in ("in", "out")] == ["in", "out"]


def test_a_plugin_names_an_event_for_triggers(workshop, rig):
    workshop.write(
        "__init__.py",
        """
from dataclasses import dataclass
from cannonade_core.api import Behaviour, Event, hookimpl

@dataclass
class Blown(Event):
    entity: int

class Bugle(Behaviour):
    def on_attached(self, entity, match):
        match.emit(Blown(entity.id))

@hookimpl
def cannonade_behaviours():
    return {"bugle": Bugle}

@hookimpl
def cannonade_named_events():
    return {"blown": Blown}
""",
    )
    rig(f'on = "blown"\n{COUNT}\n[behaviours.bugle]')
    assert runs(workshop.lay_out("r", LEGEND)) == 1


def test_a_save_that_gives_a_trigger_a_clock_starts_it(workshop, rig):
    rig(f'on = "damaged"\n{COUNT}')
    arena = workshop.lay_out("r", LEGEND)
    rig(f"every = 1\n{COUNT}")
    arena.reload()
    arena.run(2)
    assert runs(arena) == 2


@pytest.mark.parametrize(
    ("trigger", "line", "hint"),
    [
        (f'on = "destoyed"\n{COUNT}', 4, '"destroyed"'),
        (f'on = "applied"\n{COUNT}', 4, "statuses/"),
        (f'on = "fired"\n{COUNT}', 4, "behaviours.cannon"),
        (f'on = "pressed"\nkey = "entre"\n{COUNT}', 5, '"enter"'),
        (COUNT, 3, "every = 5"),
        ('on = "destroyed"\neffects.heal.amount = 1', 5, "radius"),
        ("every = 1\neffects.damge.amount = 1", 5, '"damage"'),
        ('every = 1\neffects.heal = { amount = 1, to.side = "enmy" }', 5, '"enemy"'),
        ('every = 1\neffects.heal = { amount = 1, to.tags = ["guns"] }', 5, '"gun"'),
        ('every = 1\neffects.heal = { amount = 1, to.roles = ["fire"] }', 5, '"fires"'),
        (f'every = 1\nwhen.counter.name = "run"\n{COUNT}', 5, '"runs"'),
        (f"every = 1\nwhen.round = {{ at_least = 3, at_most = 2 }}\n{COUNT}", 5, "swap"),
        ('every = 1\neffects.spawn.building = "wal"', 5, '"wall"'),
    ],
)
def test_a_mistake_gets_its_line_and_a_suggestion(workshop, rig, trigger, line, hint):
    rig(trigger)
    assert any(p.line == line and hint in (p.hint or "") for p in workshop.problems())


def test_a_bearer_that_its_own_effects_remove_is_tested_as_it_last_was(workshop, rig, write):
    write("statuses/rank", "stacks = 2")
    rig("""
        every = 1
        effects.status.id = "rank"
        effects.destroy = { quietly = true, when.status = { id = "rank", at_least = 2 } }
        effects.spawn = { building = "cannon", when.status = { id = "rank", at_least = 2 } }
    """)
    arena = workshop.lay_out("r .", LEGEND)
    arena.run(1.5)
    arena.assert_board("r .")
    arena.run(1)
    arena.assert_board("c .")
