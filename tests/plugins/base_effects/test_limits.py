import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cannonade_core.api import Match, Setup
from cannonade_core.sim import saving
from cannonade_core.sim.effect_actions import jobs

LEGEND = {"r": "rig", "c": "cannon", "s": "soldier"}


def test_a_long_chain_of_mines_is_spread_over_ticks_and_all_goes_off(workshop, rig):
    rig('on = "destroyed"\neffects.damage = { amount = 30, to.radius = 1 }', health=10)
    arena = workshop.lay_out("\n".join([" ".join("r" * 350)] * 2), LEGEND)
    arena.match.damage(arena["r"], 99)
    arena.run(0.1)
    assert 0 < len(arena.match.entities) < 700
    arena.run(5)
    assert len(arena.match.entities) == 0


def test_triggers_that_feed_each_other_are_blamed_by_line_and_the_match_goes_on(workshop, rig):
    rig('on = "damaged"\neffects.heal.amount = 1\neffects.damage = { amount = 1, to.radius = 1 }')
    arena = workshop.lay_out("r r", LEGEND)
    with workshop.faults() as faults:
        arena.match.damage(arena["r"], 1)
        arena.run(3)
    assert [(f.code, f.file.endswith("rig.toml"), f.line) for f in faults] == [
        ("endless-loop", True, 3)
    ]
    assert (arena.match.held, arena.match.state.effects.queue) == (False, {})


def test_a_trigger_that_fills_a_cap_is_turned_off_at_its_line(workshop, rig, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WAITING", 50)
    rig("every = 0.05\neffects.heal = { amount = 1, after = 3600 }")
    arena = workshop.lay_out("r r r", LEGEND)
    with workshop.faults() as faults:
        arena.run(3)
    assert [(f.code, f.file.endswith("rig.toml")) for f in faults] == [("limit-reached", True)]


SELECTIONS = st.sampled_from(
    [
        "to.radius = 2",
        'to = { around = "board", count = 3, pick = "random" }',
        'to = { around = "board", side = "enemy", when.chance = 0.5 }',
        'to = { radius = 3, unless.status.id = "mark" }',
        'to = { tiles = "land", radius = 2, count = 4, pick = "random" }',
        'to.around = "tile"',
    ]
)
EFFECTS = st.sampled_from(
    [
        'kind = "damage", amount = 9',
        'kind = "heal", amount = 9',
        'kind = "status", id = "mark"',
        'kind = "status", id = "mark", seconds = 0.1',
        'kind = "clear", id = "mark"',
        'kind = "spawn", building = "rig", amount = 2',
        'kind = "spawn", unit = "soldier", owner = "nobody"',
        'kind = "transfer", seconds = 0.3',
        'kind = "destroy"',
        'kind = "stack"',
        'kind = "push", distance = 2',
        'kind = "spawn", like = "self"',
        'kind = "damage", amount = 3, per.there.radius = 2',
        'kind = "launch", projectile = "bomb", seconds = 0.2',
        'kind = "terrain", becomes = "water", seconds = 0.4',
        'kind = "count", name = "n"',
        'kind = "offer", seconds = 0.2, choices.a = { name = "A", effects.destroy.to.radius = 1 }',
    ]
)
WAITS = st.sampled_from(["", "", ", after = 0.2", ", repeat = { times = 3, every = 0.1 }"])
TABLES = st.lists(st.tuples(EFFECTS, SELECTIONS, WAITS), min_size=1, max_size=3).map(
    lambda rows: "\n".join(f"effects.e{n} = {{ {e}, {s}{w} }}" for n, (e, s, w) in enumerate(rows))
)
EVENTS = ["damaged", "healed", "destroyed", "killed", "hit", "touched", "captured"]


def triggers(*events):
    starts = st.sampled_from([*(f'on = "{event}"' for event in events), "every = 0.2"])
    return st.lists(st.tuples(starts, TABLES), min_size=1, max_size=3).map(
        lambda rows: "\n".join(
            f'[behaviours.t{n}]\nkind = "trigger"\n{start}\n{table}'
            for n, (start, table) in enumerate(rows)
        )
    )


@settings(max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    triggers("placed", *EVENTS), triggers("applied", "expired", *EVENTS), TABLES, st.integers(1, 25)
)
def test_no_valid_triggers_hang_a_match_or_break_its_determinism(
    workshop, write, own, lent, shot, cut
):
    aura = '[behaviours.aura]\nstatus = "mark"\nto = { radius = 1, count = 1 }'
    write("buildings/rig", f"health = 20\n{own}")
    write("statuses/mark", f"seconds = 0.5\nstacks = 2\nmodifiers.health.times = 2\n{lent}\n{aura}")
    write("projectiles/bomb", f'extends = "shell"\n{shot}')
    write(
        "units/soldier",
        'behaviours.walker = { speed = 9, damage = 4, blocks = true, to.side = "enemy" }',
    )
    write(
        "modes/mine",
        """
        extends = "versus"
        width = 32
        depth = 20
        [triggers.seed]
        every = 0.1
        once = true
        effects.spawn = { building = "rig", amount = 4, to = { roles = ["castle"], side = "own" } }
        [triggers.stir]
        every = 0.2
        effects.damage = { amount = 5, to = { count = 2, pick = "random" } }
    """,
    )
    catalog, setup = (
        workshop.load(),
        Setup("mine", players=("human", "human"), rules={"ready_seconds": 0}),
    )
    straight, interrupted = Match(catalog, setup), Match(catalog, setup)
    straight.advance(40)
    for _ in range(cut):
        interrupted.advance(1)
        interrupted.marks(0)
    copied = interrupted.copy()
    restored = saving.decode(catalog, setup, json.loads(json.dumps(saving.encode(interrupted))))
    for match in (copied, restored):
        match.advance(40 - cut)
        assert match.state_hash() == straight.state_hash()
    assert not straight.held
    assert {problem.code for problem in straight.problems} <= {"endless-loop", "limit-reached"}
