import pytest

from cannonade_core.api import Chosen

BOTH = pytest.mark.parametrize("parent", ["versus", "classic:classic"])
OFFER = """
[triggers.gift]
every = 1
once = true
[triggers.gift.effects.offer]
seconds = 4
choices.gold = { name = "Gold", effects.count.name = "gold" }
choices.iron = { name = "Iron", effects.count.name = "iron" }
choices.late = { name = "Late", when.round.at_least = 5 }
"""


@pytest.fixture
def start(workshop, write):
    def start(text, parent="versus", players=("human", "human")):
        workshop.write("mod.toml", 'id = "scratch"\nversion = "1"\nrequires = ["classic"]')
        write("modes/mine", f'extends = "{parent}"\n{text}')
        return workshop.start("mine", players=players)

    return start


@BOTH
def test_a_new_goal_needs_no_code(start, parent):
    arena = start(
        """
counters.points = { name = "Points", goal = 3 }
triggers.earn = { every = 1, seat = 1, effects.count.name = "points" }
[triggers.end]
every = 0.5
when.counter = { name = "points", at_least = 3 }
effects.win.reason = "Three"
""",
        parent,
    )
    arena.run(2)
    arena.check_conformance(3)
    last = [panel.readings[-1] for panel in arena.match.hud(0).panels]
    assert [(str(r.label), str(r.value)) for r in last] == [
        ("Points", "0 / 3"),
        ("Points", "2 / 3"),
    ]
    arena.run(2)
    assert (arena.match.result.winners, str(arena.match.result.reason)) == ((1,), "Three")


@BOTH
@pytest.mark.parametrize(
    ("trigger", "winners"),
    [
        ("effects.win = {}", ()),
        ("effects.lose = {}", ()),
        ("seat = 0, effects.lose = {}", (1,)),
        ('seat = "nobody", effects.win = {}', ()),
    ],
)
def test_the_endings_of_one_tick_are_settled_together(start, parent, trigger, winners):
    arena = start(f"triggers.end = {{ every = 1, {trigger} }}", parent)
    arena.run(1)
    assert arena.match.result.winners == winners


def test_a_modes_trigger_hears_the_entities_that_it_selects(start):
    arena = start("""
[triggers.bounty]
on = "destroyed"
of = { side = "enemy", roles = ["seals"] }
effects.count.name = "razed"
""")
    match = arena.match
    match.damage(match.entities.owned_by(1, "seals")[0], 99)
    arena.run(0)
    assert [match.counter(seat, "razed") for seat in (0, 1, None)] == [1, 0, 0]


def test_a_modes_aura_reaches_guns_built_later_and_comes_with_a_save(start, write):
    write("statuses/keen", "modifiers.damage.plus = 5")
    arena = start("")
    aura = 'auras.keen = { status = "keen", seat = 0, to = { side = "own", roles = ["fires"] } }'
    write("modes/mine", f'extends = "versus"\n{aura}')
    arena.reload()
    arena.run(0.5)
    match = arena.match
    free = [(0, z) for z in range(match.board.depth) if match.fits("cannon", (0, z))]
    guns = [match.spawn("cannon", seat, free[seat]) for seat in (0, 1)]
    arena.run(0.1)
    assert [len(gun.statuses) for gun in guns] == [1, 0]


def test_an_offer_is_taken_by_a_command_or_lapses_to_its_first_choice(start):
    arena = start(OFFER)
    arena.run(1)
    match, offer = arena.match, arena.match.offer(0)
    assert list(offer.choices) == ["gold", "iron"]
    assert str(match.command(offer.command("late"))) == "That is not on offer"
    assert match.command(offer.command("iron")) is None
    assert match.offer(0) is None
    arena.run(4)
    assert [(match.counter(s, "gold"), match.counter(s, "iron")) for s in (0, 1)] == [
        (0, 1),
        (1, 0),
    ]


def test_bots_choose_and_their_commands_replay_it(start):
    arena = start(OFFER, players=("squire", "squire"))
    arena.check_conformance(3)
    arena.run(3)
    assert sorted(event.seat for event in arena.events(Chosen)) == [0, 1]
