"""What a finished match means for the player's place on the ladder."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cannonade_arcade.app import App
from cannonade_core.api import Match, Text
from cannonade_core.frontend import Ladder


class Step(NamedTuple):
    """A rung that was just beaten. `go_on` starts a match at the next, if there is one."""

    ladder: Ladder
    rung: int
    go_on: Callable[[], object] | None


class Climb:
    """Takes the result of one match. `play` starts a new match with the players that it is given.

    A win goes into the progress file only if the match `counts`.
    """

    def __init__(
        self, app: App, play: Callable[[tuple[str, ...]], object], *, counts: bool
    ) -> None:
        self._app, self._play, self._counts = app, play, counts

    def finish(self, match: Match) -> Step | None:
        """Record a win on the ladder, and return it."""
        ladder = Ladder.of(match.catalog, match.mode)
        rung = ladder.rung_won(match) if ladder else None
        if ladder is None or rung is None:
            return None
        if self._counts:
            self._counts = False
            self._record(ladder, rung)
        go_on = partial(self._play, ladder.players_at(rung + 1, match.seats))
        return Step(ladder, rung, go_on if rung + 1 < len(ladder.rungs) else None)

    def _record(self, ladder: Ladder, rung: int) -> None:
        say = self._app.notifications.say
        try:
            kept = self._app.progress_file.update(partial(ladder.count_win, rung))
        except OSError as error:
            why = Text("It holds until you quit: {reason}.", reason=str(error.strerror))
            say(Text("Your progress could not be saved"), [why], "warning")
            return
        if kept:
            where = Text("A copy of it is kept as {path}.", path=str(kept))
            say(Text("Your progress file was damaged"), [where], "warning")
