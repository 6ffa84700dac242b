"""What is painted over things on the board: tags, badges, health and the marks over cursors."""

from collections.abc import Sequence
from typing import NamedTuple

from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_core.api import Text, Tone

_LINE, _PADDING, _WIDEST, _MOST_LINES = 20, 8, 460, 4
_MOST_BADGES = 40


class PlacedBadge(NamedTuple):
    """A badge, with the points of the screen at which it may stand, the best first."""

    text: Text
    tone: Tone
    points: Sequence[tuple[float, float]]


def tag_rect(ui: Ui, x: float, y: float, text: Text) -> Rect:
    """The box of a tag whose first line is centred on a point."""
    lines = _lines(ui, text)
    width = min(max(ui.measure(line, theme.SMALL_STRONG) for line in lines), _WIDEST) + 2 * _PADDING
    return Rect(x - width / 2, y - _LINE / 2 - 1, width, _LINE * len(lines) + 2)


def paint_tag(ui: Ui, rect: Rect, text: Text, tone: Tone = "plain", alpha: float = 1) -> None:
    """A few words on a dark slip, in the box that `tag_rect` gave."""
    ui.box(rect, theme.faded(theme.DARK_OAK, 0.82 * alpha), 7)
    inside, ink = rect.inset(_PADDING - 2, 1), theme.faded(theme.ON_OAK[tone], alpha)
    for line in _lines(ui, text):
        ui.label(inside.cut_top(_LINE), line, theme.SMALL_STRONG, ink, "centre")


def paint_badges(
    ui: Ui, badges: Sequence[PlacedBadge], gaps: Sequence[Rect], area: Rect
) -> list[Rect]:
    """Paint each where it hides none of the `gaps`, and return the boxes of their words.

    Where words would pile up, as over a battery of guns, the later ones shrink to signs.
    """
    tags: list[tuple[Rect, PlacedBadge]] = []
    for badge in badges:
        for x, y in badge.points:
            rect, sign = tag_rect(ui, x, y - 22, badge.text), Rect(x - 7, y - 10, 14, 14)
            if not any(rect.touches(gap) or sign.touches(gap) for gap in gaps):
                break
        rect = rect.kept_inside(area)
        if len(tags) < _MOST_BADGES and not any(rect.touches(other) for other, _ in tags):
            tags.append((rect, badge))
        ui.box(sign, theme.ON_OAK[badge.tone], 7, border=1.2, rim=theme.DARK_OAK)
        if badge.tone != "plain":
            ui.icon(sign.inset(3), "tick" if badge.tone == "good" else "alert", theme.DARK_OAK)
    for rect, badge in tags:
        paint_tag(ui, rect, badge.text, badge.tone)
    return [rect for rect, _ in tags]


def paint_health(ui: Ui, x: float, y: float, width: float, share: float) -> None:
    """A bar centred on a point, whose colour turns as it empties."""
    rect = Rect(x - width / 2, y - 3.5, width, 7)
    tone = "good" if share > 0.6 else "warning" if share > 0.3 else "bad"
    ui.box(rect, theme.faded(theme.DARK_OAK, 0.85), 3)
    inside = rect.inset(1.5)
    ui.box(inside.cut_left(max(inside.width * share, 2)), theme.ON_OAK[tone], 2)


def paint_pin(ui: Ui, x: float, y: float, seat: int, size: float) -> None:
    """A seat's emblem on a pin whose tip is at a point."""
    ui.icon(Rect(x - size * 0.3, y - size * 0.6, size * 0.6, size * 0.6), "down", theme.CREAM)
    seat_emblem(ui, Rect(x - size / 2, y - size * 1.35, size, size), seat)


def _lines(ui: Ui, text: Text) -> Sequence[Verbatim]:
    lines = ui.lines(text, _WIDEST, theme.SMALL_STRONG)
    if len(lines) > _MOST_LINES:
        return (*lines[: _MOST_LINES - 1], Verbatim(" ".join(lines[_MOST_LINES - 1 :])))
    return lines
