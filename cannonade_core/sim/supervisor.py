"""Rolling a live match back to a snapshot when a mod's fault stops it."""

from collections.abc import Callable
from typing import TypeVar

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Command, SetupError
from cannonade_core.sim.values.clock import ticks
from cannonade_core.sim.values.text import Text

T = TypeVar("T")

_SNAPSHOT_TICKS = ticks(5)


class Supervisor:
    """Keeps a live match safe from its mods. Always read `match` afresh: it may be replaced.

    A fault that may have left the match half changed takes it back to the last snapshot, where
    it is held until `swap` brings new content.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self._snapshot = None if match.held else match.copy()
        self._restored = False

    def advance(self, ticks: int = 1) -> None:
        """Let ticks pass, taking a snapshot every five seconds."""
        self._supervised(lambda: self.match.advance(ticks))
        match, snapshot = self.match, self._snapshot
        if snapshot and not match.held and match.tick - snapshot.tick >= _SNAPSHOT_TICKS:
            self._snapshot = match.copy()

    def command(self, command: Command) -> Text | None:
        """Give the match a command, and return the reason if it is refused."""
        return self._supervised(lambda: self.match.command(command))

    def swap(self, catalog: Catalog) -> None:
        """Take new content and resume. A match that never started is set up anew."""
        if self._snapshot is None:
            try:
                self.match = Match(catalog, self.match.setup)
            except SetupError:
                return
            self._snapshot = None if self.match.held else self.match.copy()
            return
        self._roll_back()
        self._restored = False
        self._supervised(lambda: self.match.swap(catalog))

    def _supervised(self, call: Callable[[], T]) -> T:
        answer = call()
        self._roll_back()
        return answer

    def _roll_back(self) -> None:
        if not self.match.held or self._restored or self._snapshot is None:
            return
        broken, self.match = self.match, self._snapshot.copy()
        # The snapshot's content may be older; the next swap brings it up to date.
        self.match.guard.problems[:], self.match.guard.held = broken.problems, True
        self._restored = True
