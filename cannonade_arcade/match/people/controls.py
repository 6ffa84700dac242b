"""What the people at this machine do to a match: their buttons become its commands."""

from collections.abc import Sequence
from functools import partial
from math import inf

from cannonade_arcade.app import App
from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.devices import MOUSE, InputDevice, assign_devices
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match.board.framing import Framing
from cannonade_arcade.match.board.labels import paint_tag, tag_rect
from cannonade_arcade.match.board.view import BoardView
from cannonade_arcade.match.people.cards import Card
from cannonade_arcade.match.people.local_player import MOVES, LocalPlayer, nearest_on
from cannonade_arcade.render import Cursor
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import (
    Activity,
    BuildingDef,
    Command,
    Control,
    Hud,
    Preview,
    Text,
    Tone,
    middle,
)
from cannonade_core.frontend import ACTION_BUTTONS, Session


class LocalControls:
    """Turns the buttons of the people at this machine into a session's commands.

    `chosen` has a device or None for each seat. `cursors` are as of the last `update`.
    """

    def __init__(
        self,
        app: App,
        session: Session,
        view: BoardView,
        framing: Framing,
        chosen: Sequence[InputDevice | None],
    ) -> None:
        self._app, self._session, self._view, self._framing = app, session, view, framing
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
        self.cursors: list[Cursor] = []
        self._ghosts: list[tuple[LocalPlayer, Preview]] = []
        self._active = False
        self._pointed: dict[int, Command | None] = {}
        self._pointed_at: dict[int, int] = {}

    def on_press(self, press: Press) -> bool:
        """Says whether the button was somebody's. Lit cards come first, then the rules' keys."""
        match = self._session.match
        person, device, action = self._whose(press)
        if person and person.cards.lit is not None and person.cards.work(action):
            return True
        if self._press_own_key(press, [person] if person else self.all):
            return True
        if person is None:
            return False
        if device != MOUSE or press.by_mouse:
            person.device = device
        self._follow_mouse(person)
        if action == "more":
            person.stop_moving()
            person.cards.work(action)
        elif action in MOVES:
            person.start_moving(action, match.board)
            self._framing.keep_in_view(person.tile)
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

    def update(
        self, seconds: float, huds: Sequence[Hud], activity: Activity, *, active: bool
    ) -> None:
        """Move the cursors, and ask the rules for the ghost under each.

        `activity` is the one that is on, or is about to begin.
        """
        match = self._session.match
        self._ghosts, self._active, self.cursors = [], active, []
        for person, hud in zip(self.all, huds, strict=False):
            person.controls = match.controls(person.seat)
            self._deal_cards(person)
            placed = person.get_ready(activity, hud.stops, match)
            if not active:
                person.stop_moving()
                continue
            if person.update(seconds, match.board) or (placed and not person.by_mouse):
                self._framing.keep_in_view(person.tile)
            self._follow_mouse(person, stay=placed or self._view.camera.gliding)
            if person.tile not in match.board or match.result or match.seats[person.seat].out:
                continue
            if not (person.by_mouse and self._app.stack and self._on_a_panel()):
                self._show_cursor(person)

    def compose(self, ui: Ui, area: Rect) -> None:
        """Say, beside each ghost, why it is red or what will come of it."""
        for person, ghost in self._ghosts:
            # A match should not open by telling of the castle under the cursor.
            if person.tile != person.home:
                self._paint_notes(ui, area, person, ghost)
        mouse = next((person for person in self.all if person.by_mouse), None)
        if mouse is None or not self._active:
            return
        x, y = self._app.pointer
        discard = next((each for each in mouse.controls if each.button == "discard"), None)
        off_board = mouse.tile not in self._session.match.board
        if discard and off_board and area.holds(x, y) and self._app.top.focus.hovered is None:
            paint_tag(ui, tag_rect(ui, x, y + 34, discard.label).kept_inside(area), discard.label)
        if self._app.router.mouse_captured:
            dot = Rect(x, y, 0, 0).centred(9, 9)
            ui.box(dot, theme.CREAM, 5, border=1.5, rim=theme.DARK_OAK)

    def _paint_notes(self, ui: Ui, area: Rect, person: LocalPlayer, ghost: Preview) -> None:
        """Under the ghost, or over it where the panels at the foot would hide them."""
        notes: list[tuple[Text, Tone]] = []
        buildings = self._session.match.catalog.of(BuildingDef)
        if ghost.fusion and (product := buildings.get(ghost.fusion.product)):
            notes.append((Text("Fuses into {building}", building=Text(product.name)), "good"))
        if ghost.note:
            notes.append((ghost.note, ghost.note_tone))
        if ghost.reason:
            notes = [(ghost.reason, "bad")]
        if not notes:
            return
        rows = [tile[1] for tile in (person.tile, *ghost.tiles)]
        x, y = self._view.project((person.tile[0] + 0.5, 0, min(rows)))
        height = sum(tag_rect(ui, x, y, text).height + 3 for text, _ in notes)
        if y + 15 + height > area.bottom:
            y = self._view.project((person.tile[0] + 0.5, 1, max(rows) + 1))[1] - height - 50
        for text, tone in notes:
            rect = tag_rect(ui, x, y + 26, text)
            paint_tag(ui, rect.kept_inside(area), text, tone)
            y += rect.height + 3

    def _show_cursor(self, person: LocalPlayer) -> None:
        self._tell_the_cursor(person)
        control = next((each for each in person.controls if each.button == "primary"), None)
        ghost = self._session.match.preview(_command(person, control)) if control else None
        if ghost:
            self._ghosts.append((person, ghost))
        idle = Preview((person.tile,), style="aim") if person.aiming else None
        self.cursors.append(Cursor(person.seat, person.tile, ghost or idle))

    def _deal_cards(self, person: LocalPlayer) -> None:
        """An offer, or else the keys that the rule set and the person's buildings have added."""
        match = self._session.match
        if offer := match.offer(person.seat):
            cards = [
                Card(
                    Text(choice.name),
                    Text(choice.description) if choice.description else None,
                    partial(self._send, person, offer.command(label)),
                )
                for label, choice in offer.choices.items()
            ]
            title = offer.title if offer.title.template else Text("Choose one")
            left = (offer.ends - match.tick) / max(offer.ends - offer.began, 1)
            person.cards.deal((offer.began, *offer.choices), title, cards, left)
            return
        own = [control for control in person.controls if control.button not in ACTION_BUTTONS]
        cards = [Card(control.label, None, partial(self._give, person, control)) for control in own]
        person.cards.deal([control.button for control in own], Text("More actions"), cards, None)

    def _press_own_key(self, press: Press, people: Sequence[LocalPlayer]) -> bool:
        """A key that the rule set or a building has added, or the number of an offer's card."""
        for person in people:
            for control in self._session.match.controls(person.seat):
                if press.name in self._app.keyboard.keys_for(control.button):
                    self._give(person, control)
                    return True
        cards = self.all[0].cards if len(self.all) == 1 else None
        if cards and cards.shown and press.name.isdigit() and 0 < int(press.name) <= len(cards.all):
            cards.take(int(press.name) - 1)
            return True
        return False

    def _on_a_panel(self) -> bool:
        app = self._app
        return not app.router.mouse_captured and app.top.focus.covers(*app.pointer)

    def _whose(self, press: Press) -> tuple[LocalPlayer | None, InputDevice, str]:
        kind, action = meaning(self._app.bindings, press.name) or ("", "")
        device = InputDevice(kind, press.pad)
        return next((each for each in self.all if device in each.devices), None), device, action

    def _follow_mouse(self, person: LocalPlayer, *, stay: bool = False) -> None:
        """Put the cursor under the mouse. To `stay`, a captured mouse goes to the cursor."""
        app, view = self._app, self._view
        if not app.router.mouse_captured:
            if person.by_mouse and app.ui.area.holds(*app.pointer):
                person.tile = view.tile_at(*app.pointer)
        elif person.by_mouse and app.ui.area.holds(*app.pointer) and not stay:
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
        control = next((each for each in person.controls if each.button == "point"), None)
        command = _command(person, control) if control else None
        if command and command != self._pointed.get(person.seat):
            tick, last = self._session.match.tick, self._pointed_at.get(person.seat, -inf)
            if 0 <= tick - last < self._session.ticks_between_points:
                return
            self._pointed_at[person.seat] = tick
            self._session.command(command)
        self._pointed[person.seat] = command

    def _control(self, person: LocalPlayer, button: str) -> Control | None:
        """Asked anew, since a press earlier in this frame may have changed the controls."""
        controls = self._session.match.controls(person.seat)
        return next((control for control in controls if control.button == button), None)

    def _give(self, person: LocalPlayer, control: Control | None) -> None:
        if control is not None:
            tile = person.tile if person.tile in self._session.match.board else None
            self._send(person, Command(person.seat, control.action, tile, control.value))

    def _send(self, person: LocalPlayer, command: Command) -> None:
        if reason := self._session.command(command):
            self._app.audio.play("refused")
            shown = any(each is person and ghost.reason == reason for each, ghost in self._ghosts)
            if not shown or person.tile == person.home:
                self._view.float_up(reason, middle(person.tile, 1), "bad")
        self._deal_cards(person)


def _command(person: LocalPlayer, control: Control) -> Command:
    return Command(person.seat, control.action, person.tile, control.value)
