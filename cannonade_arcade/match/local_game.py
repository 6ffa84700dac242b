"""Starting a game that is played at this machine."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cannonade_arcade.app import App, Progress
from cannonade_arcade.input.devices import InputDevice
from cannonade_arcade.match.panels.game_panels import GamePanels
from cannonade_arcade.match.panels.level_panels import LevelPanels
from cannonade_arcade.match.panels.result_recorder import ResultRecorder
from cannonade_arcade.match.workbench.screen import WorkbenchScreen
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Verbatim
from cannonade_core.api import Match, Setup, SetupError, Text
from cannonade_core.frontend import (
    BEST_SCORES,
    COUNTS,
    Ladder,
    Recorder,
    Resumed,
    WorkbenchSession,
    reason_of,
    recordings_library,
)

ONLINE = "online"
"""The note of an online match. It has the seat of whoever recorded it, or None."""


@dataclass(frozen=True)
class MatchOptions:
    """A set-up, and how it is played in this window. `devices` has a choice or None a seat.

    `counts` says whether a win goes into the player's progress, and `kept` whether the match is
    among the automatic recordings. `theme` is shown in place of the mode's or the map's.
    """

    setup: Setup
    devices: tuple[InputDevice | None, ...] = ()
    timescale: float = 1.0
    decorations: bool = True
    counts: bool = False
    kept: bool = True
    theme: str | None = None


def start_match(app: App, options: MatchOptions) -> None:
    """Go to a new match by way of the loading screen, or stay and say why it cannot start."""
    try:
        launch_match(app, options)
    except SetupError as error:
        app.notifications.say_error(Text("The match cannot start"), error)


def start_level(app: App, setup: Setup) -> None:
    """Go to a level of a campaign, as a game that counts."""
    start_match(app, MatchOptions(setup, counts=True))


def launch_match(app: App, options: MatchOptions) -> WorkbenchScreen:
    """Go to a new match by way of the loading screen. Raises `SetupError`."""
    with app.loading(Text("Cannonade")) as progress:
        progress(0.05, Text("Drawing the map"))
        match = Match(app.catalog, options.setup)
        session = WorkbenchSession(match, app.content, timescale=options.timescale)
        return _show(app, session, options, progress)


def launch_resumed(
    app: App, resumed: Resumed, options: MatchOptions, instead_of: Path | None = None
) -> WorkbenchScreen:
    """Go to a resumed match, which waits if its rules allow that, and say what has changed.

    Its new automatic recording takes the place of `instead_of`, if that is one.
    """
    match = resumed.match
    players = tuple(seat.player for seat in match.seats)
    options = replace(options, setup=replace(match.setup, players=players))
    with app.loading(Text("Cannonade")) as progress:
        session = WorkbenchSession(match, resumed.content, resumed.earlier, None, options.timescale)
        screen = _show(app, session, options, progress, instead_of)
    if resumed.changes:
        changes = [Verbatim(change) for change in resumed.changes]
        app.notifications.say(Text("Changed since it was recorded"), changes, "warning")
    if flaws := [Verbatim(problem.message) for problem in resumed.problems]:
        app.notifications.say(Text("The match goes on from what was kept"), flaws, "warning")
    if session.can_pause and session.seats and not match.result:
        screen.on_back()
    return screen


def _show(
    app: App,
    session: WorkbenchSession,
    options: MatchOptions,
    progress: Progress,
    instead_of: Path | None = None,
) -> WorkbenchScreen:
    elsewhere = replace(options, setup=replace(options.setup, seed=fresh_seed()))

    def against(players: tuple[str, ...]) -> None:
        start_match(app, replace(elsewhere, setup=replace(elsewhere.setup, players=players)))

    restart, rematch = partial(start_match, app, options), partial(start_match, app, elsewhere)
    recorder = ResultRecorder(app, against, counts=options.counts)
    panels = GamePanels(restart, rematch, recorder)
    if options.setup.campaign is not None:
        panels = LevelPanels(app, options.setup, rematch, partial(start_level, app), recorder)
    match = session.match
    earns = match.setup.campaign or BEST_SCORES in match.mode.tags
    at_stake = options.counts and bool(earns or Ladder.of(match.catalog, match.mode))
    progress(0.4, Text("Raising the castles"))
    screen = WorkbenchScreen(
        app,
        session,
        panels,
        options.devices,
        decorations=options.decorations,
        theme=options.theme,
        at_stake=at_stake,
    )
    progress(0.8, Text("Hoisting the flags"))
    app.show(screen)
    app.laid_out()  # Which fits the camera, before a cursor is placed by it.
    session.recorder.note(COUNTS, options.counts)
    if options.kept:
        keep_recording(app, session.recorder, instead_of)
    return screen


def keep_recording(app: App, recorder: Recorder, instead_of: Path | None = None) -> None:
    """Put a match among the automatic recordings, or say why that cannot be."""
    try:
        recordings_library.record_automatically(recorder, instead_of)
    except (OSError, ValueError) as error:
        reason = Verbatim(reason_of(error))
        app.notifications.say(Text("This match is not being recorded"), [reason], "warning")
