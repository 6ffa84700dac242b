import pytest

from cannonade_core.api import BuildingDef, Placement

LEGEND = {"c": "cannon", "a": "upgrade_a", "b": "upgrade_b", "k": "castle"}
CASTLES = "kkk.KKK\nkkk.KKK\nkkk.KKK\n"


def lay_out(workshop, rows, mode="arsenal"):
    """Castles above, so that nobody is out; then the rows, which slashes end."""
    drawn = [row.ljust(7, ".") for row in rows.split("/")]
    return workshop.lay_out(CASTLES + ".......\n" + "\n".join(drawn), LEGEND, mode=mode)


def build(arena, symbol):
    return arena.match.build(Placement(f"base:{LEGEND[symbol]}", 0, arena.tile("1")))


@pytest.mark.parametrize(
    ("rows", "last", "product"),
    [
        ("cc/c1", "c", "cannon22a"),
        ("bb/b1", "b", "cannon22b"),
        ("ab/b1", "a", "cannon22c"),
        ("ba/b1", "a", "cannon22d"),
        ("ba/b1", "b", "flak22"),
        ("ab/a1", "a", "shield22"),
        ("aa/b1", "b", "supply22"),
        ("bbb/b1b/bbb", "a", "cannon33b"),
        ("aaa/a1a/aaa", "b", "cannon33c"),
        ("bba/b1a/bba", "b", "rocket_station"),
        ("aba/b1b/aba", "a", "supply33"),
    ],
)
def test_each_pattern_as_written(workshop, rows, last, product):
    arena = lay_out(workshop, rows)
    made = build(arena, last)
    assert (made.definition.id, made.tile) == (f"base:{product}", (0, 0))
    assert len(arena.match.entities) == 3


@pytest.mark.parametrize(
    ("rows", "last", "product"),
    [
        ("ab/a1", "b", "cannon22d"),
        ("bb/a1", "a", "supply22"),
        ("ab/b1", "b", "flak22"),
        ("bb/b1", "a", "flak22"),
        ("ba/a1", "b", "cannon22c"),
    ],
)
def test_a_pattern_turned_about_wins_over_one_turned_a_quarter(workshop, rows, last, product):
    assert build(lay_out(workshop, rows), last).definition.id == f"base:{product}"


@pytest.mark.parametrize(
    ("rows", "product"), [("ca/b1", "cannon22a"), ("cab/c1c/aab", "cannon33a")]
)
def test_a_square_that_fits_no_pattern_becomes_the_default_of_its_size(workshop, rows, product):
    assert build(lay_out(workshop, rows), "c").definition.id == f"base:{product}"


def test_a_parked_product_is_not_made_so_a_small_square_fuses_and_only_one(workshop):
    arena = lay_out(workshop, "ccc/c1c/ccc", mode="versus")
    assert build(arena, "c").definition.id == "base:cannon22a"
    assert sum(e.definition.id == "base:cannon" for e in arena.match.entities) == 5


@pytest.mark.parametrize("rows", ["cC/c1", "c#/c1", "c./c1"])
def test_a_square_must_be_all_of_one_players_ingredients(workshop, rows):
    assert build(lay_out(workshop, rows), "c").definition.id == "base:cannon"


def test_the_result_is_new_and_whole_and_costs_what_it_was_made_of(workshop):
    arena = lay_out(workshop, "cc/c1")
    arena.match.damage(arena["c"], 30)
    heavy = build(arena, "c")
    assert (heavy.health, heavy.hits, heavy.parts) == (80, 0, 4)


def test_a_combine_uses_up_both(workshop):
    arena = lay_out(workshop, "a")
    made = arena.match.build(Placement("base:upgrade_a", 0, (0, 0)))
    assert (made.definition.id, made.parts, arena["a"].alive) == ("base:supply", 2, False)
    assert arena.match.fusion(Placement("base:upgrade_a", 0, (0, 0))) is None


def test_nothing_combines_with_another_players_building(workshop):
    assert lay_out(workshop, "A").match.fusion(Placement("base:upgrade_a", 0, (0, 0))) is None


def test_a_wildcard_is_any_ingredient_and_yields_to_an_exact_pattern(workshop):
    workshop.write(
        "buildings/anything.toml",
        """
        name = "Anything"
        size = 2
        recipes.pattern.rows = [["upgrade_b", "*"], ["*", "*"]]
        """,
    )
    assert build(lay_out(workshop, "bc/a1"), "c").definition.id == "test:anything"
    assert build(lay_out(workshop, "bb/b1"), "b").definition.id == "base:cannon22b"


@pytest.mark.parametrize(
    ("recipe", "code"),
    [
        ('pattern.rows = [["upgrade_b", "upgrade_a"], ["upgrade_b", "upgrade_b"]]', "recipe-clash"),
        ('pattern.rows = [["upgrade_b", "upgrade_b"], ["upgrade_a", "upgrade_b"]]', "recipe-clash"),
        ('combine = { placed = "upgrade_a", onto = "upgrade_a" }', "recipe-clash"),
        ("default = {}", "recipe-clash"),
        ('pattern.rows = [["cannon", "cannon"], ["cannon"]]', "bad-value"),
        ('pattern.rows = [["cannon", "cannon"], ["cannon", "castle"]]', "bad-value"),
    ],
)
def test_a_recipe_that_cannot_work_is_the_newcomers_error(workshop, recipe, code):
    workshop.write("buildings/a.toml", f'name = "A"\nsize = 2\nrecipes.{recipe}')
    assert [(p.code, p.mod, p.line) for p in workshop.problems()] == [(code, "test", 3)]


def test_following_a_recipes_first_layout_makes_its_product(workshop):
    for product, recipe in lay_out(workshop, ".").match.stock.recipes:
        match = lay_out(workshop, "./././.").match
        for name, tile in recipe.layouts(product)[0]:
            made = match.build(Placement("base:cannon" if name == "*" else name, 0, tile))
        assert made.definition is match.catalog.get(BuildingDef, product.id)
