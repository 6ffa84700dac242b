import pytest

from cannonade_core.api import Activity, Arc, Badge, Landed, PhaseBegan, Removed, Role, Sound, Text

ARM, BATTLE = Activity.ARM, Activity.BATTLE
BATTERY = "######\n#cccc#\n######"
RINGED = "#####\n#+++#\n#+++#\n#+++#\n#####\n"


def timeline(arena, seconds):
    match, phases = arena.match, [arena.match.phase]
    match.advance(30 * seconds, until=lambda: phases.append(match.phase))
    return [(p.name, str(p.activity), p.round, p.began / 30) for p in dict.fromkeys(phases)]


def test_a_round_is_walls_cannons_and_battle_each_after_a_banner(conquest):
    assert timeline(conquest(BATTERY, ready_seconds=2), 85) == [
        ("walls", "wait", 1, 0),
        ("walls", "build", 1, 2),
        ("guns", "wait", 1, 47),
        ("guns", "arm", 1, 49),
        ("battle", "wait", 1, 56),
        ("battle", "battle", 1, 58),
    ]


def test_under_a_banner_nobody_acts_and_the_call_comes_after_it(conquest):
    arena = conquest("#1", ready_seconds=2)
    assert arena.refusal(0, "place", "1") == "Wait for the next phase"
    assert (arena.match.hud(0).banner, arena.match.hud(0).ends) == (Text("Build walls"), None)
    assert not arena.events(Sound)
    arena.run(2)
    assert [sound.cue for sound in arena.events(Sound)] == ["base:bell"]


@pytest.mark.parametrize(("guns", "seconds"), [(0, 7), (3, 4), (5, 3), (6, 1)])
def test_the_cannon_clock_follows_the_most_free_parts(conquest, guns, seconds):
    phase = conquest("cC" * guns + "C", ARM).match.phase
    assert phase.ends - phase.began == 30 * seconds


def test_the_arsenals_long_cannon_phase_ends_once_nobody_has_a_part(conquest):
    arena = conquest("cC\n" * 12, ARM, mode="arsenal")
    began = arena.match.tick
    arena.run_until(lambda: arena.match.phase.activity != ARM)
    assert arena.match.tick - began == 30


def test_a_battle_without_guns_ends_after_two_seconds(conquest):
    assert timeline(conquest("."), 55)[-2:] == [
        ("battle", "battle", 1, 52),
        ("walls", "build", 2, 54),
    ]


def test_at_the_timer_no_new_shot_is_taken_and_shells_still_land(conquest):
    arena = conquest(BATTERY, BATTLE)
    arena.run(29)
    arena.match.launch("shell", arena["c"], (15, 0), 10, Arc(90))
    arena.run(2)
    assert (arena.match.phase.name, arena.refusal(0, "fire", (9, 0))) == (
        "cease_fire",
        "Wait for the next phase",
    )
    arena.run(1)
    assert arena.events(Landed)
    assert arena.events(PhaseBegan)[-1] == PhaseBegan("walls", "build", 2)


def test_a_click_fires_the_oldest_gun_that_is_loaded_and_working(conquest):
    arena = conquest(BATTERY, BATTLE)
    guns = arena.match.entities.owned_by(0, Role.FIRES)
    arena.match.stun(guns[1], 5)
    for _ in range(3):
        arena.command(0, "fire", (15, 0))
    assert [shot.source for shot in arena.match.shots.values()] == [guns[n].id for n in (0, 2, 3)]
    assert arena.refusal(0, "fire", (15, 0)) == "Reloading"
    assert arena.refusal(1, "fire", (15, 0)) == "You have no guns"


def test_a_gun_fires_even_once_its_ring_is_breached(conquest):
    arena = conquest(BATTERY, BATTLE)
    arena.match.remove(arena["#"])
    assert arena.refusal(0, "fire", (15, 0)) is None


def test_at_the_check_buildings_outside_their_owners_ground_burn(conquest):
    arena = conquest("####.%%%\n#cC#.%c%.c.#\n####.%%%", BATTLE)
    burned = [(event.owner, event.tile) for event in arena.events(Removed)]
    assert sorted(burned) == [(0, (6, 1)), (0, (9, 1)), (1, (2, 1))]


def test_what_would_burn_is_marked_beforehand(conquest):
    arena = conquest("kkk.c\nkkk..\nkkk..")
    marked = {mark.entity for mark in arena.match.marks(0) if isinstance(mark, Badge)}
    assert marked == {arena["k"].id, arena["c"].id}
    assert "castle" in str(arena.match.hud(0).warning)


