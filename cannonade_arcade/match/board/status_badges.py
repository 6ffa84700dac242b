"""The small labels that name a status over its bearer, with its stacks and its time left."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from cannonade_arcade.render import Cursor, SceneView
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Entity, Match, Point, StatusDef, Text

_HEIGHT, _BAR = 17, 3
_MOST_SHOWN, _MOST_TRIED = 14, 60
# The same words are not repeated within so many units of the screen.
_APART = 130


def paint_status_badges(
    ui: Ui,
    scene: SceneView,
    project: Callable[[Point], tuple[float, float]],
    cursors: Iterable[Cursor],
    taken: Iterable[Rect],
) -> None:
    """Paint the badges that fit between those in `taken`. What is pointed at shows all of its own.

    Of a crowd that has one status, a few stand for the rest, whose tint tells them.
    """
    bearers, match = scene.status_bearers(), scene.match
    if not bearers:
        return
    under = (match.entity_at(cursor.tile) for cursor in cursors if cursor.tile in match.board)
    pointed_at = {entity.id for entity in under if entity is not None}
    first = [(e, statuses) for e, statuses in bearers if e.id in pointed_at]
    rest = [(e, s) for e, s in bearers if e.id not in pointed_at and _has_badge(s)]
    # Spread over them all, so that a large crowd does not leave the newest without a badge.
    stride = 1 + len(rest) // _MOST_TRIED
    others, shown = list(taken), list[tuple[Rect, Text]]()
    for entity, statuses in [*first, *rest[::stride]]:
        is_pointed_at = entity.id in pointed_at
        if len(shown) >= _MOST_SHOWN or (top := scene.above(entity.id)) is None:
            break
        x, y = project(top)
        if not ui.area.holds(x, y):
            continue
        for status, text in islice(_words(statuses, is_pointed_at), 6 if is_pointed_at else 2):
            width = ui.measure(text, theme.SMALL_STRONG) + 12
            rect = Rect(x - width / 2, y - 8 - _HEIGHT, width, _HEIGHT).kept_inside(ui.area)
            if is_pointed_at or _has_room(rect, text, others, shown):
                _paint(ui, rect, text, status, _share_left(entity, status, match))
                shown.append((rect, text))
                y -= _HEIGHT + 2


def _has_badge(statuses: Iterable[tuple[StatusDef, int]]) -> bool:
    return any(status.badge != "" for status, _ in statuses)


def _words(
    statuses: Iterable[tuple[StatusDef, int]], is_pointed_at: bool
) -> Iterator[tuple[StatusDef, Text]]:
    for status, stacks in statuses:
        if status.badge != "" or is_pointed_at:
            name = Text(status.badge or status.name)
            stacked = Text("{status} {stacks}", status=name, stacks=stacks)
            yield status, stacked if status.stacks > 1 else name


def _has_room(rect: Rect, text: Text, others: list[Rect], shown: list[tuple[Rect, Text]]) -> bool:
    def is_near(other: Rect) -> bool:
        return abs(other.x - rect.x) < _APART and abs(other.y - rect.y) < _APART

    if any(rect.touches(other) or (words == text and is_near(other)) for other, words in shown):
        return False
    return not any(map(rect.touches, others))


def _share_left(entity: Entity, status: StatusDef, match: Match) -> float | None:
    """How much of its time is left, if it is counted in seconds."""
    stack = entity.newest_stack(status.id)
    if stack is None or stack.term.ends is None:
        return None
    return (stack.term.ends - match.tick) / max(1, stack.term.ends - stack.term.began)


def _paint(ui: Ui, rect: Rect, text: Text, status: StatusDef, left: float | None) -> None:
    # Lightened, so that a dark tint can be read too.
    ink = theme.mix(theme.colour(status.tint), theme.WHITE, 0.45) if status.tint else theme.CREAM
    ui.box(rect, theme.faded(theme.DARK_OAK, 0.78), 5)
    ui.label(rect, text, theme.SMALL_STRONG, ink, "centre")
    if left is not None:
        width = (rect.width - 6) * max(0.0, min(left, 1.0))
        ui.box(Rect(rect.x + 3, rect.bottom - _BAR / 2, width, _BAR), ink, _BAR / 2)
