from pathlib import Path

import pytest

from cannonade_core.api import BuildingDef, Landed, ModeDef, outline
from cannonade_core.loading import load
from cannonade_core.sim.replay import play_out

MODS = Path(__file__).parents[2] / "mods"
EXAMPLES = ("blitz", "guild", "king_of_the_hill", "lobber", "masonry", "sapper")


def lost(entity):
    return entity.definition.health - entity.health


def test_the_examples_are_off_until_asked_for():
    content = load([MODS], search=False)
    assert {mod.state for mod in content.mods if mod.id in EXAMPLES} == {"disabled"}
    assert not [problem for problem in content.problems if problem.mod in EXAMPLES]


def test_they_all_load_together_without_a_warning(workshop):
    workshop.add(*(MODS / mod for mod in EXAMPLES))
    assert workshop.problems() == []


@pytest.mark.parametrize("mod", EXAMPLES[1:])
def test_each_conforms(workshop, mod):
    workshop.add(MODS / mod, MODS / "masonry")
    workshop.check_conformance(mod)


def test_the_lobber_flattens_three_by_three_and_cannot_fire_close_up(workshop):
    workshop.add(MODS / "lobber")
    arena = workshop.lay_out(
        """
        . . . . . . . . % % % %
        b . 1 . . . . . % % % %
        . . . . . . . . % % % %
        """,
        {"b": "lobber"},
    )
    assert arena.refusal(0, "fire", "1")
    arena.fire("b", (9, 1))
    arena.run(5)
    arena.assert_board(
        """
        . . . . . . . . . . . %
        b . . . . . . . . . . %
        . . . . . . . . . . . %
        """
    )


def test_blitz_reaches_every_gun_and_one_mode(workshop):
    workshop.add(MODS / "lobber")
    before = workshop.load()
    workshop.add(MODS / "blitz")
    after = workshop.load()
    for gun in ("cannon", "cannon22a", "lobber"):
        old, new = (c.get(BuildingDef, gun).behaviours["cannon"].reload for c in (before, after))
        assert new == old / 2
    assert after.get(BuildingDef, "lobber").draw_weight == 0.8
    rules = after.get(ModeDef, "versus").rules
    assert (rules.wall_seconds, rules.caps[-1]) == (30, 20)


def test_the_mason_mends_its_own_worst_building_in_reach_first(workshop):
    workshop.add(MODS / "masonry")
    arena = workshop.lay_out("m c c C . c", {"m": "mason", "c": "cannon"})
    guns = [arena[x, 0] for x in (1, 2, 3, 5)]
    for gun, damage in zip(guns, (5, 20, 30, 30), strict=True):
        arena.match.damage(gun, damage)
    arena.run(0)
    arena.run(3)
    assert list(map(lost, guns)) == [5, 10, 30, 30]
    arena.run(6)
    assert list(map(lost, guns)) == [0, 0, 30, 30]


def test_the_guildhall_mends_and_then_raises_walls(workshop):
    workshop.add(MODS / "masonry", MODS / "guild")
    arena = workshop.lay_out(
        """
        g g . . .
        g g # c %
        """,
        {"g": "guildhall", "c": "cannon"},
    )
    arena.match.damage(arena["c"], 10)
    arena.run(1.5)
    assert (lost(arena["c"]), arena["#"].storeys) == (0, 0)
    arena.run(5)
    assert (arena["#"].storeys, arena["%"].storeys) == (1, 0)


def test_the_sapper_shoots_where_the_ring_is_thinnest(workshop):
    workshop.add(MODS / "sapper")
    board = """
        . . . . . . .
        . % % % % % .
        . % K K K % .
        . % K K K % .
        . % K K K % .
        . % % % % % .
        c . . . . . .
    """
    arena = workshop.lay_out(board, {"k": "castle", "c": "cannon"}, players=["sapper"])
    for wall in arena.match.entities.owned_by(1, "seals"):
        if wall.tile != (5, 3):
            arena.match.stack(wall)
    arena.run_until(lambda: arena.events(Landed), within=5)
    assert arena.events(Landed)[0].tile == (5, 3)


def test_ringing_the_hill_wins_a_crown_and_the_ring_then_falls(workshop):
    workshop.add(MODS / "king_of_the_hill")
    arena = workshop.start(
        "king_of_the_hill", players=["human", "human"], rules={"crowns_to_win": 2}
    )
    match = arena.match
    x, z = match.rules.hill(match)

    def ring_the_hill():
        for tile in outline((x - 2, z - 2), 5):
            match.spawn("wall", 1, tile)

    ring_the_hill()
    arena.run_until(lambda: match.phase.round == 2)
    assert [str(panel.readings[-1].value) for panel in match.hud(0).panels] == ["0 / 2", "1 / 2"]
    assert [entity.owner for entity in match.entities.near((x, z), 2)] == [None]
    ring_the_hill()
    arena.run_until(lambda: match.result)
    assert (match.result.winners, match.phase.round) == ((1,), 2)


def test_bots_fight_for_the_hill(workshop):
    workshop.add(MODS / "king_of_the_hill")
    match = workshop.start("king_of_the_hill", players=["knight", "knight"], seed=1).match
    play_out(match)
    assert match.result is not None
    assert any(seat.statistics.get("crowns") for seat in match.seats)
