"""The plaques above the board, and those that a rule set puts in its middle."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from cannonade_arcade.pictures import seat_colour, seat_emblem
from cannonade_arcade.ui import Rect, Ui, Verbatim, theme
from cannonade_arcade.ui.painter import Align
from cannonade_core.api import (
    HUMAN,
    TICKS_PER_SECOND,
    Activity,
    BotDef,
    Hud,
    Match,
    Panel,
    Reading,
    Text,
    Tone,
)

HEIGHT = 58
LAST_SECONDS = 5

_CLOCK_WIDTH, _PANEL_WIDTH = 264, 420
_ROOMY = 280
_READING_FONT, _SMALL_READING_FONT = theme.Font(17, "Bold"), theme.Font(15, "Bold")
_READING_ROW, _READING_GAP, _MOST_READING_ROWS = 18, 12, 5
_CLOCK_FONT, _BANNER_FONT = theme.Font(42, "Black"), theme.Font(34, "Black")
_TINY = theme.Font(14, "Bold")
_SLIDE_TICKS = 6


def seconds_left(hud: Hud, match: Match) -> int | None:
    """The number on the clock, or None if there is no clock."""
    if hud.ends is None or match.result:
        return None
    return max(ceil((hud.ends - match.tick) / TICKS_PER_SECOND), 0)


def is_urgent(hud: Hud, match: Match) -> bool:
    """Whether the last seconds of a phase of play are running."""
    left = seconds_left(hud, match)
    return left is not None and left <= LAST_SECONDS and match.phase.activity != Activity.WAIT


def player_name(match: Match, seat: int, names: Mapping[int, str] = {}) -> Text | Verbatim:
    """A bot by its name, and a person by theirs. The only person, without one, is "You"."""
    player = match.seats[seat].player
    if player != HUMAN:
        bot = match.catalog.of(BotDef).get(player)
        return Text(bot.name if bot else player)
    if seat in names:
        return Verbatim(names[seat])
    people = [each.index for each in match.seats if each.player == HUMAN]
    is_alone = len(people) == 1 and not names
    return Text("You") if is_alone else Text("Player {n}", n=people.index(seat) + 1)


def height_for(ui: Ui, width: float, hud: Hud, match: Match) -> float:
    """The height at which the plaques of a strip show all their readings."""
    plaque = _plaque_width(width, match)
    rows = (len(_flow(ui, panel.readings, plaque)[0]) for panel in hud.panels)
    return HEIGHT + _READING_ROW * (max(rows, default=1) - 1)


def paint_top(ui: Ui, strip: Rect, hud: Hud, match: Match, names: Mapping[int, str] = {}) -> None:
    """The clock in the middle, and the seats on either side of it."""
    seats = [(seat.name, seat.team, seat.out, seat.player) for seat in match.seats]
    time = (match.phase, match.result, seconds_left(hud, match))
    shows = (strip.inset(0), hud, time, seats, dict(names), match.catalog)
    ui.replayed("top", shows, partial(_paint_top, ui, strip.inset(0), hud, match, names))


def _paint_top(ui: Ui, strip: Rect, hud: Hud, match: Match, names: Mapping[int, str]) -> None:
    title = Text("The end") if match.result else hud.title
    clock = (title, seconds_left(hud, match), is_urgent(hud, match), match.phase.round)
    middle = Rect(strip.centre[0] - _CLOCK_WIDTH / 2, strip.y, _CLOCK_WIDTH, HEIGHT)
    ui.replayed("clock", clock, partial(_paint_clock, ui, middle, *clock))
    readings = {panel.seat: panel.readings for panel in hud.panels}
    seats = sorted(match.seats, key=lambda seat: seat.team)
    half, width = (len(seats) + 1) // 2, _plaque_width(strip.width, match)
    rects = [strip.cut_left(width, 10) for _ in seats[:half]]
    rects += [strip.cut_right(width, 10) for _ in seats[half:]][::-1]
    for seat, rect in zip(seats, rects, strict=True):
        shows = (rect, seat.index, Text(seat.name), seat.out, player_name(match, seat.index, names))
        ui.replayed(f"seat {seat.index}", shows, partial(_paint_seat, ui, *shows))
        if not seat.out:
            own = rect, readings.get(seat.index, ())
            ui.replayed(f"readings {seat.index}", own, partial(_paint_readings, ui, *own))


def paint_middle(
    ui: Ui, hud: Hud, match: Match, banner_y: float, names: Mapping[int, str] = {}, *, still: bool
) -> None:
    """The banner, the tally, or word that the match is held."""
    if match.held:
        rect = ui.area.centred(620, 84).moved(0, 60)
        ui.plaque(rect, theme.RED)
        inside = rect.inset(16, 12)
        title, advice = Text("The match is held"), Text("Mend the mod and save, and it goes on.")
        ui.label(inside.cut_top(34), title, theme.HEADING, theme.CREAM, "centre")
        ui.label(inside, advice, theme.BODY, theme.CREAM, "centre")
    elif hud.tally:
        _paint_tally(ui, hud.tally, hud.banner or hud.title, match, names)
    elif hud.banner:
        arriving = 0 if still else max(1 - (match.tick - match.phase.began) / _SLIDE_TICKS, 0)
        _paint_banner(ui, hud.banner, match, banner_y - 40 * arriving * arriving, arriving)


def _plaque_width(strip: float, match: Match) -> float:
    half = (len(match.seats) + 1) // 2
    return min(((strip - _CLOCK_WIDTH) / 2 - 10 * half) / half, _PANEL_WIDTH)


def _flow(
    ui: Ui, readings: Sequence[Reading], plaque: float
) -> tuple[list[list[tuple[Verbatim, Tone, float]]], theme.Font]:
    """Readings broken into the rows of a plaque, each with its width, and their font."""
    room = plaque - 20 - 50 * (plaque > _ROOMY)
    texts = [ui.translated(Text("{label} {value}", label=r.label, value=r.value)) for r in readings]
    for font in (_READING_FONT, _SMALL_READING_FONT):
        widths = [ui.measure(text, font) for text in texts]
        if sum(widths) + _READING_GAP * (len(widths) - 1) <= room:
            break
    rows: list[list[tuple[Verbatim, Tone, float]]] = [[]]
    left = room
    for text, reading, width in zip(texts, readings, widths, strict=True):
        if width > left and rows[-1] and len(rows) < _MOST_READING_ROWS:
            rows.append([])
            left = room
        rows[-1].append((text, reading.tone, width))
        left -= width + _READING_GAP
    return rows, font


def _paint_clock(
    ui: Ui, rect: Rect, phase: Text, left: int | None, urgent: bool, round: int
) -> None:
    ui.plaque(rect, theme.PARCHMENT)
    inside = rect.inset(16, 5)
    if left is not None:
        colour = theme.RED if urgent else theme.INK
        ui.label(
            inside.cut_right(50 if left < 100 else 88),
            Verbatim(str(left)),
            _CLOCK_FONT,
            colour,
            "right",
        )
    align: Align = "centre" if left is None else "left"
    if round > 0:
        ui.label(inside.cut_top(18), Text("Round {n}", n=round), _TINY, theme.FAINT_INK, align)
    ui.label(inside, phase, ui.fitted(phase, inside.width, theme.HEADING), theme.INK, align)


def _paint_seat(
    ui: Ui, rect: Rect, seat: int, side: Text, out: bool, name: Text | Verbatim
) -> None:
    ui.plaque(rect, theme.mix(seat_colour(seat), theme.OAK, 0.75 if out else 0))
    inside = rect.inset(10, 6)
    roomy = rect.width > _ROOMY
    if roomy:
        seat_emblem(ui, inside.cut_left(40, 10).cut_top(46), seat)
    heading = inside.cut_top(24)
    if not roomy:
        seat_emblem(ui, heading.cut_left(22, 6), seat)
    ui.label(heading, name, theme.STRONG, theme.CREAM, shadow=True)
    heading.cut_left(ui.measure(name, theme.STRONG) + 8)
    if heading.width > 40:
        ui.label(heading, side, _TINY, theme.faded(theme.CREAM, 0.75), "right")
    if out:
        ui.label(inside.cut_top(22), Text("Out"), theme.SMALL_STRONG, theme.FAINT_CREAM)


def _paint_readings(ui: Ui, plaque: Rect, readings: Sequence[Reading]) -> None:
    """Below the heading of a seat's plaque, and beside its emblem."""
    rows, font = _flow(ui, readings, plaque.width)
    inside = plaque.inset(10, 6)
    inside.cut_left(50 * (plaque.width > _ROOMY))
    inside.cut_top(26)
    for parts in rows:
        row = inside.cut_top(_READING_ROW)
        for text, tone, width in parts:
            if row.width > 20:
                ui.label(row, text, font, theme.ON_OAK[tone], shadow=True)
            row.cut_left(width + _READING_GAP)


