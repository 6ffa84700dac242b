import pytest

from cannonade_core.api import BuildingDef, ModeDef, PieceDef, Stock


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rules.bags.second = { i1 = 1 }", '"second" names no round'),
        ("rules.bags.round_0 = { i1 = 1 }", '"round_0" names no round'),
        ("rules.bags.round_2 = { replace = {} }", "the bag of round_2 is empty"),
        ("rules.bags.round_1 = { delete = true }", "the first round has no bag"),
        ('rules.bags.round_1."base:t" = 1', "the bag holds base:t, which the mode's [pieces]"),
        ('rules.wall = "classic:cannon"', "the wall must be a building of size 1"),
        ('rules.cannon = "classic:rubble"', "classic:rubble has no behaviour that fires"),
        ('map.castle = "classic:cannon"', "classic:cannon is no castle"),
        ("map.castles = 9", "room for 8 of the 9 castles"),
        ('seats.green.player = "human"', "a river has 2 banks, but the mode has 3 seats"),
    ],
)
def test_a_mode_that_cannot_be_played_is_refused_with_the_reason(
    workshop, write_mod, line, message
):
    write_mod("modes/odd.toml", f'extends = "classic:classic"\n{line}')
    assert any(message in problem.message for problem in workshop.problems())


def test_no_other_mode_offers_a_building_or_a_piece_of_classic(workshop):
    catalog = workshop.load()
    assert "classic:cannon" in catalog.of(BuildingDef) and "classic:x5" in catalog.of(PieceDef)
    for mode in catalog.of(ModeDef).values():
        if mode.rules.kind != "classic:classic":
            stock = Stock(catalog, mode)
            offered = [*stock.buildings, *[p.id for p in stock.pieces.values() if p.draw_weight]]
            assert not [name for name in offered if name.startswith("classic:")]


def test_the_command_lines_options_name_parameters(start):
    rules = start().match.rules
    values = {option: getattr(rules, name) for option, name in rules.options.items()}
    assert values == {"walls": 24, "guns": 15, "battle": 12, "ready": 2}


def test_a_saved_bag_is_drawn_from_in_the_running_match(write_mod, start):
    game = start().reach("build")
    write_mod("patches/classic/modes/classic.toml", "rules.bags.round_2.replace = { x5 = 1 }")
    game.reload()
    game.reach("build", 2)
    assert [game.take_piece(0) for _ in range(3)] == ["x5"] * 3


def test_everything_in_classic_conforms(workshop):
    workshop.check_conformance("classic")
