import pytest

from cannonade_core.api import Beam, Burst, Effect, Notice, Terrain

LEGEND = {"r": "rig", "c": "cannon"}


@pytest.fixture
def after(workshop, rig):
    """The arena just after a rig has run some effects."""

    def after(effects, board, **more):
        rig(f"every = 1\nonce = true\n{effects}")
        arena = workshop.lay_out(board, LEGEND, **more)
        arena.run(1)
        return arena

    return after


@pytest.mark.parametrize(
    ("to", "left"),
    [
        ("radius = 2", ". . r . . C %"),
        ('radius = 9, side = "enemy"', "# c r . . . ."),
        ('side = "enemy"', "# c r . . . ."),
        ('radius = 9, side = "own"', ". . r . % C %"),
        ('radius = 9, roles = ["fires"]', "# . r . % . %"),
        ('radius = 9, tags = ["gun"], side = "ally"', "# . r . % C %"),
        ("radius = 9, count = 2", ". . r . % C %"),
        ('radius = 9, count = 3, pick = "weakest"', ". c r . . C ."),
        ('radius = 9, when.there = { radius = 1, roles = ["seals"] }', "# . r . % . %"),
        ('radius = 9, unless.there = { radius = 1, side = "enemy" }', ". . r . % C %"),
        ('radius = 2, tiles = "land", count = 40', ". . . . . C %"),
    ],
)
def test_a_selection_finds_what_it_says(after, to, left):
    arena = after(f"effects.destroy.to = {{ {to} }}", "# c r . % C %")
    arena.assert_board(left)


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ('activity = "battle"', True),
        ('activity = ["build", "arm"]', False),
        ("round.at_least = 2", False),
        ("round.at_most = 1", True),
        ("chance = 1", True),
        ("enclosed = false", True),
        ("health_below = 1", False),
        ('counter = { name = "shots", at_most = 0 }', True),
        ('there = { side = "enemy", at_least = 2 }', False),
        ('there = { tiles = "shore", radius = 1 }', True),
    ],
)
def test_when_needs_a_condition_and_unless_forbids_it(after, test, holds):
    effects = f"""
effects.count = {{ name = "yes", when = {{ {test} }} }}
effects.no = {{ kind = "count", name = "no", unless = {{ {test} }} }}"""
    match = after(effects, "r ~ C").match
    assert (match.counter(0, "yes"), match.counter(0, "no")) == (holds, not holds)


def test_effects_run_in_order_and_waiting_ones_later(after):
    effects = """
effects.late = { kind = "say", text = "late", after = 0.5, repeat = { times = 2, every = 1 } }
effects.first = { kind = "say", text = "first", repeat.times = 2 }
effects.second = { kind = "say", text = "second" }"""
    arena = after(effects, "r")
    arena.check_conformance(3)
    said = []
    for _ in range(4):
        said.append(len(arena.events(Notice)))
        arena.run(0.5)
    assert said == [3, 4, 4, 5]
    assert [str(n.text) for n in arena.events(Notice)][:4] == ["first", "first", "second", "late"]


def test_spawn_takes_the_nearest_free_tiles(after):
    arena = after('effects.spawn = { building = "wall", amount = 3 }', ". ~ .\n. r .\n. . .")
    arena.assert_board(". ~ .\n# r #\n. # .")


def test_a_building_can_take_the_place_of_its_bearer(workshop, rig):
    rig('on = "destroyed"\neffects.spawn = { building = "cannon", owner = "other" }', health=5)
    arena = workshop.lay_out(". r . . C", LEGEND)
    arena.fire("C", "r")
    arena.run(2)
    arena.assert_board(". C . . C")


def test_a_loan_ends(after):
    arena = after('effects.transfer = { seconds = 2, to.side = "enemy" }', "r . C")
    arena.assert_board("r . c")
    arena.check_conformance(3)
    arena.run(2)
    arena.assert_board("r . C")


def test_terrain_spares_buildings_and_is_undone_with_what_was_built_on_it(after):
    arena = after('effects.terrain = { becomes = "land", seconds = 2, to.radius = 2 }', "r ~ _ ~")
    arena.assert_board("r . . ~")
    arena.match.spawn("wall", 0, (1, 0))
    arena.run(2.5)
    arena.assert_board("r ~ _ ~")
    arena = after('effects.terrain = { becomes = "water", to.radius = 2 }', "r . # .")
    arena.assert_board("r ~ # .")
    assert arena.match.board.terrain[0, 0] == Terrain.LAND


def test_launch_fires_from_the_bearer_and_cues_show_at_their_targets(after):
    effects = """
effects.launch = { seconds = 1, to.side = "enemy" }
effects.beam.to.side = "enemy"
effects.burst = { style = "fire", to = { tiles = "water" } }"""
    arena = after(effects, "r ~ . %")
    assert [beam.end[0] for beam in arena.events(Beam)] == [3.5]
    assert [burst.at[0] for burst in arena.events(Burst)] == [1.5]
    arena.run(1)
    arena.assert_board("r ~ . .")


def test_heal_and_stack(after):
    effects = "effects.damage.amount = 50\neffects.heal.amount = 20\neffects.stack.repeat.times = 3"
    rig = after(effects, "r")["r"]
    assert (rig.health, rig.storeys) == (70, 1)


