"""The workbench's time controls: the timeline, pause, step, speed and the jumps to a phase."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_arcade.ui.focus import Widget
from cannonade_core.api import TICKS_PER_SECOND, Activity, Text, ticks
from cannonade_core.frontend import Refused, WorkbenchSession, as_clock

HEIGHT = 62

_SKIP = ticks(2)
_SPEEDS = (1, 0.5, 0.2, 4, 2)
_JUMPS: Mapping[Activity, Text] = {
    Activity.BUILD: Text("Walls"),
    Activity.ARM: Text("Guns"),
    Activity.BATTLE: Text("Battle"),
}


def exact_clock(tick: int) -> Verbatim:
    """The time at a tick to a hundredth of a second, as in 1:05.33."""
    return Verbatim(f"{as_clock(tick)}.{tick % TICKS_PER_SECOND * 100 // TICKS_PER_SECOND:02}")


@contextmanager
def rewinding(screen: MatchScreen) -> Iterator[None]:
    """Say why, if the block cannot play the match's recording."""
    try:
        yield
    except Refused as refusal:
        screen.app.notifications.say_error(Text("The match cannot be rewound"), refusal)


class TimeControls:
    """The timeline spans the match so far, or in a loop its stretch."""

    def __init__(self, session: WorkbenchSession) -> None:
        self._session = session
        self._wanted: int | None = None

    def update(self, screen: MatchScreen) -> None:
        """Seek, once a frame however many times a drag has asked for it."""
        wanted, self._wanted = self._wanted, None
        if wanted is not None and wanted != screen.match.tick:
            with rewinding(screen):
                self._session.seek(wanted)

    def keys(self, screen: MatchScreen) -> dict[str, Callable[[], object]]:
        """What each of its keys does."""
        return {
            "space": lambda: setattr(screen, "paused", not screen.paused),
            "comma": partial(self._seek_by, screen, -1),
            "period": partial(self._step, screen),
            "left": partial(self._seek_by, screen, -_SKIP),
            "right": partial(self._seek_by, screen, _SKIP),
            "n": partial(self._jump, screen, None),
        }

    def compose(self, screen: MatchScreen, ui: Ui, area: Rect) -> None:
        """Paint the timeline and the row of buttons."""
        self._paint_timeline(screen, ui, area.cut_top(20, 8))
        keys, font = self.keys(screen), theme.SMALL_STRONG
        for key, icon, words in (
            ("left", "previous", Text("Back two seconds (left arrow)")),
            ("comma", "left", Text("Back one tick (comma)")),
            ("space", "play" if screen.paused else "pause", Text("Play or pause (Space)")),
            ("period", "right", Text("On one tick (full stop)")),
        ):
            cell, is_main = area.cut_left(46 if key == "space" else 34, 4), key == "space"
            ui.button(
                cell, words, keys[key], style="dark", icon=icon, tooltip=words, selected=is_main
            )
        speed = Text("×{speed:g}", speed=self._session.speed)  # noqa: RUF001
        cell, how = area.cut_left(52, 10), Text("The speed")
        ui.button(cell, speed, self._next_speed, style="dark", font=font, tooltip=how, key="speed")
        ui.label(area.cut_left(70), exact_clock(screen.match.tick), theme.STRONG, theme.CREAM)
        tick = Text("tick {n}", n=str(screen.match.tick))
        ui.label(area.cut_left(84), tick, theme.Font(14), theme.FAINT_CREAM)
        how = Text("To the next phase (N)")
        ui.button(area.cut_right(34, 4), how, keys["n"], style="dark", icon="next", tooltip=how)
        how = Text("Run on to the next phase of this kind.")
        for activity, name in reversed(list(_JUMPS.items())):
            jump = partial(self._jump, screen, activity)
            ui.button(area.cut_right(82, 4), name, jump, style="dark", font=font, tooltip=how)

    def _span(self) -> tuple[int, int]:
        loop = self._session.loop
        return (loop.begins, loop.ends) if loop else (0, self._session.present.tick)

    def _paint_timeline(self, screen: MatchScreen, ui: Ui, rect: Rect) -> None:
        (first, last), track = self._span(), rect.centred(rect.width - 14, 10)

        def x_of(tick: int) -> float:
            return track.x + track.width * ((tick - first) / (last - first) if last > first else 1)

        def drag(x: float, y: float) -> None:
            self._seek(screen, first + round((x - track.x) / track.width * (last - first)))

        ui.widget(Widget("timeline", "", rect, point=drag, grip=rect))
        ui.box(track, theme.DARK_OAK, 5)
        now = min(max(x_of(screen.match.tick), track.x), track.right)
        played = theme.ON_OAK["good"] if self._session.loop else theme.BRASS
        ui.box(Rect(track.x, track.y, now - track.x, track.height), theme.faded(played, 0.7), 5)
        traces = (line.tick for line in self._session.log.lines if line.is_trace)
        for x in {round(x_of(tick)) for tick in traces if first <= tick <= last}:
            ui.box(Rect(x - 1, track.y - 3, 2, track.height + 6), theme.GOLD)
        ui.box(Rect(now - 7, rect.centre[1] - 7, 14, 14), theme.CREAM, 7, border=2, rim=theme.INK)

    def _seek(self, screen: MatchScreen, tick: int) -> None:
        first, last = self._span()
        screen.paused, self._wanted = True, min(max(tick, first), last)

    def _seek_by(self, screen: MatchScreen, by: int) -> None:
        self._seek(screen, (screen.match.tick if self._wanted is None else self._wanted) + by)

    def _step(self, screen: MatchScreen) -> None:
        screen.paused = True
        self._session.step()

    def _next_speed(self) -> None:
        speed = self._session.speed
        place = _SPEEDS.index(speed) + 1 if speed in _SPEEDS else 0
        self._session.speed = _SPEEDS[place % len(_SPEEDS)]

    def _jump(self, screen: MatchScreen, activity: Activity | None) -> None:
        with rewinding(screen):
            if not self._session.skip_to(activity):
                screen.app.notifications.say(Text("No such phase comes before the match ends"))
