"""The game and a plugin as installed, away from the checkout. uv's cache keeps it quick."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

pytestmark = [
    pytest.mark.install,
    pytest.mark.skipif(not shutil.which("uv"), reason="uv is not installed"),
    pytest.mark.skipif(not shutil.which("git"), reason="git is not installed"),
]

ROOT = Path(__file__).parents[2]
SHIPPED = {
    "cannonade_core": "cannonade_core",
    "cannonade_arcade": "cannonade_arcade",
    "plugins": "",
    "data": "cannonade_core/_data",
}
LITTER = shutil.ignore_patterns("__pycache__", ".*", "*.egg-info", "build", "dist")


def run(*command, cwd):
    inherited = ("PYTHONPATH", "VIRTUAL_ENV", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in inherited}
    ran = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


class Environment:
    """A new virtual environment, with an empty folder to run in."""

    def __init__(self, folder, *requirements):
        self.folder = folder
        self.scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        run("uv", "venv", "--python", sys.executable, "venv", cwd=folder)
        run("uv", "pip", "install", "--python", "venv", *requirements, cwd=folder)

    def run(self, script, *arguments):
        return run(self.scripts / script, *arguments, cwd=self.folder)

    def json(self, line):
        return json.loads(self.run("cannonade", *line.split(), "--format=json"))


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What is on disk now, committed, so that .gitignore has its say."""
    folder = tmp_path_factory.mktemp("repository")
    for name in SHIPPED:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    run("uv", "build", cwd=repository)
    return next(repository.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("wheel"), wheel, "pip")


@pytest.fixture(scope="module")
def from_git(repository, tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("git"), f"git+{repository.as_uri()}")


@pytest.fixture(params=["from_wheel", "from_git"])
def installed(request):
    return request.getfixturevalue(request.param)


def test_the_wheel_holds_every_file_of_code_data_shaders_and_templates(repository, wheel):
    wanted = {
        (place / file.relative_to(repository / name)).as_posix()
        for name, place in zip(SHIPPED, map(Path, SHIPPED.values()), strict=True)
        for file in (repository / name).rglob("*")
        if file.is_file() and not file.name.startswith(".")
    }
    assert {Path(file).suffix for file in wanted} >= {".py", ".toml", ".glsl", ".in", ".typed"}
    with ZipFile(wheel) as archive:
        assert wanted - set(archive.namelist()) == set()


def test_validate_and_sim_work(installed):
    assert installed.json("validate --strict") == {"problems": []}
    assert installed.json("sim --mode ai2 --max-rounds 1")["seats"][0]["statistics"]["shots"] > 0


def test_play_works(installed, display):
    installed.run("cannonade", "play", "--quit-after=0.5", "--size=20", "--width=20")


def test_the_example_plugin_installs_with_pip_and_its_tower_fights(from_wheel):
    source = shutil.copytree(ROOT / "examples/lightning", from_wheel.folder / "src", ignore=LITTER)
    from_wheel.run("pip", "install", source)
    shutil.rmtree(source)
    # With no cannon dealt, every shot is a tower's.
    patch = from_wheel.folder / "towers_only/patches/base/buildings/cannon.toml"
    patch.parent.mkdir(parents=True)
    patch.write_text("draw_weight = 0")
    (patch.parents[3] / "mod.toml").write_text('id = "towers_only"\nversion = "1"')
    match = from_wheel.json("sim --mode ai2 --max-rounds 1 --mods towers_only")
    assert match["problems"] == []
    assert all(seat["statistics"]["hits"] > 0 for seat in match["seats"])


def test_a_new_pip_mod_builds_a_wheel_of_its_code_and_data_alone(from_wheel):
    from_wheel.run("cannonade", "new", "fresh", "--pip", "--template=behaviour")
    mod = shutil.move(from_wheel.folder / "mods/fresh", from_wheel.folder)
    # The second build finds what the first left behind.
    for _ in range(2):
        run("uv", "build", "--wheel", cwd=mod)
    with ZipFile(next(Path(mod).glob("dist/*.whl"))) as archive:
        files = {name for name in archive.namelist() if "dist-info" not in name}
    wanted = ("__init__.py", "mod.toml", "buildings/fresh.toml", "scenarios/fresh.toml")
    assert files == {f"cannonade_fresh/{file}" for file in wanted}
