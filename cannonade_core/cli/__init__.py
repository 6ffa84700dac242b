"""The `cannonade` script. Each command is a module in commands/ with a `register(app)`.

A front-end adds its commands with a function of that form, named by an entry point in the group
`cannonade.frontends`. Its command `menu` runs when no command is given.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from cannonade_core.cli import process
from cannonade_core.cli.output import Failed, complain, results_only, say

_COMMANDS = (
    *("new", "validate", "list", "explain", "mods", "pack", "schema", "translate"),
    *("sim", "lab", "tournament", "serve", "join", "relay"),
)
_OWN_OPTIONS = ("-h", "--help", "--version")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command line, by default this process's own, and exit with its status."""
    if arguments is not None:
        sys.exit(_run(arguments))
    process.prepare()
    status = 1
    try:
        status = _run(None)
    finally:
        process.end_despite_threads(status)
    sys.exit(status)


def build_app(wanted: str | None = None) -> typer.Typer:
    """The app with every command, or with just the one `wanted`, which starts sooner."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_cannonade)
    if wanted in _COMMANDS:
        import_module(f"{__name__}.commands.{wanted}").register(app)
    elif wanted != "--version":
        _register_frontends(app)
        if not any(command.name == wanted for command in app.registered_commands):
            for name in _COMMANDS:
                import_module(f"{__name__}.commands.{name}").register(app)
    for command in app.registered_commands:
        command.callback = command.callback and results_only()(command.callback)
    return app


def _run(arguments: Sequence[str] | None) -> int:
    """Run a command line and return its exit status.

    None reaches typer as it is, which then expands wildcards on Windows.
    """
    words = [*(sys.argv[1:] if arguments is None else arguments)]
    if not words or (words[0].startswith("-") and words[0] not in _OWN_OPTIONS):
        arguments = words = ["menu", *words]
    try:
        process.check_current_folder()
        try:
            typer.main.get_command(build_app(words[0])).main(arguments, prog_name="cannonade")
        except FileNotFoundError:
            process.check_current_folder()
            raise
    except Failed as failure:
        complain(failure.message, failure.hint)
        return failure.status
    except SystemExit as ending:
        if not isinstance(ending.code, int):
            raise
        return ending.code
    return 0


def _register_frontends(app: typer.Typer) -> None:
    from importlib.metadata import entry_points

    for point in sorted(entry_points(group="cannonade.frontends"), key=lambda point: point.name):
        try:
            point.load()(app)
        except Exception as error:
            complain(f'the front-end "{point.name}" is left out: {error!r}', severity="warning")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"cannonade {version('cannonade')}")
        raise typer.Exit


def _cannonade(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A castle game in which every rule, gun, bot, model and sound is a mod.

    With no command it opens the menu. `cannonade COMMAND --help` says more of each.
    """
