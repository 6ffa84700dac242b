"""What a finished match means for the player's progress: the ladder, a level, or a best score."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cannonade_arcade.app import App
from cannonade_arcade.screens.achievements import save_progress
from cannonade_core.api import Match
from cannonade_core.frontend import (
    BestScore,
    Ladder,
    Progress,
    count_win,
    enter_score,
    is_fair_win,
    level_of,
    score_of,
)


class BeatenRung(NamedTuple):
    """A rung that was just beaten. `go_on` starts a match at the next, if there is one."""

    ladder: Ladder
    rung: int
    go_on: Callable[[], object] | None


class ResultRecorder:
    """Enters one match's result in the progress. `play` starts a match with the given players.

    A result goes into the progress file only if the match `counts`, and only once.
    """

    def __init__(
        self, app: App, play: Callable[[tuple[str, ...]], object], *, counts: bool
    ) -> None:
        self._app, self._play, self._counts = app, play, counts
        self.counted = False
        """Whether the result is in the player's progress."""
        self.score: BestScore | None = None
        """The line that it offered to the mode's best scores."""

    def finish(self, match: Match) -> BeatenRung | None:
        """Record what the result earns, and return the rung of the ladder that it beat."""
        if match.setup.campaign is not None:
            level = level_of(match.catalog, match.setup)
            if level and is_fair_win(match):
                self._record(partial(count_win, level, match))
            return None
        ladder = Ladder.of(match.catalog, match.mode)
        rung = ladder.rung_won(match) if ladder else None
        changes = [partial(ladder.count_win, rung)] if ladder and rung is not None else []
        if self._counts and not self.counted and (score := score_of(match)):
            self.score = score
            changes.append(partial(enter_score, match.mode.id, score))
        self._record(*changes)
        if ladder is None or rung is None:
            return None
        go_on = partial(self._play, ladder.players_at(rung + 1, match.seats))
        return BeatenRung(ladder, rung, go_on if rung + 1 < len(ladder.rungs) else None)

    def _record(self, *changes: Callable[[Progress], object]) -> None:
        if changes and self._counts and not self.counted:
            self.counted = True
            for change in changes:
                save_progress(self._app, change)
