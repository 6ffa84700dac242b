from math import nan

import numpy as np

from cannonade_core.api import Command

MALFORMED = [
    Command(0, "turn", value=[1]),
    Command(0, "turn", value=nan),
    Command(0, "turn", value=10**100),
    Command(0, "choose", (1.5, 2)),
    Command(0, "choose", (1, 2, 3)),
    Command(0, "choose", 5),
    Command("0", "turn"),
    Command(0, None),
    Command(0, "x" * 1000),
    Command(0, "\ud800"),
    None,
]


def test_a_malformed_command_is_refused_and_not_logged(workshop):
    match = workshop.start("classic", players=["human", "human"]).match
    before = match.state_hash()
    for command in MALFORMED:
        assert str(match.command(command)) == str(match.judge(command))
        assert (str(match.judge(command)), match.preview(command)) == (
            "That is not a valid command",
            None,
        )
    assert (match.log, match.problems, match.state_hash()) == ([], [], before)


def test_a_command_is_logged_in_plain_types(workshop):
    match = workshop.lay_out("c . . . %", {"c": "cannon"}).match
    assert match.command(Command(np.int8(0), "fire", [np.int64(4), 0])) is None
    assert [type(part) for part in (match.log[0][1].seat, *match.log[0][1].tile)] == [int] * 3
