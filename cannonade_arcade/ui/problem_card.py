"""One problem as the game shows it: where, what, the line itself, and the fix. It is in English."""

from pathlib import PurePath

from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Problem

_MESSAGE_LINES, _HINT_LINES = 4, 4
_EXCERPT = 28
_MARGIN = 30


def card_height(ui: Ui, problem: Problem, width: float) -> float:
    """The height that `paint_card` takes at a width."""
    width -= _MARGIN
    lines = min(len(ui.lines(Verbatim(problem.message), width)), _MESSAGE_LINES)
    if problem.hint:
        lines += min(len(ui.lines(Verbatim(problem.hint), width)), _HINT_LINES)
    return 22 + lines * theme.BODY.line + (_EXCERPT + 4 if problem.excerpt else 0)


def paint_stack(ui: Ui, column: Rect, problem: Problem) -> None:
    """Paint the calls that led to a fault, cut off the top of `column`."""
    for depth, call in enumerate(problem.stack):
        row = column.cut_top(theme.SMALL.line, 14 * (depth + 1 == len(problem.stack)))
        row.cut_left(_MARGIN)
        place = f"{call.function}, {PurePath(call.file).name}:{call.line}"
        place = Verbatim(f"{'called by' if depth else 'in'} {place}")
        width = min(ui.measure(place, theme.SMALL_STRONG) + 2, row.width)
        ui.label(row.cut_left(width, 14), place, theme.SMALL_STRONG)
        if depth and row.width > 80:
            ui.label(row, Verbatim(call.text), theme.SMALL, theme.FAINT_INK)


def paint_card(ui: Ui, column: Rect, problem: Problem, *, dark: bool = False) -> None:
    """Paint a problem, cut off the top of `column`."""
    area = column.cut_top(card_height(ui, problem, column.width), 12)
    if not area.touches(ui.clip):
        return
    tones = theme.ON_OAK if dark else theme.ON_PARCHMENT
    tone = tones["bad" if problem.severity == "error" else "warning"]
    sign = area.cut_left(22, _MARGIN - 22).cut_top(22)
    ui.box(sign, tone, 11 if problem.severity == "error" else 5)
    ui.icon(sign.inset(4), "alert", theme.OAK if dark else theme.CREAM)
    ui.label(area.cut_top(22), _place(ui, problem, area.width), theme.SMALL_STRONG, tone)
    ui.paragraph(area, Verbatim(problem.message), colour=tones["plain"], most=_MESSAGE_LINES)
    if problem.excerpt:
        area.cut_top(2)
        _paint_excerpt(ui, area.cut_top(_EXCERPT, 2), problem, problem.excerpt)
    if problem.hint:
        ui.paragraph(area, Verbatim(problem.hint), colour=tones["good"], most=_HINT_LINES)


def _place(ui: Ui, problem: Problem, width: float) -> Verbatim:
    """File, line and column. A long path loses its start, since the end says more."""
    parts = (problem.file, problem.line, problem.column)
    place = ":".join(str(part) for part in parts if part) or problem.mod or problem.severity
    place = f"{place}  ·  {problem.code}"
    folders = place.replace("\\", "/").split("/")
    while len(folders) > 1 and ui.measure(Verbatim(place), theme.SMALL_STRONG) > width:
        del folders[0]
        place = "/".join(["…", *folders])
    return Verbatim(place)


def _paint_excerpt(ui: Ui, rect: Rect, problem: Problem, excerpt: str) -> None:
    ui.box(rect, theme.DARK_OAK, 5)
    number = rect.cut_left(40, 10)
    ui.label(number, Verbatim(str(problem.line or "")), theme.SMALL, theme.FAINT_CREAM, "right")
    start = (problem.column or 1) - 1
    if start > 50:
        excerpt, start = "…" + excerpt[start - 20 :], 21
    ui.label(rect.inset(0), Verbatim(excerpt), theme.BODY, theme.CREAM)
    left = ui.measure(Verbatim(excerpt[:start]))
    width = max(ui.measure(Verbatim(excerpt[: start + problem.length])) - left, 8)
    underline = Rect(rect.x + left, rect.bottom - 5, width, 2.5)
    ui.box(underline.overlap(rect), theme.ON_OAK["bad"], 1)
