"""Match set-up: the mode, who sits where, and the seed."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input import devices
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.match.local_game import MatchOptions, start_match
from cannonade_arcade.pictures import seat_emblem
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.modes import listed_modes
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import HUMAN, BotDef, ModeDef, Seat, Setup
from cannonade_core.frontend import seats_of

_ROW = 44


class SetupScreen(Screen):
    """The screen on which a match is set up and started. It opens at `mode`."""

    dims = True

    def __init__(self, app: App, mode: str) -> None:
        super().__init__(app)
        self._seed = ""
        self._choose_mode(mode)

    def compose(self, ui: Ui) -> None:
        page = ui.page("New match", 1060, 630)
        footer = page.cut_bottom(50, 14)
        modes = listed_modes(self.app.catalog)
        with ui.scroll(page.cut_left(270, 28), "modes") as column:
            for mode in modes:
                choose = partial(self._choose_mode, mode.id)
                row = ui.row(
                    column.cut_top(_ROW, 6), mode.name, choose, selected=mode.id == self._mode
                )
                ui.label(row, mode.name, theme.STRONG)
        if chosen := self.app.catalog.of(ModeDef).get(self._mode):
            self._paint_mode(ui, page, chosen)
        ui.button(footer.cut_left(160), "Back", self.app.pop)
        if chosen:
            start = partial(self._start, chosen)
            ui.button(footer.cut_right(240), "Start", start, style="primary", font=theme.HEADING)

    def _choose_mode(self, mode: str) -> None:
        self._mode = mode
        self._players: dict[int, str] = {}
        self._devices: dict[int, InputDevice | None] = {}

    def _seats(self, mode: ModeDef) -> list[Seat]:
        """With the players chosen here, unless a reload has taken a bot away."""
        seats = seats_of(self.app.catalog, mode, Setup(mode.id))
        for seat in seats:
            player = self._players.get(seat.index)
            if player == HUMAN or (player and player in self.app.catalog.of(BotDef)):
                seat.player = player
        return seats

    def _paint_mode(self, ui: Ui, area: Rect, mode: ModeDef) -> None:
        heading = area.cut_top(40)
        size = f"{mode.width} × {mode.depth} tiles"  # noqa: RUF001
        ui.label(heading.cut_right(130), size, theme.ASIDE, theme.FAINT_INK, "right")
        ui.label(heading, mode.name, theme.Font(32, "Black"))
        ui.paragraph(area.cut_top(56), mode.description, most=2)
        seed = area.cut_bottom(_ROW, 12)
        seats = self._seats(mode)
        people = [seat.index for seat in seats if seat.player == HUMAN]
        assigned = dict(
            zip(people, devices.assign_devices([self._devices.get(n) for n in people]), strict=True)
        )
        ui.heading(area, "Seats")
        with ui.scroll(area, "seats") as column:
            for seat in seats:
                allied = sum(other.team == seat.team for other in seats) > 1
                self._paint_seat(ui, column.cut_top(_ROW + 8, 10), seat, allied, assigned)
        ui.field(
            seed.cut_left(330, 12),
            "Seed",
            self._seed,
            partial(setattr, self, "_seed"),
            submit=partial(self._start, mode),
            placeholder="A new map",
            pattern="[0-9]{0,15}",
        )
        ui.button(seed.cut_left(90, 14), "Roll", lambda: setattr(self, "_seed", str(fresh_seed())))
        ui.label(seed, "One seed gives one map and one deal.", theme.SMALL, theme.FAINT_INK)

    def _paint_seat(
        self, ui: Ui, row: Rect, seat: Seat, allied: bool, assigned: dict[int, list[InputDevice]]
    ) -> None:
        seat_emblem(ui, row.cut_left(38, 10), seat.index)
        name = row.cut_left(96, 4).inset(0, 5)
        if allied:
            ui.label(name.cut_bottom(18), f"Team {seat.team + 1}", theme.SMALL, theme.FAINT_INK)
        ui.label(name, seat.name, theme.STRONG)
        bots = sorted(self.app.catalog.of(BotDef).values(), key=lambda bot: (bot.order, bot.name))
        players = {HUMAN: "A person", **{bot.id: bot.name for bot in bots}}
        change = partial(self._players.__setitem__, seat.index)
        rect = row.cut_left(220, 14).inset(0, 4)
        ui.choice(rect, f"{seat.name} player", players, seat.player, change, labelled=False)
        if seat.player != HUMAN:
            about = self.app.catalog.of(BotDef)[seat.player].description
            lines = min(len(ui.lines(about, row.width, theme.SMALL)), 3)
            box = row.centred(row.width, lines * theme.SMALL.line)
            ui.paragraph(box, about, theme.SMALL, theme.FAINT_INK, most=3)
        elif len(assigned) == 1:
            ui.label(row, "Mouse, keys or a controller.", theme.SMALL, theme.FAINT_INK)
        else:
            self._paint_device(ui, row.inset(0, 4), seat, assigned)

    def _paint_device(
        self, ui: Ui, rect: Rect, seat: Seat, assigned: dict[int, list[InputDevice]]
    ) -> None:
        present = [None, *self.app.router.pads.numbers]
        taken = [self._devices.get(other) for other in assigned if other != seat.index]
        free = [each for each in devices.ALL if each.pad in present and each not in taken]
        mine = self._devices.get(seat.index)
        usable = " or ".join(
            each.name.lower() for each in assigned[seat.index] if each.pad in present
        )
        automatic = "Whatever is left" if mine else usable.capitalize() or "Plug in a controller"
        options: dict[InputDevice | None, str] = {None: automatic}
        options |= {each: f"{each.name} only" for each in (*free, mine) if each}
        change = partial(self._devices.__setitem__, seat.index)
        ui.choice(rect, f"{seat.name} device", options, mine, change, labelled=False)

    def _start(self, mode: ModeDef) -> None:
        seats = self._seats(mode)
        seed = int(self._seed) if self._seed else fresh_seed()
        setup = Setup(mode.id, seed, tuple(seat.player for seat in seats))
        shared = sum(seat.player == HUMAN for seat in seats) > 1
        chosen = tuple(self._devices.get(seat.index) for seat in seats) if shared else ()
        start_match(self.app, MatchOptions(setup, chosen))
