"""The plaques above the board, and those that a rule set puts in its middle."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from cannonade_arcade.pictures import seat_colour, seat_emblem
from cannonade_arcade.ui import Rect, Ui, theme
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
)

HEIGHT = 58
LAST_SECONDS = 5

_CLOCK_WIDTH, _PANEL_WIDTH = 264, 340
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


def player_name(match: Match, seat: int) -> str:
    """A bot by its name, and the only person as "You"."""
    player = match.seats[seat].player
    if player != HUMAN:
        bot = match.catalog.of(BotDef).get(player)
        return bot.name if bot else player
    people = [each.index for each in match.seats if each.player == HUMAN]
    return "You" if len(people) == 1 else f"Player {people.index(seat) + 1}"


def paint_top(ui: Ui, strip: Rect, hud: Hud, match: Match) -> None:
    """The clock in the middle, and the seats on either side of it."""
    clock = (hud.title, seconds_left(hud, match), is_urgent(hud, match), match.phase.round)
    ui.replayed(
        "clock", clock, partial(_paint_clock, ui, strip.centred(_CLOCK_WIDTH, HEIGHT), *clock)
    )
    readings = {panel.seat: panel.readings for panel in hud.panels}
    seats = sorted(match.seats, key=lambda seat: seat.team)
    half = (len(seats) + 1) // 2
    width = min(((strip.width - _CLOCK_WIDTH) / 2 - 10 * half) / half, _PANEL_WIDTH)
    rects = [strip.cut_left(width, 10) for _ in seats[:half]]
    rects += [strip.cut_right(width, 10) for _ in seats[half:]][::-1]
    for seat, rect in zip(seats, rects, strict=True):
        shows = (rect, seat.index, seat.name, seat.out, player_name(match, seat.index))
        own = readings.get(seat.index, ())
        ui.replayed(f"seat {seat.index}", (shows, own), partial(_paint_seat, ui, *shows, own))


def paint_middle(ui: Ui, hud: Hud, match: Match, *, still: bool) -> None:
    """The banner, the tally, or word that the match is held."""
    if match.held:
        rect = ui.area.centred(520, 84).moved(0, 60)
        ui.plaque(rect, theme.RED)
        inside = rect.inset(16, 12)
        ui.label(inside.cut_top(34), "The match is held", theme.HEADING, theme.CREAM, "centre")
        ui.label(
            inside, "Mend the mod and save, and it goes on.", theme.BODY, theme.CREAM, "centre"
        )
    elif hud.tally:
        _paint_tally(ui, hud.tally, str(hud.banner or hud.title), match)
    elif hud.banner:
        arriving = 0 if still else max(1 - (match.tick - match.phase.began) / _SLIDE_TICKS, 0)
        _paint_banner(ui, str(hud.banner), match, arriving)


def _paint_clock(
    ui: Ui, rect: Rect, phase: Text, left: int | None, urgent: bool, round: int
) -> None:
    ui.plaque(rect, theme.PARCHMENT)
    inside = rect.inset(16, 5)
    if left is not None:
        colour = theme.RED if urgent else theme.INK
        ui.label(
            inside.cut_right(50 if left < 100 else 88), str(left), _CLOCK_FONT, colour, "right"
        )
    align: Align = "centre" if left is None else "left"
    if round > 0:
        ui.label(inside.cut_top(18), f"Round {round}", _TINY, theme.FAINT_INK, align)
    title = str(phase)
    ui.label(inside, title, ui.fitted(title, inside.width, theme.HEADING), theme.INK, align)


def _paint_seat(
    ui: Ui, rect: Rect, seat: int, side: str, out: bool, name: str, readings: Sequence[Reading]
) -> None:
    ui.plaque(rect, theme.mix(seat_colour(seat), theme.OAK, 0.75 if out else 0))
    inside = rect.inset(10, 6)
    roomy = rect.width > 280
    if roomy:
        seat_emblem(ui, inside.cut_left(40, 10), seat)
    heading = inside.cut_top(24)
    if not roomy:
        seat_emblem(ui, heading.cut_left(22, 6), seat)
    ui.label(heading, name, theme.STRONG, theme.CREAM, shadow=True)
    heading.cut_left(ui.measure(name, theme.STRONG) + 8)
    if heading.width > 40:
        ui.label(heading, side, _TINY, theme.faded(theme.CREAM, 0.75), "right")
    if out:
        ui.label(inside, "Out", theme.SMALL_STRONG, theme.FAINT_CREAM)
        return
    parts = [(f"{reading.label} {reading.value}", reading.tone) for reading in readings]
    font = ui.fitted("   ".join(text for text, _ in parts), inside.width, theme.Font(17, "Bold"))
    for text, tone in parts:
        if inside.width > 20:
            ui.label(inside, text, font, theme.ON_OAK[tone], shadow=True)
        inside.cut_left(ui.measure(text + "   ", font))


def _paint_banner(ui: Ui, text: str, match: Match, arriving: float) -> None:
    width = min(ui.measure(text, _BANNER_FONT) + 90, 900)
    rect = ui.area.centred(width, 72).moved(0, -40 * arriving * arriving)
    alpha, phase = 1 - arriving * 0.7, match.phase
    ui.plaque(rect, theme.RED, radius=12, alpha=alpha)
    cream = theme.faded(theme.CREAM, alpha)
    ui.label(rect.inset(16, 0).moved(0, -3), text, _BANNER_FONT, cream, "centre", shadow=True)
    if phase.ends is not None and phase.ends > phase.began:
        left = max(phase.ends - match.tick, 0) / (phase.ends - phase.began)
        fuse = Rect(rect.x, rect.bottom - 13, width, 4).centred((width - 60) * left, 4)
        ui.box(fuse, theme.BRIGHT_BRASS, 2)


def _paint_tally(ui: Ui, tally: Sequence[Panel], title: str, match: Match) -> None:
    """A column for each seat, with its own labels, which may hold numbers."""
    rows = min(max(len(panel.readings) for panel in tally), 12)
    rect = ui.area.centred(min(32 + 280 * len(tally), 1100), 122 + 32 * rows)
    ui.plaque(rect, theme.PARCHMENT, radius=14)
    inside = rect.inset(20, 16)
    ui.label(inside.cut_top(36, 8), title, theme.HEADING, theme.RED, "centre")
    for panel, column in zip(tally, inside.columns(len(tally), 16), strict=True):
        paint_seat_head(ui, column.cut_top(36, 8), match, panel.seat)
        for number, reading in enumerate(panel.readings[:rows]):
            row = column.cut_top(32)
            if number % 2 == 0:
                ui.box(row, theme.WELL, 6)
            row, value = row.inset(10, 0), str(reading.value)
            cell = row.cut_right(min(ui.measure(value, theme.STRONG), row.width / 2), 6)
            ui.label(cell, value, theme.STRONG, theme.ON_PARCHMENT[reading.tone], "right")
            ui.label(row, str(reading.label))


def paint_seat_head(ui: Ui, cell: Rect, match: Match, seat: int) -> None:
    """The head of a seat's column in a table, with a crown for a winner."""
    ui.box(cell, seat_colour(seat), 8)
    inside = cell.inset(6, 5)
    seat_emblem(ui, inside.cut_left(inside.height, 4), seat)
    if inside.width > 90:
        crown = inside.cut_right(22, 4)
        if match.result and seat in match.result.winners:
            ui.icon(crown, "crown", theme.BRIGHT_BRASS)
    ui.label(inside, player_name(match, seat), theme.Font(18, "Bold"), theme.CREAM, "centre")
