"""Trying a map that is being edited, in a match that lies over the editor."""

from cannonade_arcade.app import App
from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.match.panels.game_panels import GamePanels
from cannonade_arcade.seeds import fresh_seed
from cannonade_core.api import Match, ModeDef, Setup, SetupError, Text
from cannonade_core.frontend import LocalSession, MapDef, with_map


def try_map(app: App, drawn: MapDef, mode: ModeDef) -> None:
    """Play on a map as it is now, saved or not, or say why that cannot be."""
    try:
        match = Match(with_map(app.catalog, drawn), Setup(mode.id, fresh_seed(), map=drawn.id))
    except SetupError as error:
        app.notifications.say_error(Text("The match cannot start"), error)
        return
    app.push(MatchScreen(app, LocalSession(match), _TrialPanels()))
    app.laid_out()
    app.notifications.say(Text("Trying the map"), [Text("Esc goes back to the editor.")])


class _TrialPanels(GamePanels):
    """A game's panels, with no way out but back to the editor, which may hold unsaved work."""

    def on_back(self, screen: MatchScreen) -> None:
        screen.app.pop()

    def _show_end(self, screen: MatchScreen) -> None:
        screen.app.pop()
