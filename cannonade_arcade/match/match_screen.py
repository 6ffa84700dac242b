"""The one screen for every match: it shows a session, and gives it the players' commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input.bindings import meaning
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.input.presses import Press
from cannonade_arcade.match import hud
from cannonade_arcade.match.activity_forecast import ActivityForecast
from cannonade_arcade.match.board.framing import Framing, around
from cannonade_arcade.match.board.labels import paint_pin
from cannonade_arcade.match.board.view import BoardView
from cannonade_arcade.match.display_cache import DisplayCache
from cannonade_arcade.match.people.controls import LocalControls
from cannonade_arcade.screen import Screen
from cannonade_arcade.screens.book import BookScreen
from cannonade_arcade.ui import Rect, Ui
from cannonade_core.api import Activity, Hud, Match, Problem, Role, Tile, middle
from cannonade_core.frontend import Session

SPEEDS: Mapping[str, float] = {"1": 1, "2": 2, "3": 4, "4": 8}
"""The keys that set a match's speed."""


class MatchPanels(ABC):
    """What surrounds the board of a `MatchScreen`: the game's HUD or the sandbox's panel."""

    @abstractmethod
    def compose(self, screen: "MatchScreen", ui: Ui) -> None:
        """Paint the panels. Call `screen.compose_board` first, with the room that they leave."""

    @abstractmethod
    def on_back(self, screen: "MatchScreen") -> None:
        """Esc, or a controller's Start."""

    def on_press(self, screen: "MatchScreen", press: Press) -> bool:
        """A button went down. True keeps it from the players."""
        return False

    def update(self, screen: "MatchScreen", seconds: float) -> None:  # noqa: B027
        """Real time has passed, and the match has moved on."""

    def allows_speed_keys(self, screen: "MatchScreen") -> bool:
        """Whether 1 to 4 set the speed now. By default they do while nobody here plays."""
        return screen.watching


