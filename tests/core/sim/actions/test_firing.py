"""The match tests a plain gun itself, and must give the answers that the weapon would."""

import pytest

from cannonade_core.api import Firepower, Weapon, square

GUN = 'name = "Gun"\nsize = {}\n[behaviours.cannon]\nmin_range = 2\nmax_range = {}'


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_plain_gun_reaches_what_its_weapon_says_before_and_after_a_reload(workshop, size):
    workshop.write("buildings/gun.toml", GUN.format(size, 5))
    arena = workshop.lay_out(".", {})
    match = arena.match
    gun, reached = match.spawn("gun", 0, (6, 6)), []
    for _ in range(2):
        assert gun.definition.traits.plain_gun
        tiles = list(square((0, 0), 16))
        reached.append([tile for tile in tiles if match.can_fire(gun, tile)])
        assert reached[-1] == [t for t in tiles if gun.behaviour(Weapon).reaches(gun, match, t)]
        workshop.write("buildings/gun.toml", GUN.format(size, 3))
        arena.reload()
    assert len(reached[0]) > len(reached[1]) > 0


def test_a_fault_in_firepower_is_reported_when_the_gun_is_asked_and_turns_it_off(workshop):
    class Dud(Weapon):
        def firepower(self):
            raise ValueError("no powder")

    workshop.register(dud=Dud)
    workshop.write("buildings/gun.toml", 'name = "Gun"\n[behaviours.dud]')
    arena = workshop.lay_out("g...", {"g": "gun"})
    match, gun = arena.match, arena["g"]
    assert not match.problems
    assert not match.fire(gun, arena.tile((3, 0)))
    assert "no powder" in match.problems[0].message
    assert not match.can_fire(gun)
    match.guard.problems.clear()


@pytest.mark.parametrize(("ready_at", "max_range"), [(None, 9), (0, "9")])
def test_a_gun_with_a_wrong_type_for_a_number_is_turned_off_and_the_next_fires(
    workshop, ready_at, max_range
):
    class Odd(Weapon):
        def firepower(self):
            return Firepower(1, 1, 0, max_range)

        def on_attached(self, entity, match):
            self.state(entity).ready_at = ready_at

    workshop.register(odd=Odd)
    workshop.write("buildings/gun.toml", 'name = "Gun"\n[behaviours.odd]')
    arena = workshop.lay_out("g c . . %", {"g": "gun", "c": "cannon"})
    with workshop.faults() as faults:
        arena.command(0, "fire", "%")
    assert "test:odd" in faults[0].message
    assert [shot.source for shot in arena.match.shots.values()] == [arena["c"].id]
