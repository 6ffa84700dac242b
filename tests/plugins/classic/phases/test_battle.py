import pytest

from cannonade_core.api import Badge, Command, Landed, Ring, Role

BATTERY = """
    . # # # # # # # # # # # # # .
    . # k k . c c . c c . c c # .
    . # k k . c c . c c . c c # .
    . # # # # # # # # # # # # # .
"""
OPEN_GROUND = (15, 14)


def guns(game):
    return game.match.entities.owned_by(0, Role.FIRES)


def shoot(game, tile=OPEN_GROUND):
    """Fire, and give the ball."""
    game.command(0, "fire", tile)
    return list(game.match.shots.values())[-1]


def strike(game, tile):
    shoot(game, tile)
    game.land_balls()


def badges(game):
    return {badge.entity: str(badge.text) for badge in game.marks(Badge)}


def test_cannons_fire_in_the_order_they_were_placed(lay_out):
    game = lay_out(BATTERY.replace("c", "."), opening_cannons=3).reach("cannons")
    for tile in ((8, 1), (11, 1), (5, 1)):
        game.command(0, "place", tile)
    game.reach("battle")
    sources = [game.match.entities.get(shoot(game).source).tile for _ in range(3)]
    assert sources == [(8, 1), (11, 1), (5, 1)]


def test_a_cannon_has_one_ball_in_the_air(lay_out):
    game = lay_out(BATTERY).reach("battle")
    balls = [shoot(game) for _ in range(3)]
    game.match.advance(min(ball.arrives for ball in balls) - game.match.tick - 1)
    assert game.refusal(0, "fire", OPEN_GROUND) == "No cannon is ready"
    game.match.advance(1)
    assert shoot(game).source == guns(game)[2].id


def test_each_shot_takes_the_oldest_cannon_that_is_ready(lay_out):
    game = lay_out(BATTERY).reach("battle")
    strike(game, OPEN_GROUND)
    assert shoot(game).source == guns(game)[0].id


def test_a_hit_silences_a_cannon_for_two_seconds_and_it_is_skipped(lay_out):
    game = lay_out(BATTERY).reach("battle")
    first, second, _ = guns(game)
    strike(game, first.tile)
    game.run(2 - 1 / 30)
    assert shoot(game).source == second.id
    game.run(1 / 30)
    assert shoot(game).source == first.id


def test_three_blasts_destroy_a_cannon_however_many_of_its_tiles_each_touches(lay_out):
    game = lay_out(BATTERY, battle_seconds=60).reach("battle")
    first, second, _ = guns(game)
    strike(game, (5, 1))
    strike(game, (4, 2))
    assert first.alive
    strike(game, (5, 1))
    game.assert_board("""
        . # # # . # # # # # # # # # .
        . # k k . x x . c c . c c # .
        . # k k . x x . c c . c c # .
        . # # # # . # # # # # # # # .
    """)
    assert shoot(game).source == second.id


def test_damage_to_a_cannon_lasts_from_round_to_round(lay_out):
    game = lay_out(BATTERY).reach("battle")
    strike(game, (7, 1))
    game.reach("build").wall((7, 0))
    game.reach("battle", 2)
    assert [gun.health for gun in guns(game)] == [2, 2, 3]


def test_a_cannon_that_is_cut_off_fires_again_once_enclosed(lay_out):
    game = lay_out("""
        . # # # # # # # .
        . # k k # c c 1 .
        . # k k # c c # .
        . # # # # # # # .
    """).reach("battle")
    assert game.refusal(0, "fire", OPEN_GROUND) == "Your cannons are cut off"
    assert badges(game) == {game["c"].id: "Cut off"}
    game.reach("build").wall("1")
    assert game.reach("battle").refusal(0, "fire", OPEN_GROUND) is None


def test_a_cannon_that_is_cut_off_is_skipped(lay_out):
    game = lay_out("""
        . . . # # # # # # .
        c c . # k k c c # .
        c c . # k k c c # .
        . . . # # # # # # .
    """).reach("battle")
    assert shoot(game).source == guns(game)[1].id


@pytest.mark.parametrize(("tile", "flight"), [((5, 1), 33), ((15, 1), 59), ((15, 15), 80)])
def test_a_ball_flies_thirty_ticks_and_three_a_tile_rounded_up(lay_out, tile, flight):
    ball = shoot(lay_out(BATTERY).reach("battle"), tile)
    assert ball.arrives - ball.departs == flight


