import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

from cannonade_core.cli.options import ModsOption
from cannonade_core.cli.output import say

SCRIPT = [sys.executable, "-m", "cannonade_core.cli"]


@pytest.fixture
def frontends(monkeypatch):
    """Stands in for the installed front-ends."""
    points, real = [], metadata.entry_points

    def entry_points(group):
        return points if group == "cannonade.frontends" else real(group=group)

    monkeypatch.setattr(metadata, "entry_points", entry_points)
    return points


def test_the_version_is_the_distributions(cannonade):
    assert cannonade("--version").out == f"cannonade {metadata.version('cannonade')}\n"


def test_help_names_every_command(cannonade):
    words = cannonade("--help").out.split()
    commands = "play sandbox preview screenshot validate list explain mods new pack schema sim lab"
    assert {*commands.split(), "tournament"} <= set(words)


@pytest.mark.parametrize(("line", "mods"), [("", "None"), ("--mods .", "['.']")])
def test_without_a_command_the_menu_opens(cannonade, frontends, line, mods):
    def menu(mods: ModsOption = None):
        say(str(mods and list(map(str, mods))))

    frontends.append(SimpleNamespace(name="x", load=lambda: lambda app: app.command("menu")(menu)))
    assert cannonade(line).out == f"{mods}\n"


def test_a_broken_front_end_leaves_the_other_commands(cannonade, frontends):
    frontends.append(SimpleNamespace(name="bad", load=lambda: 1 / 0))
    ran = cannonade("--help")
    assert ran.status == 0
    assert '"bad" is left out' in ran.err
    assert "validate" in ran.out


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("valdate", "validate"),
        ("validate --stirct", "--strict"),
        ("validate nowhere", "nowhere"),
        ("list buildings --mods nowhere", "nowhere"),
        ("list buildings --format xml", "json"),
        ("mods enabel x", "enable"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_what_is_wrong(cannonade, line, advice):
    ran = cannonade(line)
    assert (ran.status, ran.out) == (2, "")
    assert advice in ran.err


def test_validate_imports_neither_the_window_nor_scipy(cannonade):
    command = [sys.executable, "-X", "importtime", *SCRIPT[1:], "validate"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "pydantic" in packages
    assert packages.isdisjoint({"arcade", "pyglet", "cannonade_arcade", "scipy", "pytest"})


@pytest.mark.parametrize(
    ("setting", "written"),
    [
        ({"PYTHONIOENCODING": "cp1252"}, rb"\u5927\u7832"),
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "大砲".encode()),
    ],
)
def test_a_pipe_gets_utf8_and_a_chosen_encoding_loses_nothing(
    cannonade, make_mod, setting, written
):
    make_mod("m", {"buildings/a.toml": 'name = "大砲"'})
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    ran = subprocess.run(
        [*SCRIPT, "list", "buildings"], capture_output=True, env=inherited | setting
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert written in ran.stdout


def test_a_closed_pipe_ends_it_quietly(cannonade):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SCRIPT, "list", "buildings"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device stands for a full disk")
def test_a_full_disk_is_an_error_in_words():
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*SCRIPT, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert ran.returncode == 1
    assert ran.stderr.startswith("error: the output cannot be written")
