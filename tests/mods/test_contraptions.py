import tomllib
from pathlib import Path

import pytest

from cannonade_core.api import Beam, BuildingDef, Damaged, Landed, Match, Setup
from cannonade_core.frontend import book_lines

MOD = Path(__file__).parents[2] / "mods/contraptions"


@pytest.fixture(autouse=True)
def added(workshop):
    workshop.add(MOD)


@pytest.fixture(params=["base:cannon", "contraptions:field_gun"])
def cannon(request):
    """The plain gun of each of the pack's modes."""
    return request.param


def lay_out(workshop, board, building, **options):
    return workshop.lay_out(board, {"x": building, "c": "cannon", "s": "soldier"}, **options)


def reload_of(gun):
    return next(b.reload for b in gun.definition.behaviours.values() if hasattr(b, "firepower"))


def test_it_is_short_data_without_a_warning(workshop):
    assert workshop.problems() == []
    assert not list(MOD.rglob("*.py"))
    for file in MOD.glob("[bups]*/*.toml"):
        if file.parent.name != "sounds":
            lines = file.read_text("utf-8").splitlines()
            assert sum(line[:1] not in ("", "#") for line in lines) <= 25, file


def test_each_is_dealt_offered_in_classic_and_in_the_book(workshop):
    catalog = workshop.load()
    things = [b for b in catalog.of(BuildingDef).values() if "contraption" in b.tags]
    dealt = Match(catalog, Setup("contraptions")).stock.buildings
    classic = tomllib.loads((MOD / "modes/classic_contraptions.toml").read_text("utf-8"))
    offered = classic["triggers"]["gift"]["effects"]["offer"]["choices"]
    assert len(things) == len(offered) == 11
    for thing in things:
        assert dealt[thing.id].draw_weight > 0
        assert book_lines(thing, catalog)
    assert things[0].id not in Match(catalog, Setup("duel")).stock.buildings


def test_it_conforms(workshop):
    workshop.check_conformance("contraptions")


def test_frost_slows_the_guns_round_its_landing(workshop, cannon):
    arena = workshop.lay_out("x . . 1 . . . .", {"x": "frost_gun"})
    gun = arena.match.spawn(cannon, 1, (5, 0))
    usual = reload_of(gun)
    arena.fire("x", "1")
    arena.run(2)
    assert reload_of(gun) > usual
    arena.run(5)
    assert reload_of(gun) == usual


def test_the_drum_hastens_guns_while_it_stands(workshop, cannon):
    arena = lay_out(workshop, "x", "war_drum")
    gun = arena.match.spawn(cannon, 0, (2, 0))
    usual = reload_of(gun)
    arena.run(0.1)
    assert reload_of(gun) < usual
    arena.match.remove(arena["x"], "destroyed")
    arena.run(0.1)
    assert reload_of(gun) == usual


def test_fire_creeps_along_a_wall_and_dies_out(workshop):
    losses = []
    for seed in range(6):
        arena = lay_out(workshop, "x . . . " + "% " * 12, "fire_pot", seed=seed)
        arena.fire("x", (9, 0))
        arena.run(30)
        losses.append(12 - len(arena.match.entities.with_role("seals")))
    assert min(losses) == 1 < max(losses) < 12


def test_a_thrown_mine_waits_for_an_enemy_to_build_beside_it(workshop):
    arena = lay_out(workshop, "x . . . . . 1 % %", "mine_thrower")
    arena.fire("x", "1")
    arena.run(10)
    arena.assert_board("x . . . . . ? % %")
    arena.match.spawn("wall", 1, (5, 0))
    arena.run(1)
    arena.assert_board("x . . . . . . . %")


def test_a_mine_goes_off_under_enemy_soldiers_only(workshop):
    for owner, is_left in ((0, True), (1, False)):
        arena = workshop.lay_out(
            "s . . . . . . w\n. . . x . . . .",
            {"x": "mine", "s": ("soldier", owner), "w": ("wall", 1 - owner)},
        )
        arena.run(5)
        assert arena["x"].alive == arena["s"].alive == is_left


def test_the_smithy_mends_the_weakest_first(workshop):
    arena = lay_out(workshop, "c x c", "smithy")
    arena[0, 0].health, arena[2, 0].health = 30, 10
    arena.run(2)
    assert (arena[0, 0].health, arena[2, 0].health) == (30, 20)


def test_lightning_leaps_from_gun_to_gun(workshop):
    leaps = []
    for seed in range(4):
        arena = lay_out(workshop, "x . . . . 1 C . C . C . C", "storm_coil", seed=seed)
        arena.fire("x", "1")
        arena.run_until(lambda arena=arena: arena.events(Landed))
        arena.run(0.8)
        shocked = [gun for gun in arena.match.entities if not arena.match.working(gun)]
        assert len(shocked) == len(arena.events(Beam))
        leaps.append(len(shocked))
    assert min(leaps) >= 1 and max(leaps) >= 3


def test_thorns_sting_the_gun_that_breaks_a_wall(workshop):
    arena = lay_out(workshop, "x # . . . C", "bramble")
    arena.fire("C", "#")
    arena.run(2)
    assert arena["C"].health < 40


def test_the_veteran_gains_ranks_with_kills(workshop):
    arena = lay_out(workshop, "x . " + "% " * 14, "veteran")
    for x in range(2, 16):
        arena.fire("x", (x, 0))
        arena.run(3)
    assert 2 <= len(arena["x"].statuses) <= 5
    assert reload_of(arena["x"]) < 2.3


@pytest.mark.parametrize("mode", ["contraptions", "classic_contraptions"])
def test_soldiers_and_a_balloon_cross_to_the_enemy(workshop, mode):
    arena = workshop.start(mode, players=["squire", "squire"], seed=1)
    match, taken = arena.match, set()
    arena.run_until(lambda: match.phase.activity == "arm")
    for building in ("barracks", "balloon_mast"):
        tiles = zip(*(match.ground() == 0).nonzero(), strict=True)
        match.spawn(building, 0, next(tile for tile in tiles if match.fits(building, tile)))

    def soldiers_at_a_wall():
        taken.update(gun.id for gun in match.entities if gun.on_loan)
        blows = [event for event in arena.events(Damaged) if event.attacker == 0]
        return taken and any(event.damage == 4 for event in blows)

    arena.run_until(soldiers_at_a_wall, within=90)


def test_a_key_calls_a_barrage_and_then_rests(workshop):
    arena = lay_out(workshop, "x . . . . .\n. . . . 1 .\n. . . . . .", "signal_tower")
    arena.command(0, "press/g", "1")
    arena.run(4)
    landings = [event.tile for event in arena.events(Landed)]
    assert len(landings) == 6
    assert all(abs(x - 4) <= 1 and abs(z - 1) <= 1 for x, z in landings)
    assert arena.refusal(0, "press/g", "1") == "It is not ready yet"


@pytest.mark.parametrize("mode", ["hill", "classic_hill"])
def test_three_crowns_win_the_hill(workshop, mode):
    arena = workshop.start(mode, players=["knight", "squire"], seed=2)
    arena.run(500)
    result = arena.match.result
    assert str(result.reason) == "King of the hill"
    assert arena.match.counter(result.winners[0], "crowns") == 3
