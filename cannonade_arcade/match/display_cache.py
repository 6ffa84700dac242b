"""The HUDs, marks and others' cursors of a match, asked for again only when it has changed."""

from collections.abc import Callable, Sequence

from cannonade_arcade.render import Cursor, chores
from cannonade_core.api import Activity, Hud, Mark, Preview
from cannonade_core.frontend import Session, in_one_look

_UNSEEN_DELAY = 0.06


class DisplayCache:
    """What a session's match shows to the people at this screen, or else to an onlooker."""

    def __init__(self) -> None:
        self.huds: list[Hud] = []
        self.marks: list[Mark] = []
        self.cursors: list[Cursor] = []
        """Those of the bots, and of the people at other screens."""
        self._setting: object = None
        self._moment: object = None
        self._marks_wait = self._huds_wait = False

    def follow(
        self, session: Session, seconds: float, has_time: Callable[[chores.Chore], bool]
    ) -> None:
        """Call it in each frame, once `seconds` of real time have passed in the session.

        While the match runs, new marks and HUDs wait for a frame that `has_time`.
        """
        match = session.match
        viewers: list[int | None] = [*session.seats] or [None]
        setting = (viewers, match.catalog, match.phase)
        moment = (match, match.tick, len(match.log), match.board.revision)
        # While the clock stands, no tick would come to show a change that `moment` misses.
        runs = seconds > 0 and not (session.paused or match.held or match.result)
        goes_on = runs and setting == self._setting
        changed = not goes_on or moment != self._moment
        self._setting, self._moment = setting, moment
        marks_are_due = changed or self._marks_wait
        with_marks = marks_are_due and (not goes_on or has_time(chores.MARKS))
        self._marks_wait = marks_are_due and not with_marks
        # A frame that shows a tick has enough to do, and the next one often has none to show.
        with_huds = False
        if changed and goes_on and seconds < _UNSEEN_DELAY and not self._huds_wait:
            self._huds_wait = True
        elif changed or self._huds_wait:
            with_huds = not goes_on or has_time(chores.HUD)
            self._huds_wait = not with_huds

        def ask() -> None:
            if with_marks:
                self.marks = _merged([match.marks(seat) for seat in viewers])
                self.cursors = _others_cursors(session)
            if with_huds:
                self.huds = [match.hud(seat) for seat in viewers]

        if with_marks or with_huds:
            in_one_look(match, ask)


def _others_cursors(session: Session) -> list[Cursor]:
    match = session.match
    if match.result or match.phase.activity == Activity.WAIT:
        return []
    aiming = match.phase.activity == Activity.BATTLE
    return [
        Cursor(seat.index, tile, Preview((tile,), style="aim" if aiming else "choose"))
        for seat in match.seats
        if not (seat.out or seat.index in session.seats) and (tile := session.cursor(seat.index))
    ]


def _merged(views: Sequence[list[Mark]]) -> list[Mark]:
    """The marks that any seat is shown. Most are shown to all, in the same order."""
    marks = views[0]
    for view in views[1:]:
        start = next((n for n, (a, b) in enumerate(zip(marks, view, strict=False)) if a != b), None)
        start = min(len(marks), len(view)) if start is None else start
        marks = marks + [mark for mark in view[start:] if mark not in marks[start:]]
    return marks
