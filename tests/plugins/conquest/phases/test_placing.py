from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_conquest.ground import reach_of
from cannonade_conquest.phases.placing import deal
from cannonade_core.api import Activity, Command, Hand, Role, square

ARM = Activity.ARM
YARD = """
    ########
    #......#
    #12....#
    #34....#
    ########
"""


def reach(arena, width, depth):
    mask = arena.match.rules.reach(0, arena.match) & arena.match.board.vacant(0)
    return ["".join("+" if mask[x, z] else "." for x in range(width)) for z in range(depth)][::-1]


def test_reach_is_two_tiles_from_a_wall(conquest):
    arena = conquest("......\n" * 3 + "..#...\n......\n......")
    assert reach(arena, 6, 6) == ["......", "+++++.", "+++++.", "++.++.", "+++++.", "+++++."]


def test_a_structure_between_blocks_reach_one_step_along_the_longer_axis(conquest):
    arena = conquest(".....\n.....\n.*...\n..#c.\n.....\n.....")
    assert reach(arena, 5, 5) == [".++++", "+.++.", "++...", "++++.", "+++++"]


@pytest.mark.parametrize(
    ("symbol", "reaches"), [("k", True), ("+", False), ("x", False), ("K", False)]
)
def test_only_a_held_castle_gives_reach(conquest, symbol, reaches):
    arena = conquest(f"{symbol * 3}..\n{symbol * 3}.1\n{symbol * 3}..", hand="one")
    assert (arena.refusal(0, "place", "1") is None) == reaches


def test_a_gun_gives_no_reach(conquest):
    assert "Out of reach" in conquest("c1", hand="one").refusal(0, "place", "1")


def test_a_piece_needs_only_one_cell_in_reach(conquest):
    arena = conquest("#..1..", hand="four")
    arena.command(0, "place", "1")
    assert arena.draw().replace(" ", "").splitlines()[-1].startswith("#.####.")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("#1*", "In the way: Rocks"),
        ("#1%", "In the way: Wall"),
        ("#1#", "In the way: Wall"),
        ("#1~", "You cannot build on water"),
        ("#1_", "You cannot build on a hole"),
        ("..............#1", "That is off the board"),
    ],
)
def test_every_cell_must_be_free(conquest, row, reason):
    assert conquest(row, hand="two").refusal(0, "place", "1") == reason


def test_burning_ground_is_not_free(conquest):
    arena = conquest("#1", hand="one")
    arena.match.board.ignite(arena.tile("1"), 30)
    assert arena.refusal(0, "place", "1") == "The ground is burning"
    arena.run(1)
    assert arena.refusal(0, "place", "1") is None


def test_nobody_builds_inside_another_players_ring(conquest):
    arena = conquest("%%%%\n%#1%\n%%%%", hand="one")
    assert arena.refusal(0, "place", "1") == "That is inside another player's ring"


@pytest.mark.parametrize(
    ("turns", "cells"),
    [
        (1, {(0, 1), (0, -1), (1, 0)}),
        (-1, {(0, 1), (0, -1), (-1, 0)}),
        (2, {(1, 0), (-1, 0), (0, -1)}),
    ],
)
def test_a_piece_turns_clockwise_about_the_cursor(conquest, turns, cells):
    arena = conquest(".....\n#.1..\n.....", hand="t")
    arena.command(0, "turn", value=turns)
    ghost = arena.match.preview(Command(0, "place", (2, 1)))
    assert {(x - 2, z - 1) for x, z in ghost.tiles} == {(0, 0), *cells}


def test_a_piece_stacks_once_on_own_walls(conquest):
    arena = conquest("###%", hand="two")
    assert arena.match.preview(Command(0, "place", (0, 0))).storey
    assert arena.refusal(0, "place", (2, 0)) is not None
    arena.command(0, "place", (0, 0))
    assert [arena[x, 0].storeys for x in range(3)] == [1, 1, 0]
    arena.match.seats[0].hand = Hand("piece", "base:two")
    assert arena.refusal(0, "place", (1, 0)) == "That wall already has a storey"


@pytest.mark.parametrize(("phase", "wait"), [(Activity.BUILD, 90), (ARM, 9)])
def test_after_a_discard_the_next_one_takes_a_while(conquest, phase, wait):
    arena = conquest(YARD, phase)
    began = arena.match.tick
    arena.command(0, "discard")
    arena.run_until(lambda: arena.refusal(0, "discard") is None)
    assert arena.match.tick - began == wait


