"""The viewer's timeline: rounds, key moments, and a graph of each side's standing."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from cannonade_arcade.pictures import seat_colour
from cannonade_arcade.render import colours_of
from cannonade_arcade.replays.moments import Moment, moments_of, phase_starts
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_arcade.ui.focus import Widget
from cannonade_core.api import Activity, Match, Text
from cannonade_core.frontend import GROUND, STRENGTH, Recording, as_clock

HEIGHT = 96

_MARKS, _MARK, _STROKE, _STEP = 20, 18, 2.5, 1.5
_ROUND_FONT = theme.Font(14, "Bold")


class Timeline:
    """Paints one recording. `measures` has the name of each thing that the graph can show."""

    def __init__(self, recording: Recording, match: Match) -> None:
        self._start, self._length = recording.start, max(recording.end - recording.start, 1)
        self._snapshots, self._seats = recording.snapshots, len(match.seats)
        self.moments = moments_of(recording, match.seats)
        names = {STRENGTH: Text("Strength"), GROUND: Text("Ground")}
        names |= {key: Text(str(label)) for key, label in match.rules.statistics.items()}
        self.measures = {
            key: name for key, name in names.items() if key == STRENGTH or self._series(key).any()
        }
        self.measure = STRENGTH

    def next_measure(self) -> None:
        """Have the graph show the next of the measures."""
        keys = list(self.measures)
        self.measure = keys[(keys.index(self.measure) + 1) % len(keys)]

    def standing_at(self, tick: int) -> Sequence[int]:
        """Return each seat's measure, at the last snapshot up to a tick."""
        earlier = (each for each in reversed(self._snapshots) if each.tick <= tick)
        return next(earlier, self._snapshots[0]).standing.get(self.measure, ())[: self._seats]

    def compose(self, ui: Ui, rect: Rect, tick: int, seek: Callable[[int], object]) -> None:
        """Paint it with the playhead at a tick. A click or a drag calls `seek`."""
        graph = rect.inset(_MARK / 2, 0)
        marks = graph.cut_top(_MARKS, 2)

        def point(x: float, y: float) -> None:
            seek(self._start + round((x - graph.x) / graph.width * self._length))

        ui.widget(Widget("timeline", "timeline", graph, point=point, grip=graph.inset(0)))
        ui.replayed("timeline", (self, graph, self.measure), partial(self._paint_graph, ui, graph))
        x = self._x(graph, tick)
        ahead = Rect(x, graph.y, graph.right - x, graph.height)
        ui.box(ahead, theme.faded(theme.DARK_OAK, 0.4))
        ui.box(Rect(x - 1, graph.y - 2, 2, graph.height + 4), theme.CREAM, 1)
        knob = Rect(x - 6, graph.bottom - 5, 12, 12)
        ui.box(knob, theme.CREAM, 6, border=2, rim=theme.BRASS)
        taken = float("-inf")
        for moment in (moment for moment in self.moments if moment.icon):
            # Moments at one time stand side by side.
            taken = max(self._x(graph, moment.tick), taken + _MARK)
            if taken <= graph.right + 1:
                _paint_mark(ui, Rect(taken - _MARK / 2, marks.y, _MARK, _MARK), moment, seek)

    def _x(self, graph: Rect, tick: int) -> float:
        return graph.x + graph.width * (tick - self._start) / self._length

    def _series(self, measure: str) -> np.ndarray:
        """Return a row for each seat, and a column for each snapshot."""
        padding = (0,) * self._seats
        rows = [(*each.standing.get(measure, ()), *padding) for each in self._snapshots]
        return np.array([row[: self._seats] for row in rows], float).T

    def _paint_graph(self, ui: Ui, graph: Rect) -> None:
        ui.box(graph, theme.DARK_OAK, 4)
        for start, end in pairwise(phase_starts(self._snapshots)):
            if start.activity == Activity.BATTLE:
                left, right = self._x(graph, start.tick), self._x(graph, end.tick)
                band = Rect(left, graph.y, right - left, graph.height)
                ui.box(band, theme.mix(theme.DARK_OAK, theme.BRASS, 0.14))
        rounds = [b for a, b in pairwise(self._snapshots) if a.round != b.round]
        taken = float("-inf")
        for snapshot in [self._snapshots[0], *rounds]:
            x = self._x(graph, snapshot.tick)
            if snapshot.round > 0 and taken <= x < graph.right - 24:
                ui.box(Rect(x, graph.y, 1, graph.height), theme.faded(theme.BRASS, 0.5))
                number = Verbatim(str(snapshot.round))
                cell = Rect(x + 5, graph.bottom - 18, 30, 16)
                ui.label(cell, number, _ROUND_FONT, theme.FAINT_CREAM)
                taken = x + 30
        self._paint_lines(ui, graph.inset(0, 5))

    def _paint_lines(self, ui: Ui, area: Rect) -> None:
        """A line is a row of small upright boxes, since boxes are all that the kit paints."""
        series = self._series(self.measure)
        low, high = series.min(initial=0), series.max(initial=1)
        known = [self._x(area, snapshot.tick) for snapshot in self._snapshots]
        xs = np.arange(area.x, area.right - _STEP, _STEP)
        for seat, values in enumerate(series):
            red, green, blue = colours_of(seat).colour
            colour = theme.mix((red / 255, green / 255, blue / 255, 1), theme.WHITE, 0.25)
            ys = area.bottom - (np.interp(xs, known, values) - low) / (high - low) * area.height
            for x, (a, b) in zip(xs.tolist(), pairwise(ys.tolist()), strict=False):
                stroke = Rect(x, min(a, b) - _STROKE / 2, _STROKE, abs(a - b) + _STROKE)
                ui.box(stroke, colour, 1)


def _paint_mark(ui: Ui, rect: Rect, moment: Moment, seek: Callable[[int], object]) -> None:
    tooltip = ui.translated(Text("{time}: {what}", time=as_clock(moment.tick), what=moment.text))
    lit = ui.widget(Widget("moment", tooltip, rect, partial(seek, moment.tick), tooltip=tooltip))
    fill = theme.OAK if moment.seat is None else seat_colour(moment.seat)
    ui.box(rect, fill, _MARK / 2, border=1.5, rim=theme.WHITE if lit else theme.BRASS)
    ui.icon(rect.inset(4), moment.icon or "", theme.CREAM)