def test_any_tile_of_the_board_is_in_range(start):
    game = start().reach("cannons")
    game.command(0, "place", min(game.territory()))
    game.reach("battle")
    assert {game.refusal(0, "fire", (x, z)) for x in (0, 39) for z in (0, 29)} == {None}
    assert game.refusal(0, "fire", (40, 0)) == "Off the board"


def test_a_ball_lands_as_fired_even_if_its_cannon_is_destroyed(lay_out):
    game = lay_out(BATTERY).reach("battle")
    ball = shoot(game)
    arrives = ball.arrives
    game.match.damage(guns(game)[0], 3)
    game.land_balls()
    assert (game.match.tick, game.events(Landed)[0].tile) == (arrives, OPEN_GROUND)
    assert not ball.definition.interceptable


RANGE = """
    . . . . . . . . . . . . . .
    # # # # # # # # . # # # # #
    . . . . . . . . . # # # # #
    # # # # # # . . . . . . . .
    # k k c c # . . . . . . . .
    # k k c c # . . . . . . . .
    # # # # # # . . . . . . . .
"""


@pytest.mark.parametrize(
    ("tile", "removed"),
    [
        pytest.param((3, 5), {(2, 5), (3, 5), (4, 5)}, id="three of a thin wall"),
        pytest.param((3, 6), {(3, 5)}, id="one when a tile short"),
        pytest.param((11, 5), {(10, 5), (11, 5), (12, 5), (11, 4)}, id="four of a double wall"),
        pytest.param((8, 5), {(7, 5), (9, 5)}, id="both sides of a gap"),
        pytest.param((0, 0), {(0, 0), (1, 0), (0, 1)}, id="in the corner of the board"),
        pytest.param((6, 4), {(6, 5)}, id="nothing on the diagonals"),
    ],
)
def test_the_blast_is_a_plus_that_clears_even_ones_own_walls(lay_out, tile, removed):
    game = lay_out(RANGE).reach("battle")
    ghost = game.match.preview(Command(0, "fire", tile))
    strike(game, tile)
    left = {wall.tile for wall in game.match.entities.owned_by(0, Role.SEALS)}
    assert game.drawn("#") - left == removed == game.drawn("#") & set(ghost.tiles)
    game.reach("build").wall(*removed)


def test_castles_and_rubble_outlast_any_fire(lay_out):
    game = lay_out(BATTERY.replace("k k .", "k k x")).reach("battle")
    for symbol in "kx":
        game.match.damage(game[symbol], 1_000_000)
    strike(game, (3, 1))
    assert game["k"].alive and game["x"].alive


def test_at_the_cease_fire_no_shot_is_taken_and_the_last_ball_still_lands(lay_out):
    game = lay_out(BATTERY).reach("battle")
    game.run(12 - 1 / 30)
    ball = shoot(game, (13, 0))
    game.run(1 / 30)
    assert game.refusal(0, "fire", OPEN_GROUND) == "Cease fire"
    game.run_until(lambda: game.match.phase.name != "cease_fire")
    assert game.match.tick == ball.arrives
    assert game.match.entities.at((13, 0)) is None


def test_a_player_sees_which_cannons_are_ready_and_why_one_is_not(lay_out):
    game = lay_out(BATTERY).reach("battle")
    silenced, busy, ready = guns(game)
    strike(game, silenced.tile)
    ball = shoot(game)
    game.run(1)
    rings = {ring.entity: (ring.progress, ring.tone) for ring in game.marks(Ring)}
    flown = 30 / (ball.arrives - ball.departs)
    assert rings == {busy.id: (flown, "warning"), ready.id: (1, "good")}
    assert badges(game) == {silenced.id: "Silenced", ready.id: "Next"}
    assert str(game.match.hud(0).panels[0].readings[-1].value) == "1 / 3"


def test_ground_that_a_ball_set_burning_cannot_be_built_on(write_mod, lay_out):
    write_mod("patches/classic/projectiles/ball.toml", "burn = 600")
    game = lay_out("######...\n#kkcc#.1.\n#kkcc#...\n######..2").reach("battle")
    game.command(0, "fire", "1")
    game.reach("build").hold("i1")
    assert game.refusal(0, "place", "1") == "The ground is burning"
    assert game.refusal(0, "place", "2") is None
