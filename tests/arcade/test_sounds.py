"""Each cue of the base game is heard in the window when its event happens."""

import pytest

from cannonade_core.api import Activity, Hand, Role

LINE = 14


def click(game, tile):
    """The cues that a click on a tile sets off."""
    game.sounds  # noqa: B018
    game.click(game.at(tile))
    game.wait(0)
    return game.sounds


def press(game, key):
    game.sounds  # noqa: B018
    game.press(key)
    game.wait(0)
    return game.sounds


def during(game, seconds):
    game.wait(seconds, step=0.5)
    return game.sounds


def clear(game, *tiles):
    for entity in filter(None, map(game.match.entities.at, tiles)):
        if entity.alive:
            game.match.remove(entity, "erased")


def put(game, name, owner, tile):
    clear(game, *[(tile[0] + dx, tile[1] + dz) for dx in range(3) for dz in range(3)])
    return game.match.spawn(name, owner, tile)


@pytest.fixture
def battle(game):
    game.play("practice", ready_seconds=0)
    game.press("enter", "enter")
    for seat in (0, 1):
        put(game, "supply33", seat, (1, 1 + 28 * seat))
    return game


def test_the_interface(game):
    assert game.sounds == ["music_menu"]
    game.point("Settings")
    assert game.sounds == ["ui_hover"]
    game.click("Settings")
    assert game.sounds == ["ui_click"]
    assert press(game, "escape") == ["ui_back"]
    assert press(game, "f5") == ["reload_ok"]
    game.save("bad/mod.toml", "id =")
    assert press(game, "f5") == ["reload_failed"]


def test_each_phase_has_its_call_and_music_and_counts_its_last_five_seconds(game):
    game.play("versus", "human", "dormant", wall_seconds=7, gun_seconds=1, battle_seconds=1)
    assert game.sounds == ["music_menu", "music_build"]
    assert during(game, 1.5) == []
    assert during(game, 2) == ["bell"]
    assert during(game, 5) == ["countdown"] * 5
    assert during(game, 2.5) == ["whistle", "countdown"]
    put(game, "cannon", 0, (26, 2))
    assert during(game, 3) == ["burn", "horn", "countdown", "music_battle"]


def test_building(game):
    game.play("practice", ready_seconds=0)

    def place(tile):
        game.match.seats[0].hand = Hand("piece", "base:one")
        return click(game, tile)

    assert place((25, 5)) == place((27, 5)) == place((25, 4)) == place((27, 4)) == ["piece_placed"]
    assert place((26, 4)) == ["piece_placed", "ring_closed"]
    assert place((26, 4)) == ["piece_stacked"]
    assert place((26, 4)) == ["refused"]
    assert press(game, "x") == ["piece_turned"]
    assert press(game, "c") == ["discard"]
    game.press("enter")
    game.wait(0)
    guns = [click(game, tile) for tile in [(25, 2), (26, 2), (25, 3), (26, 3)]]
    assert guns == [["gun_placed"]] * 3 + [["fuse"]]


def test_the_check(game):
    game.play("practice", ready_seconds=0)
    castle = game.match.entities.owned_by(None, Role.CASTLE)[0]
    x, z = castle.centre
    ring = [(x + i, z + j) for i in range(-2, 3) for j in range(-2, 3) if 2 in (abs(i), abs(j))]
    clear(game, (26, 6), *ring)
    for tile in ring:
        game.match.spawn("wall", 0, tile)
    game.press("enter")
    game.wait(0)
    assert {"castle_claimed", "castle_lost"} <= set(press(game, "enter"))


@pytest.mark.parametrize(
    ("gun", "target", "cues"),
    [
        ("cannon", None, ["shot", "ground_hit"]),
        ("cannon", "water", ["shot", "splash"]),
        ("cannon", "cannon", ["shot", "hit"]),
        ("cannon", "wall", ["shot", "wall_destroyed"]),
        ("cannon", "rocks", ["shot", "rocks_destroyed"]),
        ("cannon", "flak22", ["shot", "flak_fire", "shell_downed"]),
        ("cannon22a", "cannon", ["shot_heavy", "gun_destroyed"]),
        ("cannon22a", "supply", ["shot_heavy", "building_destroyed"]),
        ("cannon22a", "shield22", ["shot_heavy", "shield_hit", "shield_down", "shield_up"]),
        ("cannon22b", None, ["shot_mortar", "cluster_split"]),
        ("cannon22d", None, ["shot_quick"]),
        ("rocket_station", None, ["rocket_launch"]),
    ],
)
def test_battle(battle, gun, target, cues):
    from cannonade_core.api import Terrain

    tile = (30, LINE)
    put(battle, gun, 0, (14, LINE))
    clear(battle, tile)
    if target == "water":
        battle.match.board.set_terrain([tile], Terrain.WATER)
    elif target:
        put(battle, target, None if target == "rocks" else 1, tile)
    battle.wait(4, step=2)
    assert click(battle, tile) == cues[:1]
    battle.wait(12, step=2)
    assert [cue for cue in dict.fromkeys(battle.sounds) if cue in cues] == cues[1:]


def test_the_last_castle_falls(battle):
    put(battle, "cannon", 0, (14, LINE))
    battle.match.entities.at((26, 25)).health = 1
    click(battle, (26, 25))
    assert {"castle_ruined", "eliminated", "music_win"} <= set(during(battle, 2))


def test_ships(game):
    game.play("single", ready_seconds=0, wall_seconds=1, gun_seconds=1, battle_seconds=3)
    game.until(lambda: game.match.phase.activity == Activity.BATTLE)
    game.until(game.match.entities.units)
    assert "wave" in game.sounds
    game.match.damage(game.match.entities.units()[0], 100, attacker=0)
    assert "ship_sunk" in during(game, 0.5)


def test_classics_cease_fire_tally_and_bonus(game):
    game.play("classic", "knight", "knight")
    game.screen.session.speed = 10
    for cue in ("cease_fire", "tally", "bonus"):
        game.until(lambda cue=cue: f"base:{cue}" in game.app.audio.played, 60, step=0.5)


def test_a_persons_own_sounds_are_not_played_for_a_bot(game):
    from cannonade_core.api import Command

    game.play("practice", ready_seconds=0)
    game.sounds  # noqa: B018
    assert game.match.command(Command(1, "turn", value=1)) is None
    assert during(game, 0.5) == []
