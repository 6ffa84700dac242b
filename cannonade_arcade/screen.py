"""What every screen is."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cannonade_arcade.input.presses import Press
from cannonade_arcade.ui import Rect, Ui
from cannonade_arcade.ui.focus import Focus
from cannonade_core.api import Problem

if TYPE_CHECKING:
    from cannonade_arcade.app import App
    from cannonade_arcade.match.board.view import BoardView


class Screen:
    """One layer of the app's stack. Only the top one gets input; all of them get `update`."""

    overlay = False
    """Whether the widgets of the screen below stay in sight."""

    dims = False
    """Whether what lies behind is darkened."""

    lists_problems = False
    """Whether the screen shows the problems itself, so that the notifications need not."""

    own_style = False
    """Whether it uses only the game's own words and fonts, so that no mod can disguise it."""

    navigable = True
    """Whether arrows, Enter and a controller work the widgets. Off where they work a board."""

    captures_mouse = False
    """Whether the mouse is hidden and held in the window while this screen is on top."""

    music: str | None = None
    """The cue to loop. None leaves the choice to the screen below."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()
        self.view: BoardView | None = None
        """The board behind the widgets. The app closes it with the screen."""

    @property
    def covered(self) -> bool:
        return self in self.app.stack[:-1]

    @property
    def has_picture(self) -> bool:
        """Whether `draw_picture` fills the window. Only the topmost such screen is drawn."""
        return self.view is not None

    def draw_picture(self) -> None:
        if self.view:
            self.view.draw()

    def problems(self) -> Sequence[Problem]:
        """The faults of the match on this screen."""
        return ()

    def in_play(self) -> Sequence[Rect]:
        """What a message should not cover, besides the words and the widgets."""
        return ()

    def compose(self, ui: Ui) -> None:
        """Lay out and paint the widgets. It runs for each frame and event, and changes nothing."""

    def update(self, seconds: float) -> None:
        """Real time has passed."""

    def on_press(self, press: Press) -> bool:
        """A button went down, and not on a widget. True keeps it from the widgets' navigation."""
        return False

    def on_release(self, press: Press) -> None:
        """A button came up."""

    def on_point(self, dx: float, dy: float) -> None:
        """The mouse moved by so many units, to `app.pointer`."""

    def on_wheel(self, steps: float) -> None:
        """The wheel turned, and not over a list."""

    def on_back(self) -> None:
        """Esc, or a controller's B or Start."""
        self.app.pop()

    def on_focus_lost(self) -> None:
        """The player went to another window."""

    def on_catalog(self) -> None:
        """A reload has replaced `app.catalog`."""

    def may_quit(self) -> bool:
        """The window is to close. False stops that, to ask and then `app.quit(force=True)`."""
        return True

    def close(self) -> None:
        """The screen has left the stack."""
