import subprocess
import sys

import pytest

from cannonade_core.api import Activity, BotDef, Command, Match, Role, Setup, ticks


def play_out(match, rounds=30):
    match.advance(ticks(10_000), until=lambda: match.phase.round > rounds)
    assert not match.problems
    return match


@pytest.mark.parametrize(
    ("mode", "players", "winners"),
    [
        ("ai2", ("squire", "knight"), (1,)),
        ("ai2", ("warlord", "knight"), (0,)),
        ("arsenal", ("knight", "squire"), (0,)),
        ("classic", ("squire", "knight"), (1,)),
        ("single", ("knight",), (0,)),
        ("single", ("warlord",), (0,)),
        ("ai4", ("squire", "dormant", "warlord", "squire"), (2,)),
        ("teams", ("squire", "knight", "squire", "warlord"), (1, 3)),
    ],
)
def test_the_better_bot_plays_each_mode_to_a_win(workshop, mode, players, winners):
    assert play_out(workshop.start(mode, seed=1, players=players).match).result.winners == winners


@pytest.mark.parametrize(("mode", "seconds"), [("arsenal", 80), ("classic", 60)])
def test_bots_play_alike_in_a_copy_a_replay_and_across_a_reload(workshop, mode, seconds):
    arena = workshop.start(mode, seed=2, players=["warlord", "knight"])
    arena.check_conformance(seconds)


def test_in_classic_a_bot_chooses_a_castle_places_its_guns_and_aims_at_walls(workshop):
    arena = workshop.start("classic", players=["knight", "dormant"])
    match = arena.match
    arena.run_until(lambda: match.phase.activity == Activity.BATTLE)
    assert match.log[0][1].action == "choose"
    assert len(match.entities.owned_by(0, Role.FIRES)) == match.rules.opening_cannons
    walls = match.board.walls.copy()
    arena.run(2)
    assert {walls[command.tile] for _, command in match.log if command.action == "fire"} == {1}


@pytest.mark.parametrize("mode", ["duel", "versus", "classic"])
def test_a_bot_that_is_done_lets_a_person_end_the_walls_early(workshop, mode):
    arena = workshop.start(
        mode,
        seed=1,
        players=["human", "knight"],
        rules={("build_seconds" if mode == "classic" else "wall_seconds"): 200},
    )
    match = arena.match
    arena.run_until(lambda: match.phase.activity == Activity.BUILD, within=200)
    phase = match.phase
    assert match.command(Command(0, "ready")) is None
    match.advance(ticks(200), until=lambda: match.phase is not phase)
    assert phase.began + ticks(3) < match.tick < phase.ends - ticks(60)


def test_a_bots_cursor_follows_its_work_and_changes_nothing(workshop):
    seen, unseen = (Match(workshop.load(), Setup("duel", 1, ("knight", "squire"))) for _ in "ab")
    cursors = set()
    for _ in range(200):
        seen.advance(7)
        cursors.add((seen.phase.activity, seen.bot_cursor(0)))
    unseen.advance(seen.tick)
    assert seen.log == unseen.log and not seen.problems
    assert {tile for activity, tile in cursors if activity == Activity.WAIT} == {None}
    acted = {command.tile for _, command in seen.log if command.seat == 0}
    assert acted <= {tile for _, tile in cursors}


def test_the_ladder_runs_from_the_squire_by_the_knight_to_the_warlord(workshop):
    bots = [bot for bot in workshop.load().of(BotDef).values() if "ladder" in bot.tags]
    names = [bot.name for bot in sorted(bots, key=lambda bot: bot.order)]
    assert (names[0], names[-1]) == ("Squire", "Warlord") and "Knight" in names
    assert len({bot.order for bot in bots}) == len(bots) >= 6