def test_pieces_are_drawn_by_weight_and_arrive_turned(conquest):
    match = conquest(".").match
    hands = []
    for _ in range(5000):
        deal(match.rules, 0, match)
        hands.append(match.seats[0].hand)
    weights = {"one": 30, "two": 25, "three": 15, "four": 10, "s": 10, "t": 6, "cross": 4}
    drawn = Counter(hand.id.removeprefix("base:") for hand in hands)
    assert {name: n / 50 for name, n in drawn.items()} == pytest.approx(weights, abs=1.5)
    assert {hand.turns for hand in hands} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("mode", "dealt"), [("versus", {"cannon"}), ("arsenal", {"cannon", "upgrade_a", "upgrade_b"})]
)
def test_only_unparked_buildings_are_dealt(conquest, mode, dealt):
    match = conquest(".", ARM, mode=mode).match
    drawn = {deal(match.rules, 0, match) or match.seats[0].hand.id for _ in range(60)}
    assert drawn == {f"base:{name}" for name in dealt}


def test_guns_stop_at_the_cap_and_a_dead_one_frees_its_part_at_once(conquest):
    arena = conquest(YARD, ARM)
    for x in range(1, 7):
        arena.command(0, "place", (x, 3))
    assert "No parts left" in arena.refusal(0, "place", "3")
    arena.match.damage(arena[1, 3], 40)
    assert arena.refusal(0, "place", "3") is None


def test_the_ghost_shows_the_fusion_that_the_fourth_cannon_makes(conquest):
    arena = conquest(YARD, ARM)
    for symbol in "123":
        arena.command(0, "place", symbol)
    assert (
        arena.match.preview(Command(0, "place", arena.tile("4"))).fusion.product == "base:cannon22a"
    )
    arena.command(0, "place", "4")
    assert arena[1, 1].definition.id == "base:cannon22a"
    assert arena.match.rules.allowance(0, arena.match) == 2


def test_a_placement_that_completes_a_recipe_needs_no_reach(conquest):
    arena = conquest("cc\nc1.2", ARM)
    assert arena.refusal(0, "place", "1") is None
    assert "Out of reach" in arena.refusal(0, "place", "2")


commands = st.builds(
    Command,
    st.integers(0, 1),
    st.sampled_from(["place"] * 6 + ["turn", "discard", "fire", "fire", "win", "dance"]),
    st.none() | st.tuples(st.integers(-2, 15), st.integers(-2, 15)),
    st.sampled_from([None, 1, -1, "left"]),
)


@settings(max_examples=30)
@given(st.lists(commands | st.integers(1, 90), min_size=30, max_size=80))
def test_any_commands_keep_the_board_whole_and_refused_ones_change_nothing(conquest, steps):
    match = conquest(YARD, wall_seconds=3, battle_seconds=3, mode="arsenal", gun_seconds=3).match
    for step in steps:
        if isinstance(step, int):
            match.advance(step)
            continue
        before, ghost = match.state_hash(), match.preview(step)
        reason = match.command(step)
        assert ghost is None or ghost.reason == reason
        assert reason is None or match.state_hash() == before
    standing = {tile: entity for entity in match.entities for tile in entity.tiles}
    assert (
        len(standing) == (match.board.occupant > 0).sum() == sum(e.size**2 for e in match.entities)
    )
    assert all(match.entities.at(tile) is entity for tile, entity in standing.items())
    assert (match.board.walls >= 0).sum() == len(match.entities.with_role(Role.SEALS))
    assert sum(entity.parts for entity in match.entities.owned_by(0)) <= 12
    assert not match.problems


near_edges = st.tuples(*[st.sampled_from([0, 1, 2, 3, 12, 13, 14, 15])] * 2)


@given(st.dictionaries(near_edges, st.sampled_from("##%*"), max_size=20))
def test_reach_equals_its_definition_on_any_board(workshop, standing):
    rows = ["".join(standing.get((x, z), ".") for x in range(16)) for z in reversed(range(16))]
    match = workshop.lay_out("\n".join(rows), {"*": "rocks"}).match
    expected = {
        (x + dx, z + dz)
        for (x, z), symbol in standing.items()
        for dx, dz in square((-2, -2), 5)
        if symbol == "#"
        and (dx or dz)
        and (max(abs(dx), abs(dz)) == 1 or (x + int(dx / 2), z + int(dz / 2)) not in standing)
    }
    mask = reach_of(0, match)
    assert {t for t in square((0, 0), 16) if mask[t]} == {t for t in expected if t in match.board}
