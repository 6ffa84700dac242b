"""The commands that open a window. Nothing slow is imported until one of them runs."""

import math
from collections.abc import Callable
from functools import partial
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from cannonade_core.frontend import ModsOption, TrustOption, WrongCall
from cannonade_core.frontend import match_options as shared
from cannonade_core.frontend import recording_options as recordings

_LATEST_PICTURE = 36_000


def _finite(number: float | None) -> float | None:
    if number is not None and not (math.isfinite(number) and number > 0):
        raise typer.BadParameter("it must be a number above 0")
    return number


_Timescale = Annotated[
    float,
    typer.Option("--timescale", metavar="F", max=1000, callback=_finite, help="The game's speed."),
]
_QuitAfter = Annotated[
    float | None,
    typer.Option(
        "--quit-after", metavar="SECONDS", callback=_finite, help="Quit after so much real time."
    ),
]
_Language = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="Such as de, in place of the setting."),
]
_Theme = Annotated[
    str | None,
    typer.Option("--theme", metavar="ID", help="A look, in place of the mode's or the map's."),
]
_Scenario = Annotated[
    str | None,
    typer.Option(
        "--scenario", metavar="NAME", help="The battle of a saved scenario, a mod's, or a file."
    ),
]
_Loop = Annotated[
    float | None,
    typer.Option(
        "--loop",
        metavar="SECONDS",
        max=120,
        callback=_finite,
        help="Open the workbench, and play the first seconds again after every save.",
    ),
]
_NoDecorations = Annotated[
    bool, typer.Option("--no-decorations", help="Leave out trees, bushes and boulders.")
]


def register(app: typer.Typer) -> None:
    """Add the commands that open a window to the `cannonade` script."""
    app.command("menu")(menu)
    app.command("play", context_settings=shared.RULE_OPTIONS)(play)
    app.command("replay")(replay)
    app.command("sandbox")(sandbox)
    app.command("preview")(preview)
    app.command("screenshot", context_settings=shared.RULE_OPTIONS)(screenshot)


