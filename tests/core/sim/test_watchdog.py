import subprocess
import sys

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
