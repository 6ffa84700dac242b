"""The viewer: a recording on the match screen, with its timeline and controls."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match import hud
from cannonade_arcade.match.match_screen import MatchPanels, MatchScreen
from cannonade_arcade.match.panels.finale import verdict_of
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.replays import timeline
from cannonade_arcade.replays.opening import refusal_told
from cannonade_arcade.replays.seat_picker import SeatPicker
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.save_recording import SaveRecordingScreen
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Text, ticks
from cannonade_core.frontend import (
    RECORDING_SUFFIX,
    Playback,
    ReplaySession,
    as_clock,
    read_recording,
)

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_SKIP = ticks(5)
# Going back from just after a moment passes it, or it could not be left while the match plays.
_JUST_AFTER = ticks(1)
_CONTROLS, _GAP = 36, 6


def watch(app: App, path: Path) -> None:
    """Put the viewer over the other screens, or say why a file cannot be watched."""
    if isinstance(app.top, ViewerScreen) and len(app.stack) > 1:
        app.pop()
    with refusal_told(app, Text("{name} cannot be watched", name=path.name)):
        app.push(open_viewer(app, Playback(read_recording(path), app.content)))


def accept_drops(app: App) -> None:
    """Have a recording that is dropped on the window open in the viewer."""

    def dropped(path: Path) -> None:
        # Playing on from the viewer closes the screens below, and an editor has work to lose.
        if all(type(screen).may_quit is Screen.may_quit for screen in app.stack):
            watch(app, path)
        else:
            app.notifications.say(Text("Go to the menu, and drop the recording there"))

    app.router.openers[RECORDING_SUFFIX] = dropped


def open_viewer(app: App, playback: Playback) -> "ViewerScreen":
    """Return the viewer, by way of the loading screen. Raises `Refused`."""
    with app.loading(Text("Cannonade")) as progress:
        playback.prepare(lambda share: progress(share, Text("Reading the recording")))
        return ViewerScreen(app, ReplaySession(playback))


class ViewerScreen(MatchScreen):
    """A match screen that sounds the recording's own mods."""

    def __init__(self, app: App, session: ReplaySession) -> None:
        super().__init__(app, session, ViewerPanels(session))
        app.audio.use(session.match.catalog)

    def open_book(self) -> None:
        """The book is of today's mods, which may not be those of the recording."""

    def on_catalog(self) -> None:
        self.app.audio.use(self.match.catalog)

    def close(self) -> None:
        super().close()
        self.app.audio.use(self.app.catalog)


