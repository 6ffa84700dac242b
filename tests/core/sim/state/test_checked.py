from math import inf, nan

import numpy as np
import pytest

from cannonade_core.api import Arc, LimitReached
from cannonade_core.sim.actions import flight, lifecycle


def test_a_wrong_value_is_refused_at_the_assignment(workshop):
    arena = workshop.lay_out("#")
    match, wall = arena.match, arena["#"]
    shot, seat = match.launch("shell", wall, (3, 3), 1, Arc(30)), match.seats[0]
    before = match.state_hash()
    slips = [
        *[(wall, "health", value) for value in (inf, nan, 1.5, -1, None, "9", 10**400)],
        *[(wall, name, inf) for name in ("storeys", "hits", "parts", "turns", "stunned_until")],
        *[(wall, "owner", 7), (wall, "tile", (99, 0)), (wall, "lacks", 3), (wall, "alive", "no")],
        *[(shot, "damage", nan), (shot, "height", inf), (shot, "end", (0, nan, 0))],
        *[(seat, "hand", "wall"), (seat, "team", None)],
    ]
    for holder, name, value in slips:
        with pytest.raises((TypeError, ValueError)):
            setattr(holder, name, value)
    assert match.state_hash() == before
    wall.health = np.int64(3)
    assert type(wall.health) is int


def test_shots_and_units_are_capped(workshop, monkeypatch):
    monkeypatch.setattr(flight, "MOST_SHOTS", 2)
    monkeypatch.setattr(lifecycle, "MOST_UNITS", 2)
    workshop.write("units/ant.toml", 'name = "Ant"')
    arena = workshop.lay_out("#")
    match = arena.match
    for add in (
        lambda: match.launch("shell", arena["#"], (3, 3), 1, Arc(30)),
        lambda: match.spawn_unit("ant", 0, (5, 5)),
    ):
        add(), add()
        with pytest.raises(LimitReached, match="at most 2"):
            add()
