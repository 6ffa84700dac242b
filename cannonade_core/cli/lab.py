"""`cannonade lab`: play a scenario many times, and count who wins."""

import contextlib
import json
import tempfile
from collections.abc import Iterator
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli import options
from cannonade_core.cli.batch import (
    Batch,
    ClusterOption,
    JobsOption,
    SeedOption,
    refusing_wrong_calls,
)
from cannonade_core.cli.options import Format, FormatOption, ModsOption, TrustOption, load_content
from cannonade_core.cli.output import (
    WrongCall,
    complain,
    counted,
    print_json,
    print_table,
    say,
    write_file,
)

if TYPE_CHECKING:
    from cannonade_core.lab.dispatch import Workers
    from cannonade_core.lab.study import Study

_PICTURES = (".png", ".svg", ".pdf")


class Opponent(StrEnum):
    AI = "ai"
    DORMANT = "dormant"


class Switch(StrEnum):
    TRUE = "true"
    FALSE = "false"


def register(app: typer.Typer) -> None:
    app.command("lab")(lab)


def lab(
    scenario: Annotated[
        str, typer.Option(metavar="NAME", help="A saved scenario, a mod's, or a .toml file.")
    ],
    runs: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="Seeds to play at each value.")
    ] = 50,
    seed: SeedOption = 1,
    match: Annotated[
        Opponent, typer.Option(help="With dormant, red's layout never fires.")
    ] = Opponent.AI,
    targets: Annotated[
        str | None,
        typer.Option(
            metavar="BLUE[,RED]", help="What the bots aim at.  [default: their own, auto]"
        ),
    ] = None,
    swap: Annotated[
        Switch,
        typer.Option(case_sensitive=False, help="Play each seed again with the layouts swapped."),
    ] = Switch.TRUE,
    limit: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="A longer battle is a draw.  [default: the mode's]"),
    ] = None,
    speed: Annotated[
        float | None,
        typer.Option(metavar="F", min=0, help="Changes nothing: battles always run flat out."),
    ] = None,
    sets: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="PATH=VALUE", help='Change values first; ";" joins several.'),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH=VALUES", help="Play at each of FROM:TO:STEP or A,B,C. Repeat for a grid."
        ),
    ] = None,
    balance: Annotated[
        str | None,
        typer.Option(metavar="PATH=FROM:TO", help="Find where the win share crosses 50%."),
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a line for each battle.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the results as JSON.")
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw the share against the value: .png, .svg or .pdf."),
    ] = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Play a scenario many times, and count which layout wins.

    A PATH is an id and a key, such as cannon.reload or cannon.projectile.splash_range.
    """
    from cannonade_core.lab import report, scenario_store
    from cannonade_core.lab.csv_log import Ledger
    from cannonade_core.lab.experiment import Experiment, Terms
    from cannonade_core.lab.study import Study, Variations

    terms = Terms((True, match == Opponent.AI), _targets(targets), limit)
    if plot:
        _check_plot(plot, bool(sweep or balance))
    _check_writable([file for file in (csv, out, plot) if file], Path(scenario))
    content, batch = load_content(mods, trust), Batch()
    with refusing_wrong_calls(), contextlib.ExitStack() as stack:
        chosen = scenario_store.find(scenario, content, options.report)
        variations = Variations(content, sets or (), sweep or (), balance)
        seeds = range(seed, seed + runs)
        experiment = Experiment(variations.catalog, chosen, terms, seeds, swap == Switch.TRUE)
        study = Study(experiment, variations)
        for path in study.idle_paths():
            complain(f"{path.id} is not in this scenario", severity="warning")
        ledger = Ledger([path.written for path in variations.paths], experiment.statistics)
        stack.callback(ledger.close)

        def steps(workers: "Workers") -> Iterator[tuple[int, int]]:
            for _ in study.run(workers, ledger.add if csv else None):
                yield study.played, study.planned

        batch.run(content, jobs, cluster, steps)
        try:
            if csv:
                write_file(csv, ledger.text())
        finally:
            # Whatever becomes of the files, or of a pipe, the other has the results.
            _present(study, format)
    if out:
        write_file(out, json.dumps(report.document(study), indent=2, default=str) + "\n")
    if plot:
        from cannonade_core.lab.plot import picture

        write_file(plot, picture(study, plot.suffix[1:].lower()))
    batch.conclude(content, study.faults, "battle")


def _targets(text: str | None) -> tuple[str | None, str | None]:
    if text is None:
        return None, None
    words = [word.strip().lower() for word in text.split(",")]
    if len(words) > 2:
        raise WrongCall("--targets takes one target, or blue's and red's", "as in walls,guns")
    return words[0], words[-1]


def _check_plot(file: Path, varied: bool) -> None:
    if not varied:
        raise WrongCall("--plot draws the share against a value", "add --sweep or --balance")
    if file.suffix.lower() not in _PICTURES:
        raise WrongCall(f"--plot cannot write {file.name}", "end the name in .png, .svg or .pdf")
    if find_spec("matplotlib") is None:
        raise WrongCall("--plot needs matplotlib", 'install the extra, "cannonade[plot]"')


def _check_writable(files: list[Path], scenario: Path) -> None:
    """Before the run, which may be long."""
    taken = {scenario.resolve()} if scenario.suffix else set()
    for file in files:
        try:
            if file.resolve() in taken:
                raise WrongCall(f"{file} is named twice", "give each output a file of its own")
            taken.add(file.resolve())
            if file.exists() and not file.is_file():
                raise WrongCall(f"{file} is not a plain file", "give the name of a file to write")
            file.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=file.resolve().parent).close()
        except OSError as error:
            raise WrongCall(f"{file} cannot be written: {error.strerror}") from None


def _present(study: "Study", format: Format) -> None:
    from cannonade_core.lab import report

    if format == Format.JSON:
        print_json(report.document(study))
        return
    experiment, tallies = study.experiment, study.tallies
    twice = ", each played from both sides" if experiment.swap else ""
    name = " ".join(experiment.scenario.name.split())
    say(f"{name}: {counted(len(experiment.seeds), 'seed')}{twice}\n")
    print_table(report.results_table(study))
    if study.variations.search and study.complete:
        say(f"\n{report.balance_verdict(study)}")
    elif not study.variations.paths and tallies and tallies[0].battles:
        blue, red = tallies[0].seat_wins
        say(f"\n{report.verdict(tallies[0].share)} Wins by seat: {blue} near, {red} far.\n")
        print_table(report.statistics_table(study, tallies[0]))
