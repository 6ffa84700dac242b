import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

SCRIPT = [sys.executable, "-m", "cannonade_core.cli"]


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*words):
            command = [*SCRIPT, *words, "--format", "json"]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def test_a_bot_joins_through_a_relay_and_ends_as_the_server_does(start):
    address = json.loads(start("relay", "--listen", "127.0.0.1:0").stdout.readline())["address"]
    clocks = ["--walls=3", "--guns=2", "--battle=3", "--ready=0", "--timescale=8", "--max-rounds=1"]
    server = start("serve", "--players", "remote,squire", "--relay", address, *clocks)
    guest = start("join", json.loads(server.stdout.readline())["invite"], "--bot", "knight")
    joined, served = (json.loads(each.communicate(timeout=120)[0]) for each in (guest, server))
    assert (guest.returncode, server.returncode) == (0, 0)
    assert joined["state_hash"] == served["state_hash"]
    assert joined["rounds"] == served["rounds"] == 1
    assert joined.keys() == served.keys() >= {"mods", "winners", "seats"}
