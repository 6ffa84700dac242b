from dataclasses import is_dataclass
from math import inf, nan

import numpy as np
import pytest

from cannonade_core.api import (
    Badge,
    Beam,
    Behaviour,
    Burst,
    Control,
    Dome,
    Event,
    Highlight,
    Hud,
    Notice,
    Panel,
    Preview,
    Prop,
    Ring,
    Sound,
    Text,
)
from cannonade_core.sim.screen.checks import CUES, checked
from cannonade_core.sim.values import cues

WRONG = [
    Preview(((1, 2),), "no_such_building"),
    Preview(((1.5, 2),)),
    Hud(Text("x"), panels=(Panel(7, ()),)),
    Hud("x"),
    Ring(1, nan),
    Dome(1, -1),
    Badge(1, Text("x"), "loud"),
    Highlight(((1, 2, 3),)),
    Burst((0, inf, 0)),
    Burst((0, 0, 0), size=1e300),
    Beam((0, 0, 0), (1, 1, 1), colour="red"),
    Notice(Text("x"), seat=9),
    Control(None, "x", Text("x")),
]


def test_a_value_that_could_not_be_shown_is_refused_and_a_good_one_made_plain(workshop):
    match = workshop.lay_out(".").match
    for value in WRONG:
        with pytest.raises(ValueError, match=type(value).__name__):
            checked(value, match)
    assert repr(checked(Highlight([[np.int64(1), 2]]), match).tiles) == "((1, 2),)"


def test_every_cue_is_checked():
    classes = [kind for kind in vars(cues).values() if is_dataclass(kind) and kind is not Event]
    assert {kind for kind in classes if issubclass(kind, Event)} == set(CUES)


def test_a_bad_cue_is_left_out_and_reported_once_at_its_line(workshop):
    arena = workshop.lay_out(".")
    with workshop.faults() as faults:
        for x in range(3):
            arena.match.emit(Burst((x, nan, 0)))
        assert arena.events(Burst) == []
    assert [(p.code, p.file, "Burst((x, nan" in p.excerpt) for p in faults] == [
        ("bad-cue", __file__, True)
    ]


def test_unknown_names_get_a_warning_with_a_suggestion_in_conformance(workshop):
    class Slip(Behaviour):
        def on_attached(self, entity, match):
            match.emit(Sound("hornn"))

        def show(self, entity, match):
            yield Prop("canon", entity.tile)

        def controls(self, entity, match):
            yield Control("Enterr", "test/go", Text("Go"))

    workshop.register(slip=Slip)
    workshop.write("buildings/hut.toml", 'name = "Hut"\n[behaviours.slip]')
    with pytest.warns(UserWarning, match="none of the") as caught:
        workshop.lay_out("h", {"h": "hut"}).check_conformance(1)
    said = "".join(str(warning.message) for warning in caught)
    assert all(f'did you mean "{name}"?' in said for name in ("horn", "cannon", "enter"))
