"""The workbench's tab for the loop: each take against the one before."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.match.workbench.time_controls import rewinding
from cannonade_arcade.pictures import seat_colour, seat_emblem
from cannonade_arcade.ui import Rect, Ui, Verbatim, Words, theme
from cannonade_core.api import Highlight, Text, ticks
from cannonade_core.frontend import Loop, Take, WorkbenchSession

_LENGTHS = (2, 3, 5, 10, 15, 20, 30, 60, 120)
_ROW, _GRAPH, _MOST_CHANGES = 20, 130, 4
_FONT, _STRONG = theme.Font(15), theme.Font(15, "Bold")


class Takes:
    """Starts and stops the loop, and shows how the latest change made it come out."""

    def __init__(self, session: WorkbenchSession) -> None:
        self._session = session
        self._seconds: float = 10
        self._latest: Take | None = None

    def toggle(self, screen: MatchScreen, seconds: float | None = None) -> None:
        """Stop the loop where it stands, or start one."""
        self._seconds = seconds or self._seconds
        if self._session.loop:
            self._session.loop, screen.paused = None, True
        else:
            with rewinding(screen):
                self._session.start_loop(ticks(self._seconds))

    def update(self, screen: MatchScreen, *, marks: bool) -> None:
        """Play each new take at once. With `marks`, tint the buildings that it changes."""
        if (loop := self._session.loop) is None:
            return
        if loop.takes[-1] is not self._latest:
            self._latest, screen.paused = loop.takes[-1], False
        if marks:
            better, worse = loop.differences
            tints = Highlight(better, "good", through=True), Highlight(worse, "bad", through=True)
            screen.view.marks = [*screen.view.marks, *(tint for tint in tints if tint.tiles)]

    def compose(self, screen: MatchScreen, ui: Ui, panel: Rect) -> None:
        """Paint the controls and the takes."""
        loop, row = self._session.loop, panel.cut_top(38, 10)
        lengths = {n: Text("{seconds:g} s", seconds=n) for n in sorted({*_LENGTHS, self._seconds})}
        cell = row.cut_right(130, 6)
        ui.choice(cell, Text("Length"), lengths, self._seconds, self._resize, labelled=False)
        label = Text("Stop (R)") if loop else Text("Loop (R)")
        toggle = partial(self.toggle, screen)
        ui.button(row, label, toggle, style="plain" if loop else "primary", key="loop")
        if loop is None:
            for words in (
                Text("The last seconds play again and again, with your own commands."),
                Text("Save a file, and they start over with the change. You see what it did."),
                Text("To choose where the loop begins, rewind there first."),
            ):
                ui.paragraph(panel, words, theme.SMALL, theme.FAINT_INK, gap=10)
            return
        with ui.scroll(panel, "takes") as column:
            _paint_latest(ui, column, loop, screen.match.tick)
            if len(loop.takes) > 1:
                _paint_history(ui, column, loop)

    def _resize(self, seconds: float) -> None:
        self._seconds = seconds
        self._session.resize_loop(ticks(seconds))


def _paint_latest(ui: Ui, column: Rect, loop: Loop, tick: int) -> None:
    take = loop.takes[-1]
    before = loop.takes[-2] if len(loop.takes) > 1 and loop.takes[-2].done else None
    ui.label(column.cut_top(28), Text("Take {n}", n=take.number), theme.HEADING)
    for change in take.changes[:_MOST_CHANGES]:
        ui.paragraph(column, Verbatim(change), _STRONG, theme.GREEN, most=2)
    if (more := len(take.changes) - _MOST_CHANGES) > 0:
        ui.label(column.cut_top(_ROW), Text("and {n} more", n=more), _FONT, theme.GREEN)
    if len(loop.takes) == 1:
        ui.paragraph(column, Text("Now save a file, or place something."), _FONT, theme.FAINT_INK)
    column.cut_top(6)
    _paint_graph(ui, column.cut_top(_GRAPH, 6), take, before, (tick - loop.begins) / loop.length)
    for seat, cell in enumerate(_cells(column.cut_top(_ROW, 2), take)):
        seat_emblem(ui, cell.cut_left(_ROW), seat)
    before = before if take.done else None
    lost_before = before.losses[-1] if before else None
    _paint_numbers(ui, column, take, Text("Health lost"), take.losses[-1], lost_before)
    earlier = before.statistics if before else {}
    for key, values in take.statistics.items():
        if any(values) or any(earlier.get(key, ())):
            name = Text(take.start.rules.statistics[key])
            _paint_numbers(ui, column, take, name, values, earlier.get(key))
    if before:
        column.cut_top(4)
        verdict = Text("Green tiles end less hurt than in the last take, and red ones more.")
        if not any(loop.differences):
            verdict = Text("Every building ends as it did in the last take.")
        ui.paragraph(column, verdict, _FONT, theme.FAINT_INK)


def _paint_graph(ui: Ui, rect: Rect, take: Take, before: Take | None, played: float) -> None:
    """The health that each seat has lost over time, above that of the take before."""
    ui.box(rect, theme.WELL, 6)
    plot, shown = rect.inset(8), [(before, 0.3), (take, 1.0)] if before else [(take, 1.0)]
    values = [value for each, _ in shown for sample in each.losses for value in sample]
    low, high = min(values), max(*values, 1)
    for each, alpha in shown:
        step = plot.width / Take.SAMPLES
        for seat, curve in enumerate(zip(*each.losses, strict=True)):
            ys = [
                plot.bottom - (value - low) / (high - low) * plot.height - seat for value in curve
            ]
            colour = theme.mix(theme.OLD_PARCHMENT, seat_colour(seat), alpha)
            for index, (y, next_y) in enumerate(pairwise(ys)):
                x = plot.x + index * step
                ui.box(Rect(x, y - 1, step + 1, 2.5), colour)
                ui.box(Rect(x + step - 1, min(y, next_y) - 1, 2.5, abs(y - next_y) + 2.5), colour)
    ui.box(Rect(plot.x + plot.width * min(played, 1), rect.y, 1.5, rect.height), theme.FAINT_INK)


def _paint_numbers(
    ui: Ui, column: Rect, take: Take, name: Words, now: Sequence[int], before: Sequence[int] | None
) -> None:
    row = column.cut_top(_ROW)
    for seat, cell in enumerate(_cells(row, take)):
        number = Verbatim(str(now[seat]))
        ui.label(cell.cut_left(ui.measure(number, _STRONG) + 2, 4), number, _STRONG)
        if before and (change := now[seat] - before[seat]):
            ui.label(cell, Verbatim(f"{change:+}"), _STRONG, theme.AMBER)
    ui.label(row, name, _FONT)


def _paint_history(ui: Ui, column: Rect, loop: Loop) -> None:
    column.cut_top(8)
    ui.label(column.cut_top(_ROW + 2), Text("Health lost, take by take"), _STRONG, theme.AMBER)
    for take in reversed(loop.takes):
        row = column.cut_top(_ROW)
        for seat in reversed(range(len(take.start.seats))):
            lost = Verbatim(str(take.losses[-1][seat]) if take.done else "…")
            ui.label(row.cut_right(38), lost, _STRONG, seat_colour(seat), "right")
        ui.label(row.cut_left(20), Verbatim(str(take.number)), _STRONG)
        # A change begins with its entry's id, and the key and the values say more.
        changes = ", ".join(change.partition(" ")[2] for change in take.changes)
        ui.label(row, Verbatim(changes), theme.Font(14), theme.FAINT_INK)


def _cells(row: Rect, take: Take) -> list[Rect]:
    """Cut a cell for each seat off the right of a row."""
    seats = len(take.start.seats)
    return row.cut_right(min(92 * seats, row.width * 0.68)).columns(seats)
