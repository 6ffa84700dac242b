from pathlib import Path
from textwrap import dedent

import pytest

from cannonade_core.api import HUMAN, ModeDef, Setup
from cannonade_core.cli.match_options import without_people
from cannonade_core.loading import Loader, load
from cannonade_core.sessions.recorded import RecordedSession
from cannonade_core.sim.match import Match


@pytest.fixture(scope="session")
def plain():
    return load(search=False)


@pytest.fixture(scope="session")
def begin():
    """Starts a recorded session with bots in all seats but those of `people`."""

    def start(content, mode="versus", seed=1, people=()):
        setup = without_people(content.catalog, Setup(content.catalog.get(ModeDef, mode).id, seed))
        players = tuple(HUMAN if n in people else bot for n, bot in enumerate(setup.players))
        return RecordedSession(Match(content.catalog, Setup(setup.mode, seed, players)), content)

    return start


@pytest.fixture(scope="session")
def run():
    """Lets ticks pass in a session, a second a frame."""

    def advance(session, ticks):
        for done in range(0, ticks, 30):
            session.advance(min(30, ticks - done) / 30)
        return session

    return advance


class Mod:
    """The mod `mine`, which is saved and loaded again."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.loader = Loader([folder], trust=True, search=False)

    def save(self, files):
        for path, text in {"mod.toml": 'id = "mine"\nversion = "1.2"', **files}.items():
            file = self.folder / path
            file.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                file.unlink()
            else:
                file.write_bytes(dedent(text).encode() if isinstance(text, str) else text)
        content = self.loader.reload()
        assert content.ok, content.problems
        return content


@pytest.fixture
def mod(tmp_path):
    return Mod(tmp_path / "private_folder")


@pytest.fixture(scope="module")
def shared_mod(tmp_path_factory):
    return Mod(tmp_path_factory.mktemp("mine"))
