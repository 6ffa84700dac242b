"""Saves the cookbook's files as a mod, and checks that each idea does what its heading says."""

import re
from pathlib import Path

import pytest

from cannonade_core.api import Terrain

PAGE = Path(__file__).parents[2] / "docs/modders/cookbook.md"
FILE = re.compile(r"^```toml\n# mods/(\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
CASTLES = "k k k . K K K\n" * 3 + ". . . . . . ."


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookbook")
    for name, text in FILE.findall(PAGE.read_text("utf-8")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "cookbook"


@pytest.fixture(autouse=True)
def added(workshop, mod):
    workshop.add(mod)


def facing_a_cannon(workshop, building):
    return workshop.lay_out("x # . . C . 1", {"x": building, "c": "cannon"})


def test_it_loads_without_a_warning(workshop):
    assert workshop.problems() == []


def test_the_leech_heals_by_hitting(workshop):
    arena = facing_a_cannon(workshop, "leech")
    arena["x"].health = 20
    arena.fire("x", "C")
    arena.run(2)
    assert arena["x"].health == 25


def test_the_berserker_hits_twice_as_hard_while_damaged(workshop):
    arena = facing_a_cannon(workshop, "berserker")
    arena.match.damage(arena["x"], 20)
    arena.run(1)
    arena.fire("x", "C")
    arena.run(2)
    assert arena["C"].health == 20


def test_the_hot_gun_jams_at_its_third_shot(workshop):
    arena = facing_a_cannon(workshop, "hot_gun")
    for _ in range(3):
        arena.fire("x", "1")
        arena.run(1)
    assert arena["x"].statuses == ("cookbook:jammed",)
    assert arena.refusal(0, "fire", "1")


def test_a_wall_grows_back(workshop):
    arena = facing_a_cannon(workshop, "cannon")
    arena.fire("C", "#")
    arena.run(5)
    assert arena.match.entity_at((1, 0)) is None
    arena.run(5)
    assert arena[1, 0].owner == 0


def test_the_shell_floods(workshop):
    arena = facing_a_cannon(workshop, "rain_maker")
    arena.fire("x", "1")
    arena.run(2)
    assert (arena.match.board.terrain == Terrain.WATER).sum() == 6


def test_the_mint_earns_a_ward(workshop):
    arena = facing_a_cannon(workshop, "mint")
    assert arena.refusal(0, "press/h", "#")
    arena.run(6)
    arena.command(0, "press/h", "#")
    arena.fire("C", "#")
    arena.run(1.5)
    assert arena["#"].alive
    assert arena.match.counter(0, "gold") == 0


def test_the_storm_stone_strikes_a_gun(workshop):
    arena = facing_a_cannon(workshop, "storm_stone")
    arena.run(9)
    assert arena["C"].health == 20


def test_three_guns_win_the_hunt(workshop):
    arena = workshop.lay_out(CASTLES, {"k": "castle"}, mode="gun_hunt")
    for x in range(3):
        arena.match.remove(arena.match.spawn("cannon", 0, (x, 0)), "destroyed")
        arena.run(0.1)
    assert arena.match.result.winners == (1,)


def test_wolves_come_for_the_walls(workshop):
    arena = workshop.start("wolves", players=["human", "human"], rules={"wall_seconds": 10})
    arena.run_until(lambda: arena.match.entities.units(), within=60)
    assert [wolf.owner for wolf in arena.match.entities.units()] == [None] * 4


def test_research_reaches_guns_that_are_built_later(workshop):
    arena = workshop.lay_out(CASTLES, {"k": "castle"}, mode="research")
    arena.run_until(lambda: arena.match.offer(0), within=60)
    assert arena.match.command(arena.match.offer(0).command("powder")) is None
    guns = [arena.match.spawn("cannon", seat, (seat, 0)) for seat in (0, 1)]
    arena.run(1)
    assert [gun.statuses for gun in guns] == [("cookbook:furious",), ()]


def test_the_dome_stops_three_shots(workshop):
    arena = workshop.lay_out("c . . . . . . D %", {"c": "cannon", "d": "dome"})
    standing = []
    for _ in range(4):
        arena.fire("c", "%")
        arena.run(2.5)
        standing.append(arena["%"].alive)
    assert standing == [True, True, True, False]


def test_the_necromancer_raises_units_and_no_walls(workshop):
    arena = workshop.lay_out("n . W %", {"n": "necromancer", "w": "wolf"})
    arena.match.damage(arena["W"], 99)
    arena.match.damage(arena["%"], 99)
    arena.run(0.1)
    arena.assert_board("n . w .")


def test_bankers_get_interest_and_the_loser_alms(workshop):
    arena = workshop.lay_out(CASTLES, {"k": "castle"}, mode="bankers")
    for seat, gold, score in [(0, 90, 9000), (1, 29, 0)]:
        arena.match.set_counter(seat, "gold", gold)
        arena.match.set_counter(seat, "score", score)
    arena.run_until(lambda: arena.match.counter(0, "gold") != 90, within=60)
    assert [arena.match.counter(seat, "gold") for seat in (0, 1)] == [95, 34]