def _paint_banner(ui: Ui, text: Text, match: Match, y: float, arriving: float) -> None:
    width = min(ui.measure(text, _BANNER_FONT) + 90, 900)
    rect = Rect(0, y, ui.area.width, 0).centred(width, 72)
    alpha, phase = 1 - arriving * 0.7, match.phase
    ui.plaque(rect, theme.ACCENT, radius=12, alpha=alpha)
    cream = theme.faded(theme.CREAM, alpha)
    ui.label(rect.inset(16, 0).moved(0, -3), text, _BANNER_FONT, cream, "centre", shadow=True)
    if phase.ends is not None and phase.ends > phase.began:
        left = max(phase.ends - match.tick, 0) / (phase.ends - phase.began)
        fuse = Rect(rect.x, rect.bottom - 13, width, 4).centred((width - 60) * left, 4)
        ui.box(fuse, theme.BRIGHT_BRASS, 2)


def _paint_tally(
    ui: Ui, tally: Sequence[Panel], title: Text, match: Match, names: Mapping[int, str]
) -> None:
    """A column for each seat, with its own labels, which may hold numbers."""
    rows = min(max(len(panel.readings) for panel in tally), 12)
    rect = ui.area.centred(min(32 + 280 * len(tally), 1100), 122 + 32 * rows)
    ui.plaque(rect, theme.PARCHMENT, radius=14)
    inside = rect.inset(20, 16)
    ui.label(inside.cut_top(36, 8), title, theme.HEADING, theme.ACCENT, "centre")
    for panel, column in zip(tally, inside.columns(len(tally), 16), strict=True):
        paint_seat_head(ui, column.cut_top(36, 8), match, panel.seat, names)
        for number, reading in enumerate(panel.readings[:rows]):
            row = column.cut_top(32)
            if number % 2 == 0:
                ui.box(row, theme.WELL, 6)
            row, value = row.inset(10, 0), reading.value
            cell = row.cut_right(min(ui.measure(value, theme.STRONG), row.width / 2), 6)
            ui.label(cell, value, theme.STRONG, theme.ON_PARCHMENT[reading.tone], "right")
            ui.label(row, reading.label)


def paint_seat_head(ui: Ui, cell: Rect, match: Match, seat: int, names: Mapping[int, str]) -> None:
    """The head of a seat's column in a table, with a crown for a winner."""
    ui.box(cell, seat_colour(seat), 8)
    inside = cell.inset(6, 5)
    seat_emblem(ui, inside.cut_left(inside.height, 4), seat)
    if inside.width > 90:
        crown = inside.cut_right(22, 4)
        if match.result and seat in match.result.winners:
            ui.icon(crown, "crown", theme.BRIGHT_BRASS)
    ui.label(inside, player_name(match, seat, names), theme.Font(18, "Bold"), theme.CREAM, "centre")