class MatchScreen(Screen):
    """Runs any session under any panels. `devices` has a player's choice, or None, for each seat.

    `huds` has what the rule set shows to each person here, or else to an onlooker.
    """

    navigable = False
    view: BoardView

    def __init__(
        self,
        app: App,
        session: Session,
        panels: MatchPanels,
        devices: Sequence[InputDevice | None] = (),
        *,
        decorations: bool = True,
        theme: str | None = None,
    ) -> None:
        super().__init__(app)
        self.session, self.panels = session, panels
        self.view = BoardView(app, session.match, decorations=decorations, theme=theme)
        self.framing = Framing(self.view)
        self.people = LocalControls(app, session, self.view, self.framing, devices)
        self.music = self.view.scene.theme.music.build or "music_build"
        self.huds: list[Hud] = []
        self.paused = False
        """Whether the player has paused. A screen over this one pauses the session too."""
        self._devices = devices
        self._display = DisplayCache()
        self._forecast = ActivityForecast()
        self._counted: int | None = None
        self.update(0)

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def names(self) -> Mapping[int, str]:
        """What the people in some seats call themselves."""
        return {}

    @property
    def watching(self) -> bool:
        """Whether nobody at this screen is still in the match."""
        return all(self.match.seats[seat].out for seat in self.people.seats)

    @property
    def takes_speed_keys(self) -> bool:
        return self.session.can_change_speed and self.panels.allows_speed_keys(self)

    def problems(self) -> Sequence[Problem]:
        return self.session.problems

    def update(self, seconds: float) -> None:
        session = self.session
        if self.people.seats != [*session.seats]:
            self.people = LocalControls(self.app, session, self.view, self.framing, self._devices)
        self._pass_on_pause()
        self.view.follow(session, seconds, session.seats)
        match = self.match
        self._display.follow(session, seconds, self.view.scene.has_time_for)
        self.huds, self.view.marks = self._display.huds, self._display.marks
        self._forecast.follow(match.phase)
        activity, settings = self._forecast.activity, self.app.settings
        leans = settings.lean_in and not settings.reduced_motion
        self.framing.update(self.people.seats, activity, enabled=leans)
        self.people.update(
            seconds, self.huds, activity, active=not (self.covered or session.paused)
        )
        self.view.cursors = [*self._display.cursors, *self.people.cursors]
        pointed = {cursor.seat: cursor.tile for cursor in self.people.cursors}
        for seat in self.people.seats:
            session.point(seat, pointed.get(seat))
        playing = bool(self.people.all) and not match.result
        self.captures_mouse = playing and match.rules.captures_mouse
        self._choose_sounds()
        self.panels.update(self, seconds)

    def compose(self, ui: Ui) -> None:
        self.panels.compose(self, ui)

    def compose_board(self, ui: Ui, area: Rect) -> None:
        """Fit the board into an area, and paint the words that lie on it."""
        self.view.fit(area)
        self.view.compose(ui)
        # A free mouse has its own pointer.
        free = not self.app.router.mouse_captured
        pointing = {person.seat for person in self.people.all if person.by_mouse and free}
        for cursor in self.view.cursors:
            if cursor.seat not in pointing:
                pin = (cursor.seat, cursor.tile, 28 if cursor.seat in self.people.seats else 17)
                shows = (pin, self.view.camera.view, area.inset(0))
                ui.replayed(("pin", cursor.seat), shows, partial(self._paint_pin, ui, area, *pin))
        self.people.compose(ui, area)

    def in_play(self) -> Sequence[Rect]:
        match = self.match
        grounds = [around([c.centre], 4, match) for c in match.entities.with_role(Role.CASTLE)]
        grounds += [around([cursor.tile], 2, match) for cursor in self.people.cursors]
        for seat in match.seats:
            xs, zs = (match.board.walls == seat.index).nonzero()
            if len(xs):
                grounds.append((xs.min(), zs.min(), xs.max() + 1, zs.max() + 1))
        return [self.view.box_of(*ground, 1) for ground in grounds]

    def set_speed(self, speed: float) -> None:
        """Run at a multiple of the usual speed, which ends a pause."""
        self.session.speed, self.paused = speed, False

    def open_book(self) -> None:
        self.app.push(BookScreen(self.app, self.match.mode.id))

    def on_press(self, press: Press) -> bool:
        self._pass_on_pause()
        if self.panels.on_press(self, press) or self.people.on_press(press):
            return True
        action = meaning(self.app.bindings, press.name)
        if action == ("general", "book"):
            self.open_book()
        elif action and action[0] == "general":
            self._zoom(2 if action[1] == "zoom_in" else -2)
        elif press.name in SPEEDS and self.takes_speed_keys:
            self.set_speed(SPEEDS[press.name])
        else:
            return False
        return True

    def on_release(self, press: Press) -> None:
        self.people.on_release(press)

    def on_point(self, dx: float, dy: float) -> None:
        self.people.on_point()
        if not self.framing.shared:
            self.view.follow_mouse(dx, dy)

    def on_wheel(self, steps: float) -> None:
        self.framing.zoom(steps)

    def on_back(self) -> None:
        self.panels.on_back(self)

    def on_focus_lost(self) -> None:
        # Other matches run on, so that a modder can watch a saved file take effect.
        if self.captures_mouse:
            self.on_back()

    def on_catalog(self) -> None:
        self.session.offer(self.app.content)

    def close(self) -> None:
        self.session.close()

    def _paint_pin(self, ui: Ui, area: Rect, seat: int, tile: Tile, size: float) -> None:
        x, y = self.view.project(middle(tile, 1))
        if area.holds(x, y):
            paint_pin(ui, x, y - 6, seat, size)

    def _pass_on_pause(self) -> None:
        wanted = self.paused or (self.covered and not self.match.result)
        self.session.paused = wanted and self.session.can_pause

    def _choose_sounds(self) -> None:
        """The music of the phase or the result, and a tick for each of a phase's last seconds."""
        match, seats = self.match, set(self.people.seats)
        music = self.view.scene.theme.music
        if match.result:
            winners = set(match.result.winners)
            won = winners & seats if seats else winners
            self.music = (music.win or "music_win") if won else (music.loss or "music_loss")
            return
        if match.phase.activity != Activity.WAIT:
            fighting = match.phase.activity == Activity.BATTLE
            battle, build = music.battle or "music_battle", music.build or "music_build"
            self.music = battle if fighting else build
        shown = self.huds[0]
        left = hud.seconds_left(shown, match) if hud.is_urgent(shown, match) else None
        if left and left != self._counted:
            self.app.audio.play("countdown")
        self._counted = left

    def _zoom(self, steps: float) -> None:
        steering = [person for person in self.people.all if not person.by_mouse]
        if steering:
            self.framing.zoom(steps, self.view.project(middle(steering[0].tile)))
        else:
            self.framing.zoom(steps, None if self.people.all else self.app.ui.area.centre)
