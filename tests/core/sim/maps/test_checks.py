import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cannonade_core.api import Match, ModeDef, Setup, SetupError, outline
from cannonade_core.sim.maps.checks import maps_for

RING = dict.fromkeys(outline((4, 2), 7), "#")
NO_CASTLE = {(x, z): "." for x in (6, 7, 8) for z in (4, 5, 6)}
ISLET = {(x, z): "~" for x in range(18) for z in range(11) if not (5 <= x <= 9 and 3 <= z <= 7)}


def place(tile):
    """The line and column of a tile in the file."""
    return 14 - tile[1], 2 * tile[0] + 1


@pytest.mark.parametrize(
    ("marks", "message", "tile"),
    [
        ({(3, 2): "?"}, 'the legend has no "?"', (3, 2)),
        ({(17, 5): "~ ~"}, "this one has 19 tiles, and most have 18", (18, 5)),
        ({(8, 6): "."}, "must fill 3 x 3", (6, 4)),
        ({**NO_CASTLE, (2, 2): "#"}, "seat 0 has no castle", (2, 2)),
        ({**RING, (10, 4): "."}, "the start ring of seat 0 is open here", (10, 4)),
        ({**RING, (4, 8): "."}, "the start ring of seat 0 is open here", (4, 8)),
        ({(x, 5): "^" for x in (9, 10, 11)}, "would be open here", (9, 5)),
        (ISLET, "seat 0 has no room for guns", (6, 4)),
        ({**NO_CASTLE, (7, 5): "k"}, "drawn 1 x 1, too small", (7, 5)),
    ],
)
def test_a_problem_points_at_the_very_character(workshop, draw, marks, message, tile):
    draw(marks, top="name = 'Isle'")
    workshop.write("modes/own.toml", 'extends = "duel"\nmap = { kind = "drawn", id = "isle" }')
    found = workshop.problems()[0]
    assert message in found.message
    assert (found.severity, found.line, found.column, found.length) == ("error", *place(tile), 1)


def test_escapes_in_the_drawing_do_not_shift_the_column(workshop, draw):
    draw({(1, 2): "\\u002e", (3, 2): "?"})
    [found] = workshop.problems()
    assert found.excerpt[found.column - 1] == "?"


def test_a_map_that_fits_only_a_later_mode_gets_a_warning_until_it_names_that(workshop, draw):
    draw({**RING, (10, 4): "."})
    [found] = workshop.problems()
    assert (found.severity, 'modes = ["classic:classic"]' in found.hint) == ("warning", True)
    with pytest.raises(SetupError, match="ring of seat 0 is open"):
        Match(workshop.load(), Setup("duel", map="isle"))


def test_a_mode_is_to_blame_for_naming_another_mods_map_that_it_does_not_fit(workshop):
    workshop.write("modes/own.toml", 'extends = "ai4"\nmap = { kind = "drawn", id = "lake" }')
    [found] = workshop.problems()
    assert (found.file.endswith("own.toml"), "seat 2 has no castle" in found.message) == (
        True,
        True,
    )


@pytest.mark.parametrize(("file", "severity"), [("maps", "error"), ("modes", "warning")])
def test_a_misspelt_zone_gets_a_suggestion(workshop, draw, file, severity):
    aura = '[auras.a]\nstatus = "high_ground"\nto = { zone = "hil" }'
    draw(more=aura * (file == "maps"))
    workshop.write("modes/own.toml", 'extends = "duel"\n' + aura * (file == "modes"))
    [found] = workshop.problems()
    assert (found.severity, found.hint) == (severity, 'did you mean "hill"?')


def test_a_mode_is_offered_the_maps_of_its_seats_and_zones(workshop, draw):
    draw()
    workshop.write(
        "modes/own.toml", 'extends = "duel"\nauras.a = { status = "high_ground", to.zone = "hill" }'
    )
    catalog = workshop.load()

    def offered(mode):
        return {drawn.id for drawn in maps_for(catalog.get(ModeDef, mode), catalog)}

    assert offered("own") == {"test:isle", "base:crown_hill"}
    assert {"test:isle", "base:old_river"} <= offered("classic") <= offered("duel")
    assert "base:caldera" not in offered("classic")
    assert offered("ai4").isdisjoint(offered("duel")) and not offered("sandbox")


def test_a_mod_that_enlarges_the_castle_is_not_dropped_for_our_maps(workshop):
    workshop.write("patches/base/buildings/duel_castle.toml", "size = 5")
    assert all(problem.severity == "warning" for problem in workshop.problems())


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 17), st.integers(0, 10)),
        st.sampled_from("~_.#%kK^1@s"),
        max_size=9,
    ),
    st.sampled_from(["z", "xz", "turn_z", "x"]),
)
def test_any_drawing_starts_or_is_refused_with_a_reason(workshop, draw, marks, mirror):
    draw(marks, '"@" = { role = "castle" }\ns = { unit = "ship" }', mirror)
    content = workshop._content()
    assert all(problem.code in ("bad-drawing", "cannot-start") for problem in content.problems)
    for mode in ("duel", "classic", "ai4"):
        try:
            assert not Match(content.catalog, Setup(mode, map="isle"), bots=False).problems
        except SetupError as error:
            assert "isle" in str(error)