class ViewerPanels(MatchPanels):
    """The HUD above the board, and the timeline and the controls below it."""

    def __init__(self, session: ReplaySession) -> None:
        self._session, self._playback = session, session.playback
        self.timeline = timeline.Timeline(session.playback.recording, session.match)
        self._wanted: int | None = None
        self._top = float(hud.HEIGHT)

    @property
    def _tick(self) -> int:
        return self._playback.tick if self._wanted is None else self._wanted

    def seek(self, tick: int) -> None:
        """Go to a tick in the next frame, so that a drag costs one seek a frame."""
        recording = self._playback.recording
        self._wanted = min(max(tick, recording.start), recording.end)

    def update(self, screen: MatchScreen, seconds: float) -> None:
        wanted, self._wanted = self._wanted, None
        if wanted == self._playback.tick + 1:
            self._playback.advance(1)
        elif wanted is not None:
            self._playback.seek(wanted)

    def on_back(self, screen: MatchScreen) -> None:
        screen.app.pop()

    def on_press(self, screen: MatchScreen, press: Press) -> bool:
        for names, action in self._keys(screen).items():
            if press.name in names.split():
                action()
                return True
        return False

    def compose(self, screen: MatchScreen, ui: Ui) -> None:
        match, shown, area = screen.match, screen.huds[0], ui.area.inset(10, 8)
        self._top = max(self._top, hud.height_for(ui, area.width, shown, match))
        top = area.cut_top(self._top, 4)
        bar = area.cut_bottom(timeline.HEIGHT + _CONTROLS + 30, 4)
        screen.compose_board(ui, area)
        hud.paint_top(ui, top, shown, match)
        if match.result:
            verdict = verdict_of(match, ())
            plate = area.cut_top(80).centred(ui.measure(verdict.title, theme.HEADING) + 70, 48)
            ui.plaque(plate, verdict.plate)
            ui.label(plate, verdict.title, theme.HEADING, theme.ink_on(verdict.plate), "centre")
        elif not (match.held or screen.covered):
            hud.paint_middle(ui, shown, match, area.y + 48, still=True)
        inside = ui.panel(bar, dark=True, padding=10).inset(4, 0)
        self.timeline.compose(ui, inside.cut_top(timeline.HEIGHT, 10), self._tick, self.seek)
        self._paint_time_controls(screen, ui, inside)
        self._paint_ways(screen, ui, inside)
        self._paint_standing(ui, inside)

    def _keys(self, screen: MatchScreen) -> Mapping[str, Callable[[], object]]:
        return {
            "space pad_a": partial(self._toggle, screen),
            "left pad_left": lambda: self.seek(self._tick - _SKIP),
            "right pad_right": lambda: self.seek(self._tick + _SKIP),
            "comma": partial(self._step, screen, -1),
            "period": partial(self._step, screen, 1),
            "up pad_up": partial(self._change_speed, 1),
            "down pad_down": partial(self._change_speed, -1),
            "pageup": self._previous_moment,
            "pagedown": self._next_moment,
            "home": partial(self.seek, 0),
            "end": partial(self.seek, self._playback.recording.end),
            "g pad_x": self.timeline.next_measure,
            "enter pad_y": partial(self._play_on, screen),
            "pad_b": screen.app.pop,
        }

    def _paint_time_controls(self, screen: MatchScreen, ui: Ui, row: Rect) -> None:
        plays = not (screen.paused or self._session.at_end)
        buttons: list[tuple[str, Text, Callable[[], object]]] = [
            ("previous", Text("To the last key moment (Page Up)"), self._previous_moment),
            ("left", Text("Back one tick (comma)"), partial(self._step, screen, -1)),
            (
                "pause" if plays else "play",
                Text("Play or pause (Space)"),
                partial(self._toggle, screen),
            ),
            ("right", Text("On one tick (full stop)"), partial(self._step, screen, 1)),
            ("next", Text("To the next key moment (Page Down)"), self._next_moment),
        ]
        for icon, text, action in buttons:
            is_main = icon in ("play", "pause")
            cell = row.cut_left(52 if is_main else 38, 4)
            ui.button(cell, text, action, style="dark", icon=icon, tooltip=text, selected=is_main)
        end = as_clock(self._playback.recording.end)
        time = Text("{now} / {end}", now=as_clock(self._tick), end=end)
        ui.label(row.cut_left(124, _GAP), time, theme.STRONG, theme.CREAM, "centre")
        speed = Text("×{speed:g}", speed=self._session.speed)  # noqa: RUF001
        faster = partial(self._change_speed, 1, round_again=True)
        how = Text("The speed (up and down arrows)")
        ui.button(row.cut_left(66, 18), speed, faster, style="dark", tooltip=how, key="speed")

    def _paint_ways(self, screen: MatchScreen, ui: Ui, row: Rect) -> None:
        app, font = screen.app, theme.Font(18, "Bold")
        ui.button(row.cut_right(76, _GAP), Text("Back"), app.pop, style="dark", font=font)
        ui.button(
            row.cut_right(76, _GAP),
            Text("Save"),
            lambda: app.push(SaveRecordingScreen(app, lambda: self._playback.recording)),
            style="dark",
            font=font,
        )
        ui.button(
            row.cut_right(170, 12),
            Text("Play on from here"),
            partial(self._play_on, screen),
            style="primary",
            font=font,
            enabled=not screen.match.result,
        )

    def _paint_standing(self, ui: Ui, row: Rect) -> None:
        line, how = self.timeline, Text("What the graph shows (G)")
        name, font = line.measures[line.measure], theme.SMALL_STRONG
        cell = row.cut_left(124, 10)
        ui.button(cell, name, line.next_measure, style="dark", font=font, tooltip=how, key="graph")
        values = line.standing_at(self._tick)
        width = min(row.width / max(len(values), 1), 90)
        for seat, value in enumerate(values):
            cell = row.cut_left(width)
            seat_emblem(ui, cell.cut_left(18, 4), seat)
            number = Text("{n:,}", n=value)
            ui.label(cell, number, ui.fitted(number, cell.width - 4, font), theme.CREAM)

    def _toggle(self, screen: MatchScreen) -> None:
        if self._session.at_end:
            self.seek(0)
        screen.paused = not (screen.paused or self._session.at_end)

    def _step(self, screen: MatchScreen, by: int) -> None:
        screen.paused = True
        self.seek(self._tick + by)

    def _change_speed(self, by: int, *, round_again: bool = False) -> None:
        place = _SPEEDS.index(self._session.speed) + by
        place = place % len(_SPEEDS) if round_again else min(max(place, 0), len(_SPEEDS) - 1)
        self._session.speed = _SPEEDS[place]

    def _previous_moment(self) -> None:
        times = (moment.tick for moment in self.timeline.moments)
        self.seek(max((tick for tick in times if tick < self._tick - _JUST_AFTER), default=0))

    def _next_moment(self) -> None:
        times, end = (m.tick for m in self.timeline.moments), self._playback.recording.end
        self.seek(min((tick for tick in times if tick > self._tick), default=end))

    def _play_on(self, screen: MatchScreen) -> None:
        if not screen.match.result:
            screen.app.push(SeatPicker(screen.app, self._playback))
