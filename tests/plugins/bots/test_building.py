from itertools import pairwise

import pytest

from cannonade_core.api import Activity, Removed, Role, Spawned

LEGEND = {"k": "castle", "+": "castle", "c": "cannon", "h": "cannon22a", "*": "rocks"}
BOTS = ["squire", "knight", "warlord"]

ENEMY = """
    ..........................
    ..........%%%%%...........
    ..........%KKK%...........
    ..........%KKK%...........
    ..........%KKK%...........
    ..........%%%%%...........
    ..........................
    ..........................
    ..........................
"""
YARD = """
    ..........................
    .....############.........
    .....#kkk.......#.........
    .....#kkk.......#.........
    .....#kkk.......#.........
    .....#..........#.........
    .....############.........
    ..........................
    ..........................
"""
BREACHED = """
    ..........................
    .....##.#####.###.........
    ......kkk.......#.........
    .....#kkk....c............
    .....#kkk.......#.........
    .....#..........#.........
    ......######..###.........
    ..........................
    ..........................
"""
HUGGED = """
    ..........................
    .....#####................
    .....#kkk#......+++.......
    .....#kkk#......+++.......
    .....#kkk#......+++.......
    .....#####................
    ..........................
    ..........................
"""


@pytest.fixture
def play(workshop):
    """Has a bot play Conquest on a board, below an enemy that does nothing, up to a phase."""

    def run(board, bot="knight", to=Activity.BATTLE, *, mode="versus", seed=0, **rules):
        drawing = ENEMY.rstrip() + board
        rules = {"ready_seconds": 0, **rules}
        arena = workshop.lay_out(drawing, LEGEND, mode=mode, seed=seed, players=[bot], rules=rules)
        run_to(arena, to)
        return arena

    return run


def run_to(arena, activity):
    arena.match.advance(10_000, until=lambda: arena.match.phase.activity == activity)
    arena.run(0)


def owned(arena, role):
    return sorted(entity.definition.id for entity in arena.match.entities.owned_by(0, role))


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("seed", range(3))
def test_a_bot_reseals_its_castle_and_guns_in_twice_as_many_actions_as_gaps(play, bot, seed):
    seconds = 14 * (2 if bot == "squire" else 1)
    arena = play(BREACHED, bot, seed=seed, wall_seconds=seconds)
    assert arena["k"].alive
    assert not [event for event in arena.events(Removed) if event.cause == "burned"]


def test_short_of_time_it_saves_the_castle_before_the_guns(play):
    board = HUGGED.replace("+++", "...").replace("#####..", "##.##..", 1)
    arena = play(board.replace("#kkk#......", "#kkk#.....c"), wall_seconds=3)
    assert arena["k"].alive


@pytest.mark.parametrize(("bot", "gap"), [("squire", 60), ("knight", 30), ("warlord", 30)])
def test_a_bot_builds_no_faster_than_its_pace(play, bot, gap):
    log = play(HUGGED, bot, Activity.ARM, wall_seconds=20).match.log
    actions = [tick for tick, command in log if command.action != "turn"]
    assert min(b - a for a, b in pairwise(actions)) == gap


@pytest.mark.parametrize("bot", ["knight", "warlord"])
def test_it_walls_in_a_yard_walks_to_a_castle_and_finishes_a_heavy(play, bot):
    arena = play(HUGGED, bot, wall_seconds=35)
    assert arena["+"].owner == 0
    assert owned(arena, Role.FIRES) == ["base:cannon", "base:cannon", "base:cannon22a"]


def test_with_no_claims_it_leaves_free_castles_alone(play, workshop):
    workshop.write("bots/hermit.toml", 'extends = "knight"\nstrategy.claims = 0')
    arena = play(HUGGED, "test:hermit", wall_seconds=20)
    assert arena["+"].owner is None
    assert owned(arena, Role.FIRES)


def test_without_closed_ground_it_places_no_gun(play):
    arena = play(HUGGED, wall_seconds=0.1)
    assert not [event for event in arena.events(Spawned) if event.definition == "base:cannon"]


def test_it_finishes_a_heavy_from_cannons_that_stand(play):
    arena = play(YARD.replace("#..........#", "#......cc..#"), wall_seconds=0.1, caps=(4,))
    assert owned(arena, Role.FIRES) == ["base:cannon22a"]


