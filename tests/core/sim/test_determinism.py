import json
import os
import subprocess
import sys

import pytest

from cannonade_core.api import Match, Setup
from cannonade_core.sim.replay import play_out, replay

MODES = ["ai2", "arsenal", "single", "teams", "classic"]


def bots(catalog, mode, seed=3):
    seats = len(Match(catalog, Setup(mode), bots=False).seats)
    return Match(catalog, Setup(mode, seed, ("knight",) * seats))


@pytest.mark.parametrize("mode", MODES)
def test_a_matchs_commands_alone_reproduce_its_hash(workshop, mode):
    match = bots(workshop.load(), mode)
    play_out(match, 3)
    assert len(match.log) > 50
    assert (
        replay(match.catalog, match.setup, match.log, match.tick).state_hash() == match.state_hash()
    )
    assert not match.problems


def test_the_size_of_the_steps_changes_nothing_and_a_copy_goes_its_own_way(workshop):
    whole, stepped = (bots(workshop.load(), "arsenal") for _ in range(2))
    whole.advance(3000)
    for tick in range(3000):
        if tick % 250 == 0:
            left_behind, stepped = stepped, stepped.copy()
            left_behind.advance(100)
        stepped.advance(1)
    assert stepped.state_hash() == whole.state_hash()


@pytest.mark.parametrize(
    "change",
    [
        lambda match: match.damage(match.entities.at((26, 8)), 1),
        lambda match: match.stack(match.entities.at((24, 8))),
        lambda match: match.board.scar((0, 17), 1),
        lambda match: match.board.set_layer("mine", match.board.scars),
        lambda match: match.random("mine").random(),
        lambda match: match.rules.wake_at(match, 99, "mine"),
        lambda match: match.rules.state(match).caps.pop(),
    ],
)
def test_the_hash_sees_every_kind_of_change_and_a_copy_shares_none(workshop, change):
    match = bots(workshop.load(), "ai2")
    twin, before = match.copy(), match.state_hash()
    change(match)
    assert twin.state_hash() == before != match.state_hash()


def test_another_process_with_another_hash_seed_gets_the_same_hash(workshop, tmp_path):
    match = bots(workshop.load(), "arsenal")
    play_out(match, 3)
    command = "sim --mode arsenal --seed 3 --players knight,knight --max-rounds 3 --format json"
    for hash_seed in "12":
        printed = subprocess.check_output(
            [sys.executable, "-m", "cannonade_core.cli", *command.split()],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            cwd=tmp_path,
        )
        assert json.loads(printed)["state_hash"] == match.state_hash()
