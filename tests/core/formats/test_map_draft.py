import pytest
import tomli
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cannonade_core.api import ModeDef
from cannonade_core.formats.map_draft import MapCanvas, remade
from cannonade_core.loading.files.toml_editing import with_member, with_value
from cannonade_core.sim.maps.entry import MapDef, Symbol
from cannonade_core.sim.maps.planning import Kit, sketch

TILES = st.tuples(st.integers(0, 41), st.integers(0, 31))
FIGURES = [(3, Symbol(role="castle")), (1, Symbol(role="wall")), (1, Symbol(unit="base:ship"))]


def laid_out(drawn, catalog):
    plan = sketch(drawn, Kit.of(catalog.get(ModeDef, "duel"), catalog), catalog)
    figures = {(f.definition.id, f.owner, f.tile) for f in plan.figures}
    return figures, plan.terrain.tolist(), {name: z.tolist() for name, z in plan.zones.items()}


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(TILES, st.sampled_from(FIGURES), st.sampled_from([0, 1, 2, None]))
def test_what_is_placed_stands_there_and_erasing_takes_all_of_it(workshop, tile, figure, seat):
    catalog, (size, symbol) = workshop.load(), figure
    drawn = catalog.get(MapDef, "crown_hill")
    placed = remade(drawn, catalog, lambda canvas: canvas.place(tile, size, symbol, seat))
    if max(tile[0] + size - 45, tile[1] + size - 33) > 0:
        assert placed.drawing == drawn.drawing
        return
    figures = laid_out(placed, catalog)[0]
    assert (seat, tile) in {each[1:] for each in figures}
    last = tile[0] + size - 1, tile[1] + size - 1
    left = laid_out(remade(placed, catalog, lambda canvas: canvas.erase([last])), catalog)[0]
    assert [each[1:] for each in figures - left] == [(seat, tile)]


@pytest.mark.parametrize("name", ["fords", "pass", "caldera"])
def test_drawing_the_copies_out_and_folding_them_again_changes_nothing(workshop, name):
    catalog = workshop.load()
    drawn = catalog.get(MapDef, name)
    whole = remade(drawn, catalog, MapCanvas.unfold)
    assert (whole.mirror, laid_out(whole, catalog)) == (None, laid_out(drawn, catalog))
    assert remade(whole, catalog, lambda c: c.fold(drawn.mirror)).drawing == drawn.drawing


def test_a_cut_takes_a_whole_building_away(workshop):
    catalog = workshop.load()
    cut = remade(catalog.get(MapDef, "fords"), catalog, lambda canvas: canvas.grow(0, -7))
    assert (cut.copies.shape, "k" in cut.drawing) == ((42, 18), False)


@pytest.mark.parametrize(
    "text",
    [
        "# c\nname = 'a' # d\n",
        "name = 'a'\nlegend = { k = 'x' } # c\n",
        "name = 'a'\nlegend = {}\n# c",
        "legend.k = 'x' # c\nname = 'a'",
        "name = 'a'\n[legend] # c\n[other]\nx = 1",
        "name = 'a'\n[legend.k] # c\nrole = 'castle'\n",
    ],
)
def test_keys_are_set_however_the_file_is_laid_out(text):
    drawing = '. " \\\n" " "\n'
    edited = with_member(with_value(text, "drawing", drawing), "legend", "^", {"zone": ["a"]})
    data = tomli.loads(edited)
    assert (data["drawing"], data["legend"]["^"], "# c" in edited) == (
        drawing,
        {"zone": ["a"]},
        True,
    )
    assert "name" not in tomli.loads(with_value(edited, "name", None))
