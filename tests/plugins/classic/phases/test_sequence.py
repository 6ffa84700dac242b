import pytest

from cannonade_core.api import Activity, PhaseBegan, Role, Sound, outline, square


def seconds(phase):
    return (phase.ends - phase.began) / 30


def castles(game, seat):
    return game.match.entities.owned_by(seat, Role.CASTLE)


def ring(castle):
    return set(outline((castle.tile[0] - 3, castle.tile[1] - 3), 8))


def walls(game, seat):
    return {wall.tile for wall in game.match.entities.owned_by(seat, Role.SEALS)}


def test_a_match_opens_with_bare_castles_and_ten_seconds_to_choose(start):
    match = start().match
    assert {entity.definition.id for entity in match.entities} == {"classic:castle"}
    assert (match.phase.activity, match.phase.round) == (Activity.CHOOSE, 0)
    assert seconds(match.phase) == 10


def test_the_chosen_castle_gets_a_ring_of_eight_by_eight(start):
    game = start()
    home = castles(game, 0)[2]
    game.command(0, "choose", home)
    assert walls(game, 0) == ring(home)


def test_the_choice_is_on_ones_own_ground_and_final(start):
    game = start()
    assert game.refusal(0, "choose", castles(game, 1)[0]) == "Choose a castle on your own bank"
    game.command(0, "choose", castles(game, 0)[0])
    assert game.refusal(0, "choose", castles(game, 0)[1]) == "Your home castle is chosen"


def test_without_a_choice_the_home_is_the_castle_nearest_the_cursor(start):
    game = start()
    x, z = castles(game, 0)[3].tile
    game.command(0, "point", castles(game, 0)[1])
    game.command(0, "point", (x - 1, z + 2))
    game.run(10)
    assert walls(game, 0) == ring(castles(game, 0)[3])
    assert walls(game, 1) == ring(castles(game, 1)[0])


def test_territory_is_first_written_when_both_have_chosen(start):
    game = start()
    x, z = castles(game, 0)[0].tile
    game.command(0, "choose", (x, z))
    assert not game.territory()
    game.command(1, "choose", castles(game, 1)[0])
    assert game.territory() >= set(square((x - 2, z - 2), 6))
    assert game.score() == 0


def test_three_cannons_are_granted_before_round_one(start):
    match = start().reach("cannons").match
    assert match.phase.round == 0
    assert match.rules.allowance(0, match) == match.rules.allowance(1, match) == 3


def test_a_round_is_battle_build_cannons_and_the_last_has_no_cannons(start):
    game = start()
    game.run(600)
    played = [(e.round, e.name) for e in game.events(PhaseBegan) if e.activity != "wait"]
    names = ("battle", "cease_fire", "build", "grace", "cannons")
    rounds = [(round, name) for round in range(1, 9) for name in names]
    assert played == [(0, "nomination"), (0, "cannons"), *rounds[:-1]]
    assert game.match.result is not None


@pytest.mark.parametrize(("name", "length"), [("cannons", 15), ("battle", 12), ("grace", 4)])
def test_a_phase_lasts_its_time(start, name, length):
    game = start().reach(name)
    game.run(length - 1 / 30)
    assert game.match.phase.name == name
    game.run(1 / 30)
    assert game.match.phase.name != name


def test_the_build_timer_loses_two_seconds_a_round_down_to_ten(start):
    game = start(rounds=10)
    lengths = [seconds(game.reach("build", round).match.phase) for round in (1, 2, 7, 8, 10)]
    assert lengths == [24, 22, 12, 10, 10]


def test_a_build_timer_set_below_the_floor_is_kept(start):
    assert seconds(start(build_seconds=5).reach("build", 2).match.phase) == 5


def test_banners_of_no_length_are_skipped(start):
    game = start(ready_seconds=0, tally_seconds=0, grace_seconds=0)
    game.reach("battle", 2)
    assert game.match.tick == 30 * (10 + 15 + 12 + 24 + 15)


def test_each_phase_has_its_signal(start):
    game = start().reach("tally")
    cues = [sound.cue for sound in game.events(Sound) if sound.at is None]
    assert cues == ["base:whistle", "base:horn", "base:cease_fire", "base:bell", "base:tally"]


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("nomination", {"choose", "point"}),
        ("ready", set()),
        ("cannons", {"place", "ready"}),
        ("battle", {"fire"}),
        ("build", {"place", "turn", "ready"}),
        ("tally", set()),
    ],
)
def test_each_phase_takes_its_own_actions_and_no_others(start, name, allowed):
    game = start().reach(name)
    actions = ("choose", "point", "place", "turn", "fire", "discard", "ready")
    refusals = {action: game.refusal(0, action, (0, 0)) for action in actions}
    assert {a for a in actions if refusals[a] != "That cannot be done now"} == allowed
    assert {control.action for control in game.match.controls(0)} == allowed


def test_nothing_pauses_and_the_mouse_is_captured(start):
    rules = start().match.rules
    assert (rules.pausable, rules.captures_mouse) == (False, True)


def test_a_first_match_is_taught_and_later_rounds_are_not(start):
    game = start()
    for name in ("nomination", "cannons", "battle", "build", "grace", "cannons"):
        assert game.reach(name).match.hud(0).hint is not None
        assert game.match.hud(None).hint is None
    assert game.reach("build", 4).match.hud(0).hint is None


def test_the_banner_before_a_battle_counts_the_rounds(start):
    hud = start().reach("ready", 1).match.hud(0)
    assert (str(hud.banner), hud.ends) == ("Round 1 of 8: to the guns!", None)


def test_building_ends_once_both_are_ready_and_either_may_take_it_back(start):
    game = start().reach("build")
    game.command(0, "ready")
    game.command(0, "ready", value=0)
    game.command(1, "ready")
    assert game.match.phase.name == "build"
    game.command(0, "ready")
    assert game.match.phase.name == "tally"


def test_the_cursor_steps_between_the_castles_on_offer(start):
    game = start()
    stops = game.match.hud(0).stops
    assert [game[tile].owner for tile in stops] == [0] * 4
    game.command(0, "choose", stops[2])
    assert game.match.hud(0).stops == ()
