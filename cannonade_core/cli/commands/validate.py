"""`cannonade validate`: every mistake in some mods, in one run."""

import os
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.options import ModsOption, TrustOption, make_loader, report
from cannonade_core.cli.output import counted, print_json, say
from cannonade_core.cli.process import without_garbage_collection

if TYPE_CHECKING:
    from cannonade_core.loading import Content, Loader
    from cannonade_core.sim.values.problem import Problem

_MOST_NAMED = 8


class Report(StrEnum):
    """For whom the problems are printed."""

    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def register(app: typer.Typer) -> None:
    app.command("validate")(validate)


def validate(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH",
            exists=True,
            help="A mod, a folder of mods, a zip or one file. "
            "If none, the mod that you are in, or else all that is enabled.",
        ),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Report again after each change, until Ctrl+C.")
    ] = False,
    format: Annotated[
        Report, typer.Option("--format", help="For people, for scripts, or for GitHub Actions.")
    ] = Report.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Check mods, and report every mistake with its file and line."""
    from cannonade_core.loading.discovery.search import mod_containing

    if not (paths or mods) and (here := mod_containing(Path.cwd())):
        paths = [here]
    if watch:
        _watch(make_loader(mods, trust, paths or ()), format)
    with without_garbage_collection():
        content = make_loader(mods, trust, paths or ()).reload().with_settings_tried()
    _print(content, format)
    if not content.ok or (strict and content.problems):
        raise typer.Exit(1)


def _watch(loader: "Loader", format: Report) -> None:
    from cannonade_core.loading import Watcher

    _print(loader.reload().with_settings_tried(), format)
    with Watcher(loader) as watcher:
        say("Watching for changes. Ctrl+C stops.", err=True)
        while watcher.wait():
            content = loader.reload().with_settings_tried()
            if format is Report.TEXT:
                say("\n".join(["", *content.changes]))
            _print(content, format)


def _print(content: "Content", format: Report) -> None:
    from cannonade_core.loading import as_github, as_json

    if format is Report.JSON:
        print_json({"problems": [as_json(problem) for problem in content.problems]})
        return
    if format is Report.GITHUB:
        for problem in content.problems:
            say(as_github(_from_checkout(problem)))
    else:
        report(content.problems, err=False)
    say(summary(content.problems) or f"No problems in {_checked(content)}")


def _from_checkout(problem: "Problem") -> "Problem":
    """GitHub reads a path from the checkout's root, whatever the step's working directory."""
    checkout = os.environ.get("GITHUB_WORKSPACE")
    if not (checkout and problem.file):
        return problem
    file, root = Path(problem.file).resolve(), Path(checkout).resolve()
    inside = file.is_relative_to(root)
    return replace(problem, file=file.relative_to(root).as_posix()) if inside else problem


def _checked(content: "Content") -> str:
    mods = [mod.id for mod in content.mods if mod.state == "loaded" and not mod.required]
    named = mods if len(mods) <= _MOST_NAMED else [counted(len(mods), "mod")]
    return ", ".join(["the base game", *named])


def summary(problems: Sequence["Problem"]) -> str:
    """`2 errors, 1 warning`."""
    severities = [problem.severity for problem in problems]
    counts = [counted(severities.count(s), s) for s in ("error", "warning") if s in severities]
    return ", ".join(counts)
