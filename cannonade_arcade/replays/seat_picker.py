"""The question in which seat a recorded match is to be played on."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.match.hud import player_name
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.replays.opening import play_on
from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Ui, theme
from cannonade_core.api import HUMAN, Text
from cannonade_core.frontend import Playback, as_clock, stand_in_of

_ROW, _GAP = 48, 8


class SeatPicker(Screen):
    """Offers each seat that is still in. A stand-in bot, if there is one, takes others' seats."""

    overlay = dims = True

    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self._playback = playback

    def compose(self, ui: Ui) -> None:
        match = self._playback.match
        seats = [seat for seat in match.seats if not seat.out]
        title = Text("Play on from {time}", time=as_clock(match.tick))
        page = ui.page(title, 520, 186 + (_ROW + _GAP) * len(seats))
        note = Text(
            "Choose your side, and bots play the others. The recording itself is not changed."
        )
        ui.paragraph(page.cut_top(50, 10), note, theme.ASIDE, theme.FAINT_INK, "centre", most=2)
        for seat in seats:
            name, take = Text(seat.name), partial(self._take, seat.index)
            row = ui.row(page.cut_top(_ROW, _GAP), name, take, key=seat.index + 1)
            seat_emblem(ui, row.cut_left(32, 12), seat.index)
            ui.label(row, name, theme.STRONG)
            ui.label(row, player_name(match, seat.index), theme.ASIDE, theme.FAINT_INK, "right")
        ui.button(page.cut_bottom(46).centred(200, 46), Text("Cancel"), self.app.pop)

    def _take(self, seat: int) -> None:
        match = self._playback.match
        stand_in = stand_in_of(match.catalog) or HUMAN
        players = {each.index: stand_in for each in match.seats if each.player == HUMAN}
        play_on(self.app, self._playback, {**players, seat: HUMAN})
