import subprocess
import sys

import pytest

from cannonade_core.sim.faults.blame import Stuck
from cannonade_core.sim.faults.watchdog import Watchdog

STOPPED_THEN_PROFILED = """
import cProfile
from cannonade_core.sim.faults.blame import Stuck
from cannonade_core.sim.faults.watchdog import Watchdog

def loop():
    while True: pass

try:
    Watchdog(0.2).run(loop)
except Stuck:
    print(cProfile.Profile().runcall(lambda: "profiled"))
"""


def test_a_profiler_still_works_after_a_loop_was_stopped():
    command = [sys.executable, "-c", STOPPED_THEN_PROFILED]
    assert subprocess.check_output(command, text=True, timeout=60).strip() == "profiled"


def nested_bare_excepts():
    while True:
        try:
            while True:
                try:
                    while True:
                        sum(range(9))
                except BaseException:
                    continue
        except BaseException:
            continue


def swallows_it_and_returns():
    try:
        while True:
            sum(range(9))
    except BaseException:
        return


@pytest.mark.parametrize("loop", [nested_bare_excepts, swallows_it_and_returns])
def test_a_mod_cannot_swallow_the_interruption(loop):
    tracer = sys.gettrace()
    with pytest.raises(Stuck):
        Watchdog(0.1).run(loop)
    assert sys.gettrace() is tracer
