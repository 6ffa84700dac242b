"""What every test gets: a user's folder of its own, seeded property tests, a display if it asks."""

import os
import select
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_user_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def display():
    """Makes sure of a display, for this process and those that it starts."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield
        return
    if not shutil.which("Xvfb"):
        pytest.skip("there is no display, and Xvfb is not installed")
    readable, writable = os.pipe()
    options = f"-displayfd {writable} -screen 0 1280x800x24 -nolisten tcp -noreset".split()
    server = subprocess.Popen(["Xvfb", *options], pass_fds=[writable], stderr=subprocess.DEVNULL)
    os.close(writable)
    try:
        with os.fdopen(readable) as answer:
            number = answer.readline().strip() if select.select([answer], [], [], 60)[0] else ""
        if not number:
            pytest.skip("there is no display, and Xvfb did not start")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DISPLAY", f":{number}")
            yield
    finally:
        server.terminate()
        server.wait()


def pytest_collection_modifyitems(items):
    for item in items:
        if "display" in item.fixturenames:
            item.add_marker("window")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI all that a test needs is installed, so a skip there hides a fault."""
    report = yield
    if (
        report.skipped
        and os.environ.get("CI")
        and sys.platform == "linux"
        and not hasattr(report, "wasxfail")
    ):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
