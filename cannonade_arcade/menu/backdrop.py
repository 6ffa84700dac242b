"""The match between bots that plays behind the menu."""

from collections.abc import Iterator

from cannonade_arcade.app import App
from cannonade_arcade.match.board.view import BoardView
from cannonade_arcade.screens.modes import listed_modes
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import HUMAN, Activity, Match, Setup, SetupError, ticks
from cannonade_core.frontend import LocalSession

_LONGEST_HEAD_START, _STRIDE = ticks(90), ticks(5)
_SECONDS_BETWEEN_MATCHES, _FADE_SECONDS = 5.0, 0.6
_SEA, _DEEP_SEA = theme.colour("#2f77ad"), theme.colour("#1d4f80")


class Backdrop:
    """Plays the first mode that seats only bots, from its first battle on.

    A match is prepared over several frames, so that the menu is there, and answers, before it.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self.view: BoardView | None = None
        self._session: LocalSession | None = None
        self._preparing: Iterator[None] = self._prepare()
        self._shown = self._over = 0.0

    def update(self, seconds: float) -> None:
        if self._session is None or self.view is None:
            next(self._preparing, None)
            return
        self.view.follow(self._session, 0 if self._app.settings.reduced_motion else seconds, None)
        self._shown += min(seconds, 0.1)
        self._over += seconds if self._session.match.result else 0
        if self._over > _SECONDS_BETWEEN_MATCHES:
            self.view.close()
            self.view = self._session = None
            self._preparing, self._shown, self._over = self._prepare(), 0.0, 0.0

    def compose(self, ui: Ui, area: Rect) -> None:
        """Put the board in an area. It comes up out of the sea."""
        if self.view:
            self.view.fit(area.inset(-area.width * 0.13, -20))  # Close enough to see the fight.
        leaving = self._over - _SECONDS_BETWEEN_MATCHES + _FADE_SECONDS
        veil = min(max(_FADE_SECONDS - self._shown, leaving) / _FADE_SECONDS, 1)
        if veil > 0:
            ui.box(ui.area, theme.faded(_SEA, veil), lower=theme.faded(_DEEP_SEA, veil))

    def on_catalog(self) -> None:
        if self._session:
            self._session.offer(self._app.content)
        else:
            self._preparing = self._prepare()

    def _prepare(self) -> Iterator[None]:
        yield from (None, None)
        match = self._new_match()
        if match is None:
            return
        for _ in range(0, _LONGEST_HEAD_START, _STRIDE):
            yield
            match.advance(_STRIDE, until=lambda: match.phase.activity == Activity.BATTLE)
            if match.phase.activity == Activity.BATTLE:
                break
        yield
        match.take_events()
        self.view, self._session = BoardView(self._app, match), LocalSession(match)

    def _new_match(self) -> Match | None:
        for mode in listed_modes(self._app.catalog):
            if all(seat.player != HUMAN for seat in mode.seats.values()):
                try:
                    return Match(self._app.catalog, Setup(mode.id, fresh_seed()))
                except SetupError:
                    continue
        return None
