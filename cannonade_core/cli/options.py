"""The options that commands share, and the loading that they ask for."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.output import WrongCall, say

if TYPE_CHECKING:
    from cannonade_core.loading import Content, Loader, Mod
    from cannonade_core.sim.values.problem import Problem


class Format(StrEnum):
    """The choices of `--format`: text for people, JSON for scripts."""

    TEXT = "text"
    JSON = "json"


ModsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--mods",
        metavar="DIR",
        exists=True,
        help="A mod, which is then enabled, or a folder of mods. May be repeated.",
    ),
]
TrustOption = Annotated[
    bool,
    typer.Option(
        "--trust",
        help="For this run, trust the Python of the mods named or, if none is, of those in ./mods.",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="For people, or for scripts.")]


def make_loader(
    mods: Iterable[Path] | None, trust: bool, validate: Iterable[Path] = ()
) -> "Loader":
    """The loader that `--mods` and `--trust` ask for. It says which mods `--trust` covers."""
    from cannonade_core.loading import Loader, RunTrust

    def announce(covered: Iterable["Mod"]) -> None:
        ids = ", ".join(sorted({mod.id for mod in covered})) or "no mod"
        say(f"Trusted for this run: {ids}", err=True)

    return Loader(tuple(mods or ()), trust and RunTrust(announce), validate=tuple(validate))


def load_content(mods: Iterable[Path] | None, trust: bool) -> "Content":
    """Load the base game and every enabled mod, and print their problems on stderr."""
    content = make_loader(mods, trust).reload()
    report(content.problems)
    return content


def find_entry(content: "Content", kind: str, name: str) -> str:
    """The full id that a name on the command line means. Raises `WrongCall`."""
    from cannonade_core.sim.content.catalog import UnknownName

    try:
        return content.catalog.find(kind, name)
    except UnknownName as error:
        raise WrongCall(str(error)) from None


def report(problems: Iterable["Problem"], *, err: bool = True) -> None:
    """Print problems for a person to read."""
    from cannonade_core.loading import as_text

    for problem in problems:
        say(as_text(problem), err=err, severity=problem.severity)


def exit_on_errors(problems: Iterable["Problem"]) -> None:
    """End the command with the exit status 1 if any problem is an error."""
    if any(problem.severity == "error" for problem in problems):
        raise typer.Exit(1)


@contextmanager
def refusals_reported() -> Iterator[None]:
    """Turn a `Refused` from the block into its printed problems and the exit status 1."""
    from cannonade_core.loading import Refused

    try:
        yield
    except Refused as refusal:
        report(refusal.problems)
        raise typer.Exit(1) from None
