"""What a mod's code may do while it loads."""

import sys

import pytest


@pytest.mark.parametrize(
    "error", ["KeyboardInterrupt", "GeneratorExit", "BaseException", "asyncio.CancelledError"]
)
def test_any_exception_at_import_breaks_only_its_mod(mods, error):
    mods.add("m", {"__init__.py": f"import asyncio\nraise {error}"})
    assert (mods.problem().line, mods.states) == (2, {"m": "broken"})


def test_a_real_ctrl_c_still_stops_the_load(mods):
    mods.add("m", {"__init__.py": "import signal\nsignal.default_int_handler(2, None)"})
    with pytest.raises(KeyboardInterrupt):
        mods.load()


def test_a_thread_started_at_import_is_reported_and_cannot_hold_the_exit(mods):
    code = "import threading\nthread = threading.Thread(target=int)\nthread.start()"
    mods.add("m", {"__init__.py": code})
    problem = mods.problem()
    assert (problem.code, problem.line, mods.states) == ("thread-at-import", 3, {"m": "loaded"})
    assert sys.modules["cannonade_m"].thread.daemon
