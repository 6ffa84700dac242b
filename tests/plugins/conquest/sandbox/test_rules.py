import pytest

from cannonade_core.api import Arc, Command

LEGEND = {"k": "castle", "c": "cannon", "h": "cannon22a", "q": "cannon22d", "s": "supply"}
DUEL = """
    KKK..C
    KKK...
    KKK...
    ......
    kkk...
    kkk...
    kkk..c
"""
EMPTY = "\n".join(["......"] * 5)


@pytest.fixture
def battle(workshop):
    return lambda board, **rules: workshop.lay_out(board, LEGEND, mode="sandbox", rules=rules)


@pytest.fixture
def editor(battle):
    return lambda board=EMPTY: battle(board, editing=True)


def test_a_gun_fires_at_once_and_needs_no_ring(battle):
    arena = battle(DUEL)
    arena.command(0, "fire", "C")
    arena.run(1)
    assert arena["C"].health == 30


def test_a_side_without_a_standing_castle_has_lost(battle):
    arena = battle(DUEL)
    arena["K"].health = 10
    arena.command(0, "fire", "K")
    arena.run(1)
    assert arena.match.result.winners == (0,)


def test_castles_that_fall_in_one_tick_are_a_draw(battle):
    arena = battle(DUEL)
    arena["K"].health = arena["k"].health = 10
    arena.command(0, "fire", (1, 5))
    arena.command(1, "fire", (1, 1))
    arena.run(1)
    assert (arena.match.result.winners, str(arena.match.result.reason)) == ((), "No castle is left")


@pytest.mark.parametrize(("rules", "ticks"), [({}, 5400), ({"limit_seconds": 2}, 60)])
def test_it_is_a_draw_at_the_limit(battle, rules, ticks):
    arena = battle(DUEL, **rules)
    arena.run(200)
    assert (arena.match.result.winners, arena.match.tick) == ((), ticks)


def test_it_is_a_draw_once_nothing_can_fire_and_nothing_flies(battle):
    arena = battle("""
        KKK.QQ
        KKK.QQ
        KKK.S.
        kkk...
        kkk...
        kkk..c
    """)
    arena.match.remove(arena["c"])
    arena.match.remove(arena["S"])
    arena.match.launch("base:shell", arena["Q"], (9, 9), 10, Arc(20, 1))
    arena.run(0.5)
    assert arena.match.result is None
    arena.run(1)
    assert str(arena.match.result.reason) == "No gun can fire"


def test_a_stunned_gun_keeps_the_battle_going(battle):
    arena = battle(DUEL)
    arena.match.remove(arena["C"])
    arena.match.stun(arena["c"], 2)
    arena.run(5)
    assert arena.match.result is None


def test_the_tools_work_only_in_the_editor_and_guns_only_outside_it(battle):
    assert battle(DUEL).refusal(0, "build", (4, 3), "base:wall")
    assert battle(DUEL, editing=True).refusal(0, "fire", "C")


def test_a_castle_comes_with_its_ring_where_that_fits(editor):
    arena = editor("""
        ......
        ......
        ....C.
        ......
        ......
    """)
    arena.command(0, "build", (2, 2), "base:castle")
    arena.assert_board("""
        #####.
        #kkk#.
        #kkkC.
        #kkk#.
        #####.
    """)


def test_the_editor_fuses_as_the_game_does_and_erases_a_whole_building(editor):
    arena = editor("cc\nc.")
    assert arena.match.preview(Command(0, "build", (1, 0), "base:cannon")).fusion
    arena.command(0, "build", (1, 0), "base:cannon")
    arena.assert_board("hh\nhh")
    arena.command(1, "erase", (1, 1))
    arena.assert_board("..\n..")


def test_a_ghost_says_why_it_does_not_fit(editor):
    match = editor(".#").match
    ghosts = [match.preview(Command(0, "build", t, "base:flak22")) for t in ((0, 0), (15, 3))]
    assert [str(g.reason) for g in ghosts] == ["In the way: Wall", "It does not fit on the board"]


def test_a_turn_is_for_the_next_building_and_a_storey_for_a_wall(editor):
    arena = editor("#.")
    arena.command(0, "turn")
    arena.command(0, "build", (1, 0), "base:cannon")
    arena.command(0, "stack", (0, 0))
    assert (arena[1, 0].turns, arena[0, 0].storeys) == (1, 1)
    assert arena.refusal(0, "stack", (0, 0)) == "That wall already has a storey"
    assert arena.refusal(0, "stack", (1, 0)) == "A storey goes on a wall"


def test_the_palette_has_a_mods_building_but_none_that_is_parked(workshop, editor):
    workshop.write("buildings/tower.toml", 'name = "Tower"')
    workshop.write("buildings/shed.toml", 'name = "Shed"\nparked = true')
    arena = editor()
    labels = [str(tool.label) for tool in arena.match.tools()]
    assert labels[:5] == ["Wall", "Storey", "Erase", "Castle", "Cannon"]
    assert ("Tower" in labels, "Shed" in labels, "Ruin" in labels) == (True, False, False)
    assert arena.refusal(0, "build", (0, 0), "test:shed") == "That building is not in play"


def test_a_battle_of_bots_repeats_copies_and_reloads(workshop):
    workshop.lay_out(DUEL, LEGEND, mode="sandbox", players=["knight"] * 2).check_conformance(8)
