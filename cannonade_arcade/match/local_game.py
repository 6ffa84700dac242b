"""Starting a game that is played at this machine."""

from dataclasses import dataclass, replace
from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.match.climb import Climb
from cannonade_arcade.match.game_panels import GamePanels
from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.seeds import fresh_seed
from cannonade_core.api import Match, Setup, SetupError
from cannonade_core.frontend import LocalSession


@dataclass(frozen=True)
class MatchOptions:
    """A set-up, and how it is played in this window. `devices` has a choice or None a seat.

    `counts` says whether a win goes into the player's progress.
    """

    setup: Setup
    devices: tuple[InputDevice | None, ...] = ()
    timescale: float = 1.0
    decorations: bool = True
    counts: bool = False


def start_match(app: App, options: MatchOptions) -> None:
    """Go to a new match by way of the loading screen, or stay and say why it cannot start."""
    try:
        launch_match(app, options)
    except SetupError as error:
        app.notifications.say("The match cannot start", [str(error)], "bad")


def launch_match(app: App, options: MatchOptions) -> MatchScreen:
    """Go to a new match by way of the loading screen. Raises `SetupError`."""
    elsewhere = replace(options, setup=replace(options.setup, seed=fresh_seed()))

    def against(players: tuple[str, ...]) -> None:
        start_match(app, replace(elsewhere, setup=replace(elsewhere.setup, players=players)))

    restart, rematch = partial(start_match, app, options), partial(start_match, app, elsewhere)
    panels = GamePanels(restart, rematch, Climb(app, against, counts=options.counts))
    with app.loading("Cannonade") as progress:
        progress(0.05, "Drawing the map")
        session = LocalSession(Match(app.catalog, options.setup), timescale=options.timescale)
        progress(0.4, "Raising the castles")
        screen = MatchScreen(app, session, panels, options.devices, decorations=options.decorations)
        progress(0.8, "Hoisting the flags")
        app.show(screen)
        app.laid_out()  # Which fits the camera, before a cursor is placed by it.
    return screen