def test_it_takes_a_castle_by_ringing_it_and_then_breaching_it(play, workshop):
    arena = play(YARD, wall_seconds=45, battle_seconds=3)
    run_to(arena, Activity.BUILD)
    run_to(arena, Activity.BATTLE)
    assert arena["K"].alive and arena["K"].owner == 0


def test_warlord_stacks_the_walls_round_its_castle(play, workshop):
    workshop.write("bots/homebody.toml", 'extends = "warlord"\nstrategy.besieges = false')
    arena = play(YARD, "test:homebody", Activity.ARM, wall_seconds=20)
    assert all(arena[5, z].storeys for z in (4, 5, 6))


def test_it_shoots_away_rocks_on_its_own_way_to_a_castle_and_no_others(play):
    board = YARD.replace("#kkk.......#.........", "#kkk.......#.*..+++..")
    board = ("\n" + "." * 26) * 6 + board
    arena = play(board.replace(".....#.....", "*....#....."), wall_seconds=0.1)
    arena.run(4)
    assert arena.match.entities.at((18, 5)) is None
    assert arena[0, 3].alive


def test_in_arsenal_every_consumer_that_it_builds_is_supplied(play):
    built = set()
    for seed in range(5):
        arena = play(YARD, mode="arsenal", seed=seed, wall_seconds=0.1, caps=(22,), gun_seconds=60)
        buildings = arena.match.entities.owned_by(0)
        assert not any(entity.lacks for entity in buildings)
        built |= {entity.definition.id for entity in buildings if entity.definition.consumes}
    assert len(built) >= 4


def test_it_uses_a_modders_gun_and_feeds_it_a_resource_of_the_modders_own(play, workshop):
    workshop.write("patches/base/buildings/cannon.toml", "draw_weight = 0")
    workshop.write(
        "buildings/zapper.toml", 'extends = "cannon"\ndraw_weight = 1\nconsumes.mana = 2'
    )
    workshop.write("buildings/well.toml", 'name = "Well"\ndraw_weight = 1\nproduces.mana = 4')
    arena = play(YARD, wall_seconds=0.1, gun_seconds=30)
    assert (owned(arena, Role.FIRES), owned(arena, Role.SUPPLIES)) == (
        ["test:zapper"] * 4,
        ["test:well"] * 2,
    )
    arena.run(4)
    assert arena["K"].health < 120


def test_it_follows_a_modders_recipe(play, workshop):
    workshop.write("patches/base/buildings/cannon.toml", "draw_weight = 0")
    workshop.write("buildings/log.toml", 'name = "Log"\ndraw_weight = 1')
    workshop.write(
        "buildings/ballista.toml",
        'extends = "cannon"\nrecipes.combine = { placed = "log", onto = "log" }',
    )
    arena = play(YARD, wall_seconds=0.1, gun_seconds=10, caps=(2,))
    assert owned(arena, Role.FIRES) == ["test:ballista"]


def test_warlord_opens_a_siege_ring_in_several_places(play):
    arena = play(
        """
        ..%%%%%%%%%%%%%%%%%%......
        ..%..############..%......
        ..%..#kkk.......#..%......
        ..%..#kkk.......#..%......
        ..%..#kkk.......#..%......
        ..%..############..%......
        ..%%%%%%%%%%%%%%%%%%......
        ..........................
        """.rstrip(" "),
        "warlord",
        wall_seconds=0.1,
    )
    # Or it would rightly finish off the enemy's last castle instead.
    arena["K"].health = 10_000
    arena.run(5)
    assert arena.match.seats[1].statistics["walls_lost"] == 5


@pytest.mark.parametrize(("joins", "between"), [("true", 0), ("false", -1)])
def test_where_walls_decide_a_knight_takes_a_castle_with_the_way_to_it(workshop, joins, between):
    workshop.write("bots/it.toml", f'extends = "knight"\nstrategy.joins = {joins}')
    board = """
        ..........................
        ..........................
        ..#########...............
        ..#.......#...............
        ..#.......#...............
        ..#..kkk..#.....+++.......
        ..#..kkk..#.....+++.......
        ..#..kkk..#.....+++.......
        ..#.......#...............
        ..#.......#...............
        ..#########...............
        ..........................
    """
    legend = {"k": "duel_castle", "+": "duel_castle"}
    arena = workshop.lay_out(ENEMY.rstrip() + board, legend, mode="duel", players=["test:it"])
    match = arena.match
    x, z = match.entities.owned_by(None, Role.CASTLE)[0].centre
    arena.run_until(lambda: match.ground()[x, z] == 0, within=25)
    assert match.ground()[x - 4, z] == between
