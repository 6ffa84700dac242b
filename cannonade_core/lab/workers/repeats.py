"""Checking that games give the same outcome when they are played again."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import distribution

from cannonade_core.lab.workers.dispatch import Workers
from cannonade_core.lab.workers.games import Game, Outcome
from cannonade_core.loading import Content, Mod
from cannonade_core.sim.values.problem import Problem

_SAMPLE = 16
_HINT = (
    "keep what changes in a State, never in a module's global or a class attribute\n"
    "take chance from match.random() and time from match.tick, and do not loop over a set of text"
)


class RepeatCheck:
    """Keeps up to 16 games from across a run, and plays them again at its end.

    They are played last first in a new process, so that code which remembers earlier games finds
    another past. Data cannot do that, and the game's own plugins are tested not to, so the check
    is made only if other Python is loaded.
    """

    def __init__(self, content: Content) -> None:
        loaded = (mod for mod in content.mods if mod.state == "loaded")
        self.suspects = [mod.id for mod in loaded if mod.has_code and not _is_shipped(mod)]
        """The mods that bring Python of their own."""
        self.passed: bool | None = None if self.suspects else True
        """None until the check has run."""
        self.problem: Problem | None = None
        self._kept: list[tuple[Game, Outcome]] = []
        self._seen, self._stride = 0, 1

    @property
    def doubt(self) -> str | None:
        """Why the run's results cannot be relied on, if they cannot."""
        if self.passed is None:
            return "it has not been checked that the mods' code gives the same results twice"
        return None if self.passed else "the same seed does not give the same result twice"

    def add(self, game: Game, outcome: Outcome) -> None:
        """Offer a game that was counted."""
        if self._seen % self._stride == 0:
            self._kept.append((game, outcome))
        self._seen += 1
        if len(self._kept) > _SAMPLE:
            self._kept, self._stride = self._kept[::2], self._stride * 2

    def run(self, workers: Workers, wait: float) -> Iterator[None]:
        """Play the games again. Yields every `wait` seconds until they are done."""
        if self.passed is not None:
            return
        games, first = [game for game, _ in self._kept[::-1]], [o for _, o in self._kept[::-1]]
        differing = []
        if games:
            future = workers.submit([replace(games[0], new_process=True), *games[1:]])
            while not workers.is_done(future, wait):
                yield
            pairs = zip(games, first, future.result(), strict=True)
            differing = [game.setup.seed for game, was, now in pairs if was != now]
        self.passed = not differing
        if differing:
            message = (
                f"{len(differing)} of {len(games)} matches went differently when played again, "
                f"first with seed {min(differing)}; look in the code of {', '.join(self.suspects)}"
            )
            self.problem = Problem("error", "not-repeatable", message, _HINT)


def _is_shipped(mod: Mod) -> bool:
    plugins = distribution("cannonade").entry_points.select(group="cannonade")
    return mod.form == "package" and mod.id in plugins.names
