"""What the people at this machine do to a match: their buttons become its commands."""

from collections.abc import Sequence

from cannonade_arcade.app import App
from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.devices import MOUSE, InputDevice, assign_devices
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.board_view import BoardView, tag
from cannonade_arcade.match.local_player import MOVES, LocalPlayer, nearest_on
from cannonade_arcade.render import Cursor
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import BuildingDef, Command, Control, Hud, Preview, middle
from cannonade_core.frontend import Session


class LocalPlayers:
    """The people who play a session here. `chosen` has a device or None for each seat."""

    def __init__(
        self,
        app: App,
        session: Session,
        view: BoardView,
        chosen: Sequence[InputDevice | None],
    ) -> None:
        self._app, self._session, self._view = app, session, view
        match = session.match
        self.seats = [*session.seats]
        devices = assign_devices(
            [chosen[seat] if seat < len(chosen) else None for seat in self.seats]
        )
        self.all = [LocalPlayer(*each, match) for each in zip(self.seats, devices, strict=True)]
        # Whoever worked the menus by keys or a controller plays on with them.
        person, device, _ = self._whose(app.router.latest)
        if person:
            person.device = device
        self._ghosts: list[tuple[LocalPlayer, Preview]] = []
        self._active = False
        self._pointed: dict[int, Command | None] = {}

    def on_press(self, press: Press) -> bool:
        """Says whether the button was somebody's. The rule set's own keys come first."""
        match = self._session.match
        person, device, action = self._whose(press)
        for each in [person] if person else self.all:
            if control := self._control(each, press.name):
                self._give(each, control)
                return True
        if person is None:
            return False
        if device != MOUSE or press.by_mouse:
            person.device = device
        self._follow_mouse(person)
        if action in MOVES:
            person.start_moving(action, match.board)
            self._view.camera.reveal(person.tile)
        elif action == "primary" and person.tile not in match.board:
            self._give(person, self._control(person, "discard"))
        else:
            self._give(person, self._control(person, action))
        return True

    def on_release(self, press: Press) -> None:
        person, _, action = self._whose(press)
        if person and action in MOVES:
            person.stop_moving(action)

    def on_point(self) -> None:
        for person in self.all:
            if MOUSE in person.devices:
                person.device = MOUSE

    def update(self, seconds: float, huds: Sequence[Hud], *, active: bool) -> None:
        """Move the cursors, and ask the rules for the ghost under each."""
        match = self._session.match
        self._ghosts, self._active, cursors = [], active, []
        for person, hud in zip(self.all, huds, strict=False):
            person.stops = hud.stops
            if not active:
                person.stop_moving()
                continue
            if person.update(seconds, match.board):
                self._view.camera.reveal(person.tile)
            self._follow_mouse(person)
            if person.tile not in match.board or match.result or match.seats[person.seat].out:
                continue
            if person.by_mouse and self._app.stack and self._on_a_panel():
                continue
            self._tell_the_cursor(person)
            control = self._control(person, "primary")
            ghost = match.preview(_command(person, control)) if control else None
            cursors.append(Cursor(person.seat, person.tile, ghost))
            if ghost:
                self._ghosts.append((person, ghost))
        self._view.cursors = cursors

    def compose(self, ui: Ui) -> None:
        """Say, under each ghost, why it is red or what it will fuse into."""
        catalog = self._session.match.catalog
        for person, ghost in self._ghosts:
            nearest = min(tile[1] for tile in (person.tile, *ghost.tiles))
            x, y = self._view.project((person.tile[0] + 0.5, 0, nearest))
            if person.tile == person.home:
                continue  # A match should not open by telling of the castle under the cursor.
            if ghost.reason:
                tag(ui, x, y + 26, str(ghost.reason), "bad")
                continue
            if ghost.fusion and (product := catalog.of(BuildingDef).get(ghost.fusion.product)):
                y += 26
                tag(ui, x, y, f"Fuses into {product.name}", "good")
            if ghost.note:
                tag(ui, x, y + 26, str(ghost.note), ghost.note_tone)
        mouse = next((person for person in self.all if person.by_mouse), None)
        if mouse is None or not self._active:
            return
        x, y = self._app.pointer
        discard, on_nothing = self._control(mouse, "discard"), self._app.top.focus.hovered is None
        if discard and mouse.tile not in self._session.match.board and on_nothing:
            tag(ui, x, y + 34, str(discard.label))
        if self._app.router.mouse_captured:
            dot = Rect(x, y, 0, 0).centred(9, 9)
            ui.box(dot, theme.CREAM, 5, border=1.5, rim=theme.DARK_OAK)

    def _on_a_panel(self) -> bool:
        app = self._app
        return not app.router.mouse_captured and app.top.focus.covers(*app.pointer)

    def _whose(self, press: Press) -> tuple[LocalPlayer | None, InputDevice, str]:
        kind, action = meaning(self._app.bindings, press.name) or ("", "")
        device = InputDevice(kind, press.pad)
        return next((each for each in self.all if device in each.devices), None), device, action

    def _follow_mouse(self, person: LocalPlayer) -> None:
        app, view = self._app, self._view
        if not app.router.mouse_captured:
            if person.by_mouse and app.ui.area.holds(*app.pointer):
                person.tile = view.tile_at(*app.pointer)
        elif person.by_mouse and app.ui.area.holds(*app.pointer):
            # A captured pointer is ours to move, and off the board it would only get lost.
            under = view.tile_at(*app.pointer)
            person.tile = nearest_on(self._session.match.board, under)
            if person.tile != under:
                x, y = view.project(middle(person.tile))
                moved_x, moved_z = person.tile[0] != under[0], person.tile[1] != under[1]
                app.router.pointer = (
                    x if moved_x else app.pointer[0],
                    y if moved_z else app.pointer[1],
                )
        elif MOUSE in person.devices:
            app.router.pointer = view.project(middle(person.tile))

    def _tell_the_cursor(self, person: LocalPlayer) -> None:
        """For a rule set with a "point" control, each time that the cursor is on a new tile."""
        control = self._control(person, "point")
        command = _command(person, control) if control else None
        if command and command != self._pointed.get(person.seat):
            self._session.command(command)
        self._pointed[person.seat] = command

    def _control(self, person: LocalPlayer, button: str) -> Control | None:
        controls = self._session.match.controls(person.seat)
        return next((control for control in controls if control.button == button), None)

    def _give(self, person: LocalPlayer, control: Control | None) -> None:
        if control is None:
            return
        command = _command(person, control)
        on_board = person.tile in self._session.match.board
        if not on_board:
            command = Command(person.seat, control.action, None, control.value)
        if reason := self._session.command(command):
            self._app.audio.play("refused")
            shown = any(each is person and ghost.reason == reason for each, ghost in self._ghosts)
            if not shown or person.tile == person.home:
                self._view.float_up(str(reason), middle(person.tile, 1), "bad")


def _command(person: LocalPlayer, control: Control) -> Command:
    return Command(person.seat, control.action, person.tile, control.value)
