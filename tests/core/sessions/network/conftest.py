import runpy
from pathlib import Path

import pytest

from cannonade_core.api import Setup
from cannonade_core.loading import Loader

LAGGING = runpy.run_path(str(Path(__file__).parents[4] / "benchmarks" / "lagging.py"))


@pytest.fixture(scope="session")
def plain():
    """The content of a player who has no mods."""
    return Loader(search=False).reload()


@pytest.fixture
def host_mod(tmp_path):
    """Writes files of the host's mod `gift`, and gives the host's content with them."""
    folder = tmp_path / "gift"
    loader = Loader([folder], trust=True, search=False)

    def save(files):
        for name, text in {"mod.toml": 'id = "gift"\nversion = "1.2"', **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return loader.reload()

    return save


@pytest.fixture
def open_table(plain):
    """Opens a room whose first seat is a guest's."""
    tables = []

    def open_table(content=plain, players=("human", "dormant"), mode="duel", name=None, **rules):
        rules = {"ready_seconds": 0, **rules} if mode == "duel" else rules
        tables.append(LAGGING["Table"](content, Setup(mode, 3, players, rules=rules), name))
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()


@pytest.fixture
def in_step():
    """Holds a table's match until the guests have caught up, and compares all their hashes."""

    def in_step(table, *guests):
        table.host.session.paused = True
        table.run(1)
        hashes = {guest.session.confirmed.state_hash() for guest in guests}
        table.host.session.paused = False
        return hashes == {table.host.session.match.state_hash()}

    return in_step