def test_a_projectiles_effects_run_where_it_lands_after_its_damage(workshop, write):
    write(
        "projectiles/bomb",
        """
        extends = "shell"
        effects.heal.amount = 4
        effects.destroy.to = { radius = 1, roles = ["seals"] }
    """,
    )
    write("buildings/rig", 'extends = "cannon"\nbehaviours.cannon.projectile = "bomb"')
    arena = workshop.lay_out("r . . % C % %", LEGEND)
    arena.fire("r", "C")
    arena.run(2)
    arena.assert_board("r . . . C . %")
    assert arena["C"].health == 34


def test_a_plugins_effect_gets_conditions_and_selections_for_free(workshop, after):
    class Raze(Effect):
        def on_entity(self, entity, cause, match):
            match.remove(entity)

    workshop.register(raze=Raze)
    after('effects.raze.to = { side = "enemy", count = 1 }', "r % %").assert_board("r . %")


def test_a_fault_in_an_effect_turns_only_its_table_off(workshop, after):
    class Slip(Effect):
        def on_entity(self, entity, cause, match):
            raise ValueError("slipped")

    workshop.register(slip=Slip)
    with workshop.faults() as faults:
        arena = after("effects.slip = {}", "r")
    assert "slipped" in faults[0].message
    assert not arena.match.held


def test_each_gives_several_effects_one_random_target(workshop, write, rig):
    write("statuses/marked")
    rig(
        """
        every = 1
        once = true
        [behaviours.trigger.effects.each]
        to = { side = "enemy", roles = ["fires"], pick = "random", count = 1 }
        effects.status.id = "marked"
        effects.damage.share = 0.25
        effects.splash = { kind = "damage", amount = 10, to = { radius = 1, roles = ["seals"] } }
        """
    )
    arena = workshop.lay_out(". . % . % . %\nr . C . C . C", {"r": "rig", "c": "cannon"})
    arena.check_conformance(2)
    arena.run(2)
    guns = [arena[x, 0] for x in (2, 4, 6)]
    found = [(g.health, g.statuses, not arena.match.entity_at((g.tile[0], 1))) for g in guns]
    assert sorted(found) == [(30, ("test:marked",), True), (40, (), False), (40, (), False)]


def test_damage_must_say_how_much(workshop, rig):
    rig("every = 1\neffects.damage = {}")
    assert [(p.code, p.line) for p in workshop.problems()] == [("missing-key", 5)]


@pytest.mark.parametrize(
    ("per", "left"),
    [
        ('there.roles = ["seals"]', 25),
        ('there = { roles = ["seals"], at_most = 2 }', 30),
        ('there.roles = ["seals"], each = 2', 35),
        ('counter.name = "shots"', 40),
        ('counter = { name = "shots", at_least = 1 }', 35),
    ],
)
def test_per_multiplies_an_amount(after, per, left):
    effect = f'effects.damage = {{ amount = 5, to.side = "enemy", per = {{ {per} }} }}'
    gun = after(effect, "# # # r C")["C"]
    assert (gun.health, gun.hits) == (left, left < 40)


def test_a_status_can_harm_by_its_stacks(workshop, write):
    bite = 'every = 1, effects.damage = { amount = 2, per.status.id = "poison" }'
    write("statuses/poison", f"stacks = 5\nbehaviours.trigger = {{ {bite} }}")
    arena = workshop.lay_out("c", LEGEND)
    for _ in range(3):
        arena.match.apply_status(arena["c"], "test:poison")
    arena.run(1.5)
    assert arena["c"].health == 34


def test_per_needs_exactly_one_number(workshop, rig):
    rig("every = 1\neffects.heal = { amount = 1, per.each = 2 }")
    assert [(p.line, "exactly one" in p.message) for p in workshop.problems()] == [(5, True)]


def test_a_rank_compares_with_the_enemies_and_a_tie_has_none(workshop, rig):
    rig("""
        every = 1
        [behaviours.trigger.effects]
        a = { kind = "count", name = "led", when.counter = { name = "shots", rank = "first" } }
        b = { kind = "count", name = "lag", when.counter = { name = "shots", rank = "last" } }
    """)
    arena = workshop.lay_out("r R", LEGEND)
    arena.run(1.5)
    arena.match.set_counter(1, "shots", 1)
    arena.run(1)
    assert [arena.match.counter(s, n) for s in (0, 1) for n in ("led", "lag")] == [0, 1, 1, 0]


def test_the_book_has_words_for_per_rank_push_and_like(workshop, rig):
    rig("""
        every = 1
        when.counter = { name = "score", rank = "last" }
        effects.count.name = "gold"
        effects.count.per = { counter = { name = "gold", at_most = 50 }, each = 10 }
        effects.push = { distance = -2, to = { radius = 3, roles = ["unit"] } }
        effects.spawn.like = "self"
    """)
    arena = workshop.lay_out("r", LEGEND)
    (line,) = arena["r"].definition.behaviours["trigger"].book_lines(arena.match.catalog)
    assert str(line) == (
        "Every 1 s (if last in score), it gives 1 gold per 10 gold (counting 50 or less), "
        "pulls units within 3 tiles by 2 tiles, makes its twin."
    )


def test_an_unknown_effect_says_where_they_are_listed(workshop, rig):
    rig("every = 1\neffects.knockback = {}")
    assert "cannonade list effects" in workshop.problems()[0].hint
