"""A pytest plugin for testing mods. Installing Cannonade is all that it takes to have it.

    def test_the_mason_mends_a_wall(workshop):
        workshop.add(MOD)
        arena = workshop.lay_out("m . #", {"m": "mason"})
        arena.match.damage(arena["#"], 5)
        arena.run(3)
        assert arena["#"].health == 10

pytest imports this for every project in the environment, so the game is imported only on use.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from cannonade_core.loading import Loader
    from cannonade_core.testing.arena import Arena
    from cannonade_core.testing.fixture import Workshop

__all__ = ["Arena", "Workshop", "workshop"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.fixture"), name)


@pytest.fixture(scope="session")
def _cannonade_loaders() -> "dict[tuple[Path, ...], Loader]":
    """Tests that load the same mods share a loader, which reads only what has changed."""
    return {}


@pytest.fixture
def workshop(
    tmp_path_factory: pytest.TempPathFactory, _cannonade_loaders: "dict[tuple[Path, ...], Loader]"
) -> "Iterator[Workshop]":
    """The base game and the installed plugins, to which a test adds mods and sets up matches."""
    from cannonade_core.testing.fixture import Workshop

    shop = Workshop(lambda: tmp_path_factory.mktemp("mods"), _cannonade_loaders)
    yield shop
    shop._close()
