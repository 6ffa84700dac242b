"""The part of the set-up that says who sits in each seat, and what each person plays with."""

from functools import partial, reduce

from cannonade_arcade.app import App
from cannonade_arcade.input import devices
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import HUMAN, BotDef, Catalog, ModeDef, Seat, Setup, Text
from cannonade_core.frontend import Ladder, seats_of

_ROW = 44


def player_options(catalog: Catalog) -> dict[str, Text]:
    """Who may sit in a seat: a person, or one of the bots."""
    bots = sorted(catalog.of(BotDef).values(), key=lambda bot: (bot.order, bot.name))
    return {HUMAN: Text("A person"), **{bot.id: Text(bot.name) for bot in bots}}


class SeatChoices:
    """The players and devices that were chosen for a mode."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._players: dict[int, str] = {}
        self._devices: dict[int, InputDevice | None] = {}

    def seats(self, mode: ModeDef) -> list[Seat]:
        """The mode's seats at the player's rung of the ladder, with the players chosen here."""
        catalog = self._app.catalog
        seats = seats_of(catalog, mode, Setup(mode.id))
        if ladder := Ladder.of(catalog, mode):
            players = ladder.players_at(ladder.climbed(self._app.progress_file.progress), seats)
            seats = seats_of(catalog, mode, Setup(mode.id, players=players))
        for seat in seats:
            player = self._players.get(seat.index)
            if player == HUMAN or (player and player in catalog.of(BotDef)):
                seat.player = player
        return seats

    def chosen_devices(self, mode: ModeDef) -> tuple[InputDevice | None, ...]:
        """Each seat's choice of device. A person alone has them all."""
        seats = self.seats(mode)
        shared = sum(seat.player == HUMAN for seat in seats) > 1
        return tuple(self._devices.get(seat.index) for seat in seats) if shared else ()

    def compose(self, ui: Ui, area: Rect, mode: ModeDef) -> None:
        seats = self.seats(mode)
        people = [seat.index for seat in seats if seat.player == HUMAN]
        dealt = devices.assign_devices([self._devices.get(seat) for seat in people])
        assigned = dict(zip(people, dealt, strict=True))
        with ui.scroll(area, "seats") as column:
            for seat in seats:
                allied = sum(other.team == seat.team for other in seats) > 1
                self._paint_seat(ui, column.cut_top(_ROW, 8), seat, allied, assigned)

    def _paint_seat(
        self, ui: Ui, row: Rect, seat: Seat, allied: bool, assigned: dict[int, list[InputDevice]]
    ) -> None:
        seat_emblem(ui, row.cut_left(38, 10), seat.index)
        name = row.cut_left(96, 4).inset(0, 1)
        if allied:
            team = Text("Team {number}", number=seat.team + 1)
            ui.label(name.cut_bottom(18), team, theme.SMALL, theme.FAINT_INK)
        ui.label(name, Text(seat.name), theme.STRONG)
        bots = self._app.catalog.of(BotDef)
        players = player_options(self._app.catalog)
        change = partial(self._players.__setitem__, seat.index)
        label = Text("{seat} player", seat=Text(seat.name))
        ui.choice(row.cut_left(220, 14), label, players, seat.player, change, labelled=False)
        if seat.player == HUMAN and len(assigned) > 1:
            self._paint_device(ui, row, seat, assigned)
            return
        by_hand = Text("Mouse, keys or a controller.")
        about = by_hand if seat.player == HUMAN else Text(bots[seat.player].description)
        lines = min(len(ui.lines(about, row.width, theme.SMALL)), 2)
        box = row.centred(row.width, lines * theme.SMALL.line)
        ui.paragraph(box, about, theme.SMALL, theme.FAINT_INK, most=2)

    def _paint_device(
        self, ui: Ui, rect: Rect, seat: Seat, assigned: dict[int, list[InputDevice]]
    ) -> None:
        present = [None, *self._app.router.pads.numbers]
        taken = [self._devices.get(other) for other in assigned if other != seat.index]
        free = [each for each in devices.ALL if each.pad in present and each not in taken]
        mine = self._devices.get(seat.index)
        usable = [each.name for each in assigned[seat.index] if each.pad in present]
        if mine:
            automatic = Text("Whatever is left")
        elif usable:
            automatic = reduce(lambda a, b: Text("{first} or {second}", first=a, second=b), usable)
        else:
            automatic = Text("Plug in a controller")
        options: dict[InputDevice | None, Text] = {None: automatic}
        options |= {each: Text("{device} only", device=each.name) for each in (*free, mine) if each}
        change = partial(self._devices.__setitem__, seat.index)
        label = Text("{seat} device", seat=Text(seat.name))
        ui.choice(rect, label, options, mine, change, labelled=False)
