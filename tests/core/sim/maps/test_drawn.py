import pytest

from cannonade_core.api import Highlight, Match, Role, Setup, SetupError, Terrain
from cannonade_core.sim import saving
from cannonade_core.sim.maps.entry import MapDef

GIFT = """
[triggers.gift]
every = 1
once = true
effects.spawn = { building = "cannon", to = { tiles = "land", zone = "hill", count = 1 } }
"""


def castles(match):
    return [(c.definition.id, c.owner, c.tile) for c in match.entities.with_role(Role.CASTLE)]


@pytest.mark.parametrize(
    ("mirror", "shape", "corners"),
    [
        ("z", (18, 22), [(6, 4), (6, 15)]),
        ("turn_z", (18, 22), [(6, 4), (9, 15)]),
        ("xz", (36, 22), [(6, 4), (6, 15), (27, 4), (27, 15)]),
    ],
)
def test_the_copies_go_to_the_next_seats(workshop, draw, mirror, shape, corners):
    draw(mirror=mirror)
    match = workshop.start("ai4" if mirror == "xz" else "duel", map="isle").match
    assert match.board.shape == shape
    assert [castle[1:] for castle in castles(match)] == list(enumerate(corners))


def test_each_mode_brings_its_own_castle_wall_and_yard(workshop, draw):
    draw()
    duel, versus, classic = (
        workshop.start(mode, map="isle", players=["human"] * 2).match
        for mode in ("duel", "versus", "classic")
    )
    assert castles(duel)[0] == ("base:duel_castle", 0, (6, 4))
    assert [len(m.entities.owned_by(0, Role.SEALS)) for m in (duel, versus, classic)] == [32, 16, 0]
    assert castles(classic) == [("classic:castle", 0, (6, 4)), ("classic:castle", 1, (6, 16))]


def test_a_mode_names_a_map_and_keeps_what_it_inherits(workshop, draw):
    draw()
    workshop.write("modes/own.toml", 'extends = "duel"\nmap = { kind = "drawn", id = "isle" }')
    match = workshop.start("own").match
    assert (match.board.shape, castles(match)[0][0]) == ((18, 22), "base:duel_castle")
    assert len(match.entities.owned_by(0, Role.SEALS)) == 32
    with pytest.raises(SetupError, match="drawn 18 x 22"):
        Match(match.catalog, Setup("own", depth=30))


def test_the_case_or_the_legend_says_whose_a_figure_is(workshop, draw):
    legend = 'c = "cannon"\nx = { building = "cannon", seat = 1 }\n"&" = { unit = "ship" }'
    tall = "\n".join(". " * 20 for _ in range(20))
    keeps = {
        (x + at, z): s for at, s in ((0, "k"), (9, "K")) for x in (4, 5, 6) for z in (8, 9, 10)
    }
    sea = {(0, 19): "~", (1, 19): "&", (2, 19): "~", (9, 19): "&"}
    draw({**keeps, **sea, (1, 1): "c", (2, 1): "C", (3, 1): "x"}, legend, None, tall)
    match = workshop.start("duel", map="isle").match
    assert [match.entity_at((x, 1)).owner for x in (1, 2, 3)] == [0, 1, 1]
    assert [unit.owner for unit in match.entities.units()] == [None, None]
    assert [match.board.terrain[x, 19] for x in (1, 9)] == [Terrain.WATER, Terrain.LAND]


def test_seats_that_the_mode_lacks_leave_neutral_castles(workshop, draw):
    draw({(2, 2): "c"}, 'c = "cannon"', "xz")
    match = workshop.start("three_corners", map="isle").match
    assert [castle[1] for castle in castles(match)] == [0, 1, 2, None]
    assert len(match.entities.with_role(Role.FIRES)) == 3


def test_a_zone_is_marked_and_a_trigger_of_the_map_acts_in_it(workshop, draw):
    draw(more=GIFT + "seat = 0\n")
    arena = workshop.start("duel", map="isle", players=["human"] * 2)
    hill = {(x, z) for x in (15, 16) for z in (7, 8, 13, 14)}
    assert hill in [set(m.tiles) for m in arena.match.marks(0) if isinstance(m, Highlight)]
    saved = saving.encode(arena.match)
    twin = saving.decode(arena.match.catalog, arena.match.setup, saved)
    arena.run(2)
    twin.advance(60)
    [gun] = arena.match.entities.with_role(Role.FIRES)
    assert (gun.tile in hill, twin.state_hash()) == (True, arena.match.state_hash())


def test_a_hidden_zone_is_not_marked(workshop, draw):
    draw(more="[zones.hill]\nhidden = true")
    marks = workshop.start("duel", map="isle").match.marks(0)
    assert not any(isinstance(mark, Highlight) and (15, 7) in mark.tiles for mark in marks)


def test_a_saved_drawing_shows_in_the_running_match_but_for_what_seats_own(workshop, draw):
    draw()
    match = workshop.start("duel", map="isle").match
    before = castles(match)
    moved = {(x, z): "k" if x > 6 else "." for x in range(6, 10) for z in (4, 5, 6)}
    draw({**moved, (15, 3): ".", (13, 3): "^", (1, 1): "~", (15, 7): "."})
    match.swap(workshop.load())
    assert (match.entity_at((15, 3)), match.entity_at((13, 18)).definition.id) == (
        None,
        "base:mountain",
    )
    assert (match.board.terrain[1, 20], match.board.layer("zone/hill")[15, 7]) == (Terrain.WATER, 0)
    assert (castles(match), match.problems) == (before, [])


def test_a_map_that_is_not_in_play_leaves_the_hash_alone(workshop, draw):
    before = workshop.start("duel").match.state_hash()
    draw()
    assert workshop.start("duel").match.state_hash() == before


def test_classic_gives_a_seat_the_castles_on_its_home_ground(workshop):
    match = workshop.start("classic", map="old_river", players=["human"] * 2).match
    assert [len(match.entities.owned_by(seat, Role.CASTLE)) for seat in (0, 1)] == [4, 4]


def test_drawn_home_ground_needs_no_castle_on_its_bank(workshop, draw):
    draw({(0, 10): "2"}, "2 = { home = 0 }")
    match = workshop.start("classic", map="isle").match
    assert [match.rules.free_tiles(seat, match)[0, 10] for seat in (0, 1)] == [True, False]


def test_every_map_of_ours_gives_each_seat_the_same(workshop):
    catalog, modes = workshop.load(), {2: "duel", 3: "three_corners", 4: "ai4"}
    maps = [drawn for drawn in catalog.of(MapDef).values() if drawn.listed and drawn.seats > 1]
    assert len(maps) >= 10
    for drawn in maps:
        match = Match(catalog, Setup(modes[drawn.seats], map=drawn.id), bots=False)
        owned = [
            sorted(e.definition.id for e in match.entities.owned_by(s.index)) for s in match.seats
        ]
        assert (owned, match.problems) == ([owned[0]] * drawn.seats, []), drawn.id


@pytest.mark.parametrize("drawn", ["crown_hill", "old_river"])
def test_in_classic_the_sea_round_an_island_walls_nothing_in(workshop, drawn):
    match = workshop.start("classic", map=drawn, players=["knight"] * 2).match
    match.advance(9999, until=lambda: match.phase.activity == "battle")
    assert [(match.ground() == seat).sum() for seat in (0, 1)] == [36, 36]