def test_a_bot_that_extends_a_rung_joins_the_ladder_only_if_it_asks(workshop):
    workshop.write("bots/cousin.toml", 'extends = "knight"')
    workshop.write("bots/rival.toml", 'extends = "knight"\ntags = { append = ["ladder", "x"] }')
    workshop.write("bots/heir.toml", 'extends = "rival"')
    catalog = workshop.load()
    tags = [catalog.get(BotDef, f"test:{n}").tags for n in ("cousin", "rival", "heir")]
    assert tags == [("stand_in",), ("stand_in", "ladder", "x"), ("stand_in", "x")]


def test_in_a_duel_a_knight_keeps_its_cannons_hits_each_gun_once_and_then_walls(workshop):
    arena = workshop.start(
        "duel", seed=1, players=["knight", "knight"], rules={"battle_seconds": 15}
    )
    match = arena.match
    arena.run_until(lambda: match.phase.activity == Activity.BATTLE, within=60)
    guns, walls = match.entities.owned_by(1, Role.FIRES), match.board.walls.copy()
    assert [gun.definition.id for gun in guns] == ["base:cannon"] * match.rules.caps[0]
    arena.run_until(lambda: match.phase.activity != Activity.BATTLE)
    aims = [c.tile for _, c in match.log if (c.seat, c.action) == (0, "fire")]
    assert set(aims[: len(guns)]) == {gun.tile for gun in guns}
    assert {walls[tile] for tile in aims[len(guns) :]} == {1}
    assert len(set(aims)) > 0.7 * len(aims)


def test_warlord_encloses_prizes(workshop):
    arena = workshop.start("classic", players=["warlord", "squire"])
    match = arena.match
    arena.run_until(lambda: match.phase.activity == Activity.BUILD)
    prizes = (match.board.layer("prizes") > 0) & match.rules.free_tiles(0, match)
    arena.run_until(lambda: match.phase.activity == Activity.ARM)
    assert (match.ground()[prizes] == 0).sum() >= 2


def test_on_the_smallest_board_bots_find_a_nook_for_a_gun_and_finish(workshop):
    match = Match(workshop.load(), Setup("ai2", 1, ("warlord", "knight"), 16, 16))
    assert play_out(match).result is not None


def test_scipy_is_imported_when_a_match_is_set_up_and_neither_before_nor_after():
    script = """
import sys
from cannonade_core.api import Match, Setup
from cannonade_core.loading import Loader
catalog = Loader(search=False).reload().catalog
assert "cannonade_bots" in sys.modules and "scipy" not in sys.modules
match = Match(catalog, Setup("ai2", 0, ("knight", "warlord")))
before = set(sys.modules)
match.advance(2000)
assert match.log and not [name for name in set(sys.modules) - before if "scipy" in name]
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


ODD_CONTENT = {
    "a huge gun": {
        "buildings/huge.toml": 'extends = "cannon"\nsize = 8\nparts = 1\ndraw_weight = 1'
    },
    "a free gun": {"buildings/gift.toml": 'extends = "cannon"\nparts = 0\ndraw_weight = 1'},
    "a harmless gun": {
        "buildings/toy.toml": 'extends = "cannon"\ndraw_weight = 1\nbehaviours.cannon.damage = 0'
    },
    "a building that nothing can feed": {
        "buildings/hog.toml": 'extends = "cannon"\ndraw_weight = 1\nconsumes.gold = 1'
    },
    "a scattered piece": {"pieces/far.toml": "cells = [[8, 8], [-8, 3]]\ndraw_weight = 40"},
}


@pytest.mark.parametrize("case", ODD_CONTENT)
def test_odd_content_keeps_no_bot_from_taking_castles_and_firing(workshop, case):
    for file, text in ODD_CONTENT[case].items():
        workshop.write(file, text)
    arena = workshop.start(
        "ai2", seed=1, players=["warlord", "knight"], rules={"battle_seconds": 2}
    )
    for seat in play_out(arena.match, 1).seats:
        assert seat.statistics["castles_taken"] and seat.statistics["shots"]
