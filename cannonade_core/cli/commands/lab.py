"""`cannonade lab`: play a scenario many times, and count who wins."""

import contextlib
import json
import tempfile
from collections.abc import Callable, Iterator
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli import match_options as shared
from cannonade_core.cli import options
from cannonade_core.cli.batch import BatchRun, ClusterOption, JobsOption, SeedOption
from cannonade_core.cli.options import Format, FormatOption, ModsOption, TrustOption
from cannonade_core.cli.output import (
    Failed,
    WrongCall,
    check_output,
    complain,
    counted,
    print_json,
    print_table,
    say,
    write_output,
)
from cannonade_core.cli.recording_options import RecordAllOption, recording_games
from cannonade_core.home import reason_of

if TYPE_CHECKING:
    from cannonade_core.lab.experiment import Row
    from cannonade_core.lab.reports.csv_log import CsvLog
    from cannonade_core.lab.study import Study
    from cannonade_core.lab.workers.dispatch import Workers

_PICTURES = (".png", ".svg", ".pdf")


class Opponent(StrEnum):
    """Whether red's layout fires."""

    AI = "ai"
    DORMANT = "dormant"


class Switch(StrEnum):
    """The value of an option that takes true or false."""

    TRUE = "true"
    FALSE = "false"


def register(app: typer.Typer) -> None:
    """Add the command."""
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
    sets: shared.SetOption = None,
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
    record: RecordAllOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Play a scenario many times, and count which layout wins.

    A PATH is an id and a key, such as cannon.reload or cannon.projectile.splash_range.
    """
    from cannonade_core.lab import scenario_store
    from cannonade_core.lab.experiment import BattleTerms, Experiment
    from cannonade_core.lab.reports.csv_log import CsvLog
    from cannonade_core.lab.study import Study
    from cannonade_core.lab.values.variations import Variations

    terms = BattleTerms((True, match == Opponent.AI), _targets(targets), limit)
    if plot:
        _check_plot(plot, bool(sweep or balance))
    _check_writable([(csv, (".csv",)), (out, (".json",)), (plot, _PICTURES)])
    content, batch = shared.load_whole(mods, trust), BatchRun()
    with shared.refusing_wrong_calls(), contextlib.ExitStack() as stack:
        chosen = scenario_store.find(scenario, content, options.report)
        variations = Variations(content, sets or (), sweep or (), balance)
        seeds, catalog = range(seed, seed + runs), variations.at(variations.grid[0]).catalog
        study = Study(Experiment(catalog, chosen, terms, seeds, swap == Switch.TRUE), variations)
        shared.warn_of_unused(study.unused, "scenario")
        log = None
        if csv:
            with _csv_failures(csv):
                log = CsvLog(variations.paths, study.statistics)
            stack.callback(log.close)

        def keep(row: "Row") -> None:
            if csv and log:
                with _csv_failures(csv):
                    log.add(row)

        def steps(workers: "Workers") -> Iterator[tuple[int, int]]:
            return ((study.played, study.planned) for _ in study.run(workers, keep))

        with recording_games(record, content) as study.on_game:
            batch.run(content, jobs, cluster, steps)
        # First, so that a pipe that is closed early costs no file.
        batch.failed |= not _write_files(study, log, csv, out, plot)
    _present(study, format)
    batch.conclude(content, study.faults, study.repeats, "battle")


@contextlib.contextmanager
def _csv_failures(csv: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failed(f"{csv} can take no more battles: {reason_of(error)}") from None


def _write_files(
    study: "Study", log: "CsvLog | None", csv: Path | None, out: Path | None, plot: Path | None
) -> bool:
    """Write each file that has something to hold, and return whether all could be written."""
    from cannonade_core.lab.reports import summary

    def as_json() -> str:
        return json.dumps(summary.document(study), indent=2, default=str) + "\n"

    def as_picture(file: Path) -> bytes:
        from cannonade_core.lab.reports.plot import picture

        return picture(study, file.suffix[1:].lower())

    files: list[tuple[Path | None, Callable[[Path], str | bytes]]] = [
        (csv, lambda _: log.text() if log else ""),
        (out, lambda _: as_json()),
        (plot, as_picture),
    ]
    is_whole = True
    for file, contents in files:
        if file and (not study.counted or (file is plot and study.repeats.problem)):
            complain(f"{file} is not written: there is no result for it", severity="warning")
        elif file:
            try:
                write_output(file, contents(file), "lab")
            except Failed as failure:
                complain(failure.message)
                is_whole = False
    return is_whole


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
        raise WrongCall("--plot needs matplotlib", "run `pip install matplotlib`")


def _check_writable(outputs: list[tuple[Path | None, tuple[str, ...]]]) -> None:
    """Check each file, with the suffixes of its sort, before the run, which may be long."""
    taken = set()
    for file, suffixes in outputs:
        if file is None:
            continue
        try:
            if file.resolve() in taken:
                raise WrongCall(f"{file} is named twice", "give each output a file of its own")
            taken.add(file.resolve())
            if file.exists() and not file.is_file():
                raise WrongCall(f"{file} is not a plain file", "give the name of a file to write")
            check_output(file, *suffixes)
            file.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=file.resolve().parent).close()
        except OSError as error:
            raise WrongCall(f"{file} cannot be written: {reason_of(error)}") from None


def _present(study: "Study", format: Format) -> None:
    from cannonade_core.lab.reports import summary
    from cannonade_core.lab.reports.provenance import describe

    if format == Format.JSON:
        print_json(summary.document(study))
        return
    experiment, tallies = study.experiment, study.tallies
    twice = ", each played from both sides" if experiment.swap else ""
    name = " ".join(experiment.scenario.name.split())
    say(f"{name}: {counted(len(experiment.seeds), 'seed')}{twice}")
    say(f"{describe(study.variations.content, study.fixed)}\n")
    print_table(summary.results_table(study))
    if study.variations.search:
        say(f"\n{summary.balance_verdict(study)}")
    elif study.variations.paths:
        if study.repeats.doubt:
            say(f"\nNo verdict: {study.repeats.doubt}.")
    elif tallies and tallies[0].battles:
        near, far = tallies[0].seat_wins
        say(f"\n{summary.verdict(study, tallies[0])} Wins by seat: {near} near, {far} far.\n")
        print_table(summary.statistics_table(study, tallies[0]))
