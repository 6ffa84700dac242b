import pytest

from cannonade_core.api import Fired, Notice, Weapon

LEGEND = {"r": "rig", "c": "cannon"}


def power(entity):
    return entity.behaviour(Weapon).firepower()


def test_modifiers_multiply_then_add_round_once_and_stay_in_range(workshop, write):
    write(
        "statuses/keen",
        """
        stacks = 2
        modifiers.damage = { times = 1.25, plus = 1 }
        modifiers.cannon.reload = { times = 0 }
        modifiers.max_range = { times = 1000 }
    """,
    )
    arena = workshop.lay_out("c c", LEGEND)
    for _ in range(3):
        arena.match.apply_status(arena["c"], "keen")
    keen = power(arena["c"])
    assert (keen.damage, keen.max_range, power(arena[1, 0]).damage) == (18, 1000, 10)
    assert 0 < keen.reload < 0.01
    arena.match.clear_status(arena["c"], "keen")
    assert arena["c"].definition is arena[1, 0].definition


def test_one_stack_too_many_renews_the_oldest(workshop, write):
    write("statuses/chilled", "seconds = 3\nstacks = 2")
    arena = workshop.lay_out("c", LEGEND)
    counts = []
    for second in range(6):
        if second < 3:
            arena.match.apply_status(arena["c"], "chilled")
        counts.append(len(arena["c"].statuses))
        arena.run(1)
    assert counts == [1, 2, 2, 2, 1, 0]


def test_health_keeps_its_share_and_damage_taken_scales_blows(workshop, write):
    write("statuses/stout", "modifiers.health.times = 2\nmodifiers.damage_taken.times = 0.5")
    arena = workshop.lay_out("c", LEGEND)
    match, gun = arena.match, arena["c"]
    match.damage(gun, 10)
    match.apply_status(gun, "stout")
    match.damage(gun, 40)
    assert gun.health == 40
    match.clear_status(gun, "stout")
    assert gun.health == 20


def test_a_status_lends_behaviours_and_credits_whoever_gave_it(workshop, write):
    write(
        "statuses/burning",
        """
        seconds = 2.5
        [behaviours]
        trigger = { every = 1, effects.damage.amount = 6 }
        start = { kind = "trigger", on = "applied", effects.say.text = "lit" }
        end = { kind = "trigger", on = "expired", effects.say.text = "out" }
    """,
    )
    write("projectiles/torch", 'extends = "shell"\neffects.status.id = "burning"')
    write(
        "buildings/rig",
        """
        extends = "cannon"
        behaviours.cannon = { projectile = "torch", damage = 1 }
        behaviours.trigger = { on = "killed", effects.count.name = "kills" }
    """,
    )
    arena = workshop.lay_out("r . . % C", LEGEND)
    for target in "%C":
        arena.fire("r", target)
        arena.run(1)
        arena.check_conformance(4)
        arena.run(3)
    assert (arena["C"].health, arena["C"].statuses, arena.match.counter(0, "kills")) == (27, (), 1)
    assert [str(notice.text) for notice in arena.events(Notice)] == ["lit", "lit", "out"]


def test_a_status_can_idle_its_bearer_or_make_it_immune(workshop, write):
    write("statuses/stone", "idles = true\nseconds = 1\n[behaviours.immune]")
    arena = workshop.lay_out("c", LEGEND)
    match, gun = arena.match, arena["c"]
    match.apply_status(gun, "stone")
    match.damage(gun, 5)
    assert (gun.health, match.can_fire(gun), match.entities.with_role("immune")) == (
        40,
        False,
        [gun],
    )
    arena.run(1)
    assert (match.can_fire(gun), match.entities.with_role("immune")) == (True, [])


def test_a_save_changes_a_status_on_its_bearers(workshop, write):
    write("statuses/slow", "modifiers.reload.times = 2")
    arena = workshop.lay_out("c", LEGEND)
    arena.match.apply_status(arena["c"], "slow")
    write("statuses/slow", "modifiers.reload.times = 3")
    arena.reload()
    assert power(arena["c"]).reload == 6


def test_rounds_last_until_the_phase_comes_round(workshop, write):
    write("statuses/brief", "rounds = 1")
    arena = workshop.start("versus", players=["human", "human"])
    match = arena.match
    arena.run_until(lambda: match.phase.name == "guns")
    castle = match.entities.with_role("castle")[0]
    match.apply_status(castle, "brief")
    arena.run_until(lambda: not castle.statuses)
    assert (match.phase.name, match.phase.round) == ("guns", 2)


@pytest.mark.parametrize(("times", "shots"), [(1, 4), (2, 2), (0.5, 7)])
def test_reload_means_something_to_classics_cannon(workshop, write, times, shots):
    write("statuses/drilled", f"modifiers.reload.times = {times}")
    arena = workshop.lay_out("c c\nc c", {"c": "classic:cannon"})
    arena.match.apply_status(arena["c"], "drilled")
    for _ in range(210):
        arena.match.fire(arena["c"], (11, 0))
        arena.run(1 / 30)
    assert len(arena.events(Fired)) == shots


@pytest.mark.parametrize(
    ("modifier", "hint"),
    [
        ("relaod.times = 2", '"reload"'),
        ("canon.reload.times = 2", '"cannon"'),
        ("cannon.relaod.times = 2", '"reload"'),
        ("reload.tims = 2", '"times"'),
    ],
)
def test_a_wrong_modifier_gets_its_line_and_a_suggestion(workshop, write, modifier, hint):
    write("statuses/odd", f"modifiers.{modifier}")
    [problem] = workshop.problems()
    assert (problem.line, hint in problem.hint) == (2, True)
