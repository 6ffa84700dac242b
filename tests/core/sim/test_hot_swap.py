"""Taking new content in mid-match."""

import pytest

from cannonade_core.api import Landed
from cannonade_core.sim import saving

PATCH = "patches/base/buildings/cannon.toml"
TICKER = """
    from cannonade_core.api import Behaviour, hookimpl

    class Ticker(Behaviour):
        class State(Behaviour.State):
            {fields}

        def on_attached(self, entity, match):
            self.wake_at(entity, match, match.after(1))

        def on_wake(self, entity, match):
            self.state(entity).count += {step}
            self.wake_at(entity, match, match.after(1))

    @hookimpl
    def cannonade_behaviours():
        return {{"ticker": Ticker}}
"""


def state(entity):
    return vars(entity.definition.behaviours["ticker"].state(entity))


def test_a_gun_takes_new_numbers_keeps_its_share_of_health_and_finishes_its_reload(workshop):
    workshop.write(PATCH, 'name = "Cannon"')
    arena = workshop.lay_out("c..1", {"c": "cannon"})
    arena.fire("c", "1")
    arena.match.damage(arena["c"], 10)
    workshop.write(PATCH, "health = 100\nbehaviours.cannon = { reload = 1, slowdown = 1 }")
    arena.reload()
    loaded = []
    for _ in range(2):
        arena.run_until(lambda: arena.match.can_fire(arena["c"]))
        loaded.append(arena.match.tick)
        arena.fire("c", "1")
    assert (arena["c"].health, loaded) == (75, [60, 90])


def test_a_building_whose_definition_changed_size_or_vanished_keeps_the_old(workshop):
    workshop.write("buildings/gun.toml", 'extends = "base:cannon"')
    arena = workshop.lay_out("g..1", {"g": "gun"})
    for text in ('extends = "base:cannon"\nsize = 2\nhealth = 1', 'name = "Gone"\nabstract = true'):
        workshop.write("buildings/gun.toml", text)
        arena.reload()
        arena.fire("g", "1")
        arena.run(2)
    assert (arena["g"].size, arena["g"].health, len(arena.events(Landed))) == (1, 40, 2)


def test_a_renamed_building_follows_its_new_name(workshop):
    workshop.write("buildings/old.toml", 'name = "Old"')
    arena = workshop.lay_out("g", {"g": "old"})
    entity = arena["g"]
    workshop._scratch.joinpath("buildings/old.toml").unlink()
    workshop.write("buildings/new.toml", 'name = "New"\nrenamed_from = ["old"]')
    arena.match.swap(workshop.load())
    assert entity.definition.id == "test:new"


def test_new_code_runs_on_the_old_state_rebuilt_field_by_field(workshop):
    old = "count: int = 0; gone: int = 1; retyped: int = 2"
    workshop.write("__init__.py", TICKER.format(fields=old, step=1))
    workshop.write("buildings/clock.toml", 'name = "Clock"\n[behaviours.ticker]')
    arena = workshop.lay_out("k", {"k": "clock"})
    arena.run(2.5)
    new = "count: int = 0; added: int = 3; retyped: list[int] = []"
    workshop.write("__init__.py", TICKER.format(fields=new, step=10))
    arena.reload()
    arena.run(0.5)
    assert state(arena["k"]) == {"count": 12, "added": 3, "retyped": []}


def test_a_behaviour_gained_in_a_reload_is_attached_and_one_lost_stops(workshop):
    workshop.write("__init__.py", TICKER.format(fields="count: int = 0", step=1))
    workshop.write("buildings/clock.toml", 'name = "Clock"')
    arena = workshop.lay_out("k", {"k": "clock"})
    workshop.write("buildings/clock.toml", 'name = "Clock"\n[behaviours.ticker]')
    arena.reload()
    arena.run(3)
    assert state(arena["k"]) == {"count": 3}
    workshop.write("buildings/clock.toml", 'name = "Clock"\n[behaviours.wall]')
    arena.reload()
    arena.run(3)
    assert arena.match.board.walls[0, 0] == 0


def test_a_modes_numbers_follow_a_reload_but_not_those_that_the_set_up_gave(workshop):
    workshop.write("patches/base/modes/versus.toml", "rules.wall_seconds = 40")
    arena = workshop.start("versus", rules={"battle_seconds": 3})
    workshop.write(
        "patches/base/modes/versus.toml",
        "width = 20\nrules = { wall_seconds = 9, battle_seconds = 9 }",
    )
    arena.reload()
    match = arena.match
    assert (match.rules.wall_seconds, match.rules.battle_seconds, match.mode.width) == (9, 3, 52)


def test_a_building_outlives_the_memory_of_its_old_name(workshop):
    workshop.write("buildings/hut.toml", 'name = "Hut"')
    arena = workshop.lay_out("h", {"h": "hut"})
    workshop.write("buildings/hut.toml", "abstract = true")
    for former in ('["hut"]', "[]"):
        workshop.write("buildings/hall.toml", f'name = "Hall"\nsize = 2\nrenamed_from = {former}')
        arena.reload()
    assert arena["h"].definition.name == "Hut"


@pytest.mark.parametrize(
    ("old", "new", "landings"), [("ballistic", "cluster", 5), ("cluster", "ballistic", 1)]
)
def test_a_shot_takes_a_new_kind_of_flight_and_a_snapshot_of_it_is_exact(
    workshop, old, new, landings
):
    shell = "patches/base/projectiles/shell.toml"
    workshop.write(shell, f'flight.kind = "{old}"')
    arena = workshop.lay_out("c.......1", {"c": "cannon"})
    arena.fire("c", "1")
    arena.run(0.2)
    match, [shot] = arena.match, arena.match.shots.values()
    way = shot.position(match.tick + 3)
    workshop.write(shell, f'flight.kind = "{new}"')
    arena.reload()
    assert shot.position(match.tick + 3) == pytest.approx(way)
    restored, since = saving.decode(match.catalog, match.setup, saving.encode(match)), match.tick
    arena.run(5)
    restored.advance(match.tick - since)
    assert (restored.state_hash(), len(arena.events(Landed))) == (match.state_hash(), landings)
