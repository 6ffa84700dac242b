"""Setting matches up in a worker, as copies where only the seed differs from an earlier one."""

from dataclasses import fields
from operator import attrgetter

from cannonade_core.lab.workers.games import Game
from cannonade_core.sim import bot_runner
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Setup

# A scenario is played with each layout on each side.
_KEPT = 2
_all_but_seed = attrgetter(*(field.name for field in fields(Setup) if field.name != "seed"))


class StartCache:
    """Keeps the latest starts in which chance played no part, each until newer ones push it out."""

    def __init__(self) -> None:
        self._kept: list[Match] = []

    def match(self, catalog: Catalog, game: Game) -> Match:
        """Return a game's match at its start, with nobody watching. Raises `SetupError`."""
        match = self._copy_of_kept(catalog, game.setup) if game.shares_start else None
        if match is None:
            match = Match(catalog, game.setup)
            if game.shares_start and not (match.problems or _has_drawn(match)):
                self._kept = [match.copy(), *self._kept][:_KEPT]
        match.screen.is_watched = False
        return match

    def _copy_of_kept(self, catalog: Catalog, setup: Setup) -> Match | None:
        for kept in self._kept:
            if kept.catalog is catalog and _all_but_seed(kept.setup) == _all_but_seed(setup):
                # Each batch brings its own copy of a layout, which is slow to compare with ours.
                kept.setup = setup
                match = kept.copy()
                bot_runner.reseed(match)
                return match
        return None


def _has_drawn(match: Match) -> bool:
    bots = match.state.bots
    return bool(match.state.streams) or any(s._draws for s in (bots.order, *bots.streams.values()))