def test_a_new_player_is_told_that_guns_need_a_closed_yard(conquest):
    assert "closed yard" in str(conquest(".").match.hud(0).hint)
    assert "closed yard" not in str(conquest("###\n#.#\n###").match.hud(0).hint)


def test_a_castle_goes_to_whose_ground_it_is_on_and_keeps_its_damage(conquest):
    arena = conquest(RINGED.replace("+", "K"))
    castle = arena[1, 1]
    arena.match.damage(castle, 30)
    arena.run_until(lambda: arena.match.phase.activity == BATTLE)
    assert (castle.owner, castle.health) == (0, 90)


def test_on_open_ground_a_held_castle_burns_to_a_ruin_and_a_neutral_one_stays(conquest):
    arena = conquest("kkk.+++\nkkk.+++\nkkk.+++", BATTLE)
    assert [(arena[x, 0].definition.id, arena[x, 0].owner) for x in (0, 4)] == [
        ("base:ruin", None),
        ("base:castle", None),
    ]


def test_a_ruin_blocks_for_good_and_nobody_claims_it(conquest):
    arena = conquest(RINGED.replace("+", "x"), BATTLE)
    arena.match.damage(arena["x"], 9999)
    assert (arena["x"].alive, arena["x"].owner) == (True, None)


@pytest.mark.parametrize(("more", "cap"), [(0, 6), (1, 10), (2, 13), (3, 15), (4, 17), (5, 17)])
def test_the_cap_is_set_at_the_check_by_the_castles_held(conquest, more, cap):
    arena = conquest(RINGED * more)
    assert arena.match.rules.allowance(0, arena.match) == 6
    arena.run_until(lambda: arena.match.phase.activity == BATTLE)
    assert arena.match.rules.allowance(0, arena.match) == cap


def test_losing_the_last_castle_loses_at_once(conquest):
    arena = conquest(BATTERY, BATTLE)
    arena.match.launch("shell", arena["c"], arena["K"].tile, 120, Arc(5))
    arena.run(1)
    assert (arena.match.result.winners, arena.match.tick - arena.match.phase.began) == ((0,), 5)


def test_last_castles_that_fall_in_one_tick_are_a_draw(conquest):
    arena = conquest(BATTERY, BATTLE)
    for castle in "Kk":
        arena.match.launch("shell", arena["c"], arena[castle].tile, 120, Arc(5))
    arena.run(1)
    assert arena.match.result.winners == ()


def test_both_burning_at_one_check_is_a_draw(conquest):
    arena = conquest("kkk.KKK\nkkk.KKK\nkkk.KKK", BATTLE, homes=False)
    assert arena.match.result.winners == ()


def test_what_a_beaten_player_built_stays_but_neither_fires_nor_holds_ground(workshop):
    arena = workshop.start("ai4", players=["human"] * 4, rules={"ready_seconds": 0})
    match = arena.match
    (castle,) = match.entities.owned_by(3, Role.CASTLE)
    gun = match.spawn("cannon", 3, (castle.tile[0] - 1, castle.tile[1]))
    match.remove(castle)
    arena.run(45)
    assert (match.seats[3].out, match.result, match.phase.round) == (True, None, 2)
    assert len(match.entities.owned_by(3)) == 33
    assert not match.can_fire(gun)
    assert not (match.ground() == 3).any()


def test_a_team_wins_together(workshop):
    arena = workshop.start("teams", players=["human"] * 4)
    for seat in (0, 1, 3):
        arena.match.remove(arena.match.entities.owned_by(seat, Role.CASTLE)[0])
    arena.run(3)
    assert arena.match.result.winners == (0, 2)


def test_practice_has_no_clock_and_enter_steps_the_phase(conquest):
    arena = conquest(".", mode="practice")
    names = []
    for _ in range(4):
        arena.run(600)
        names.append(arena.match.phase.name)
        arena.command(0, "step")
    assert names == ["walls", "guns", "battle", "walls"]


@pytest.mark.parametrize(("action", "winners"), [("win", (0,)), ("lose", (1,))])
def test_the_testing_keys_work_in_practice_only(conquest, action, winners):
    assert conquest(".").refusal(0, action) is not None
    arena = conquest(".", mode="practice")
    arena.command(0, action)
    assert arena.match.result.winners == winners