def menu(
    language: _Language = None,
    quit_after: _QuitAfter = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Open the main menu."""
    from cannonade_arcade.cli.launch import Launch

    launch = Launch(mods, trust)
    with launch.window(quit_after, language=launch.language(language)) as app:
        from cannonade_arcade.campaigns.welcome import offer_introduction
        from cannonade_arcade.match.local_game import start_level

        app.to_menu()
        if quit_after is None:
            offer_introduction(app, partial(start_level, app))
        app.run()


def play(
    context: typer.Context,
    mode: shared.ModeOption = None,
    map: shared.MapOption = None,
    scenario: _Scenario = None,
    campaign: shared.CampaignOption = None,
    level: shared.LevelOption = None,
    players: shared.PlayersOption = None,
    seed: shared.SeedOption = None,
    walls: shared.WallsOption = None,
    guns: shared.GunsOption = None,
    battle: shared.BattleOption = None,
    ready: shared.ReadyOption = None,
    size: shared.SizeOption = None,
    width: shared.WidthOption = None,
    sets: shared.SetOption = None,
    record: recordings.RecordOption = None,
    resume: recordings.ResumeOption = None,
    resume_at: recordings.AtOption = None,
    loop: _Loop = None,
    timescale: _Timescale = 1.0,
    quit_after: _QuitAfter = None,
    theme: _Theme = None,
    language: _Language = None,
    no_decorations: _NoDecorations = False,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Go straight into a match. Saved changes to mods take effect in it."""
    from cannonade_arcade.cli.launch import Launch

    recordings.check_options(record, resume, resume_at)
    if resume:
        recordings.refuse_given(context, "--resume")
    launch = Launch(mods, trust)
    resumed = launch.resumed(context.params) if resume else None
    setup = (
        resumed.match.setup if resumed else launch.setup(context.params, context.args, played=True)
    )
    theme = launch.theme(theme, setup)
    with launch.window(quit_after, language=launch.language(language)) as app:
        from cannonade_arcade.match.local_game import MatchOptions, launch_match, launch_resumed

        # Changed values, a rule set's own options or another pace make it a trial, and no game.
        counts = not (sets or context.args or resume or scenario) and timescale == 1
        options = MatchOptions(setup, (), timescale, not no_decorations, counts=counts, theme=theme)
        screen = launch_resumed(app, resumed, options) if resumed else launch_match(app, options)
        if record:
            recordings.write_to(screen.session.recorder, record)
        if loop:
            screen.loop_from_here(loop)
        app.run()


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .cannonade recording.")],
    at: Annotated[float, typer.Option(metavar="SECONDS", help="Where to begin.")] = 0,
    quit_after: _QuitAfter = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Watch a recording: seek, step, and play on from any moment."""
    from cannonade_arcade.cli.launch import Launch

    launch = Launch(mods, trust)
    playback = launch.playback(file, at)
    with launch.window(quit_after) as app:
        from cannonade_arcade.replays.viewer import open_viewer

        app.show(open_viewer(app, playback))
        app.run()


def sandbox(
    scenario: Annotated[
        str | None, typer.Argument(help="A scenario's name or file. Default: a new layout.")
    ] = None,
    map: Annotated[
        str | None,
        typer.Option("--map", metavar="ID", help='Paint this map instead, or a "new" one.'),
    ] = None,
    quit_after: _QuitAfter = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Lay out two forts, and let them fight; or paint a map."""
    from cannonade_arcade.cli.launch import Launch

    if scenario is not None and map is not None:
        raise WrongCall("the sandbox opens a scenario or a map, not both")
    with Launch(mods, trust).window(quit_after) as app:
        from cannonade_arcade.map_editor import open_map_editor
        from cannonade_arcade.sandbox import open_sandbox

        if map is None:
            open_sandbox(app, scenario)
        else:
            open_map_editor(app, None if map == "new" else map)
        app.run()


def preview(
    building: Annotated[
        str, typer.Argument(metavar="NAME", help="A building, a unit or a model; or `models/NAME`.")
    ],
    quit_after: _QuitAfter = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Show any model on a turntable. It follows each save."""
    from cannonade_arcade.cli.launch import Launch

    launch = Launch(mods, trust)
    kind, full_id = launch.find_among(("buildings", "units", "models"), building)
    with launch.window(quit_after) as app:
        from cannonade_arcade.screens.preview import PreviewScreen

        app.show(PreviewScreen(app, full_id, kind))
        app.run()


def _with_the_options_of_play(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a command's options off its signature. These arrive in `**options`."""
    *own, _ = signature(command).parameters.values()
    left_out = ("context", "record", "resume", "resume_at", "loop")
    borrowed = [each for each in signature(play).parameters.values() if each.name not in left_out]
    command.__signature__ = Signature([*own, *borrowed])  # type: ignore[attr-defined]
    command.__annotations__ |= play.__annotations__
    return command


@_with_the_options_of_play
def screenshot(
    context: typer.Context,
    at: Annotated[
        str, typer.Option("--at", metavar="5,30", help="The seconds of the match to picture.")
    ] = "5",
    out: Annotated[
        Path, typer.Option("--out", metavar="DIR", file_okay=False, help="Where the PNGs go.")
    ] = Path("screenshots"),
    fire: Annotated[
        str | None,
        typer.Option(
            "--fire", metavar="X,Z", help="Then fire at a tile, and picture muzzle and landing."
        ),
    ] = None,
    firegun: Annotated[
        bool, typer.Option("--firegun", help="Look at the gun as it fires.")
    ] = False,
    wet: Annotated[bool, typer.Option("--wet", help="Make the tile fired at water.")] = False,
    look: Annotated[
        str | None, typer.Option("--look", metavar="X,Z", help="The tile to look at.")
    ] = None,
    zoom: Annotated[
        float | None,
        typer.Option("--zoom", metavar="F", min=1, callback=_finite, help="1 is the whole board."),
    ] = None,
    **options: Any,
) -> None:
    """Save pictures of a match, and print their paths.

    It takes the options of `play`, but for --record, --resume and --loop. --timescale and
    --quit-after change no picture.
    """
    from cannonade_arcade.cli.launch import Launch

    times, target, centre = _times(at), _tile("--fire", fire), _tile("--look", look)
    if (firegun or wet) and target is None:
        raise WrongCall(f"--{'firegun' if firegun else 'wet'} needs --fire X,Z")
    launch, options["seed"] = Launch(options["mods"], options["trust"]), options["seed"] or 0
    setup = launch.setup(options, context.args, tiles={"--fire": target, "--look": centre})
    theme = launch.theme(options["theme"], setup)
    with launch.window(for_pictures=True, language=launch.language(options["language"])) as app:
        from cannonade_arcade.cli.screenshots import ScreenshotTaker
        from cannonade_arcade.match.local_game import MatchOptions

        taker = ScreenshotTaker(
            app, MatchOptions(setup, decorations=not options["no_decorations"], theme=theme), out
        )
        taker.aim(centre, zoom)
        for seconds in times:
            taker.picture_at(seconds)
        if target:
            taker.picture_a_shot(target, wet=wet, at_the_gun=firegun)


def _times(text: str) -> list[float]:
    try:
        times = sorted({float(word) for word in text.split(",")})
    except ValueError:
        times = []
    if not times or not all(0 <= time <= _LATEST_PICTURE for time in times):
        raise WrongCall(f'--at takes seconds from 0 to {_LATEST_PICTURE}, as in 5,30, not "{text}"')
    return times


def _tile(option: str, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    try:
        x, z = (int(word) for word in text.split(","))
    except ValueError:
        raise WrongCall(f'{option} takes a tile, as in 26,16, not "{text}"') from None
    return x, z
