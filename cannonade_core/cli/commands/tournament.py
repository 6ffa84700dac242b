"""`cannonade tournament`: a round robin of bots."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli import match_options as shared
from cannonade_core.cli.batch import BatchRun, ClusterOption, JobsOption, SeedOption
from cannonade_core.cli.options import Format, FormatOption, ModsOption, TrustOption
from cannonade_core.cli.output import counted, print_json, print_table, say
from cannonade_core.cli.recording_options import RecordAllOption, recording_games

if TYPE_CHECKING:
    from cannonade_core.lab.tournament import Tournament
    from cannonade_core.lab.workers.dispatch import Workers


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("tournament")(tournament)


def tournament(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help="Name one twice to have it play itself."),
    ],
    mode: shared.ModeOption = None,
    map: shared.MapOption = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="Games for each pair of bots.")
    ] = 20,
    seed: SeedOption = 1,
    max_rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="A longer game counts as unfinished.")
    ] = 30,
    sets: shared.SetOption = None,
    record: RecordAllOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Have every pair of bots play, and rate them.

    Each seed is played twice, with the seats swapped.
    """
    from cannonade_core.lab.reports import standings
    from cannonade_core.lab.tournament import Tournament

    content, batch = shared.load_whole(mods, trust), BatchRun()
    changes = shared.changes_from(content, sets)
    with shared.refusing_wrong_calls():
        mode = mode or shared.first_mode(changes.catalog).id
        held = Tournament(content, changes, bots, mode, games, seed, max_rounds, map)
        shared.warn_of_unused(held.unused, "tournament")

        def steps(workers: "Workers") -> Iterator[tuple[int, int]]:
            return ((held.played, held.planned) for _ in held.run(workers))

        with recording_games(record, content) as held.on_game:
            batch.run(content, jobs, cluster, steps)
    if format == Format.JSON:
        print_json(standings.document(held))
    else:
        _print(held, bots)
    batch.conclude(content, held.faults, held.repeats, "game")


def _print(held: "Tournament", names: list[str]) -> None:
    from cannonade_core.lab.reports import standings
    from cannonade_core.lab.reports.provenance import describe

    seats = zip(held.seats, held.seat_wins, strict=True)
    by_seat = ", ".join(f"{seat.name} {wins}" for seat, wins in seats)
    say(f"{held.mode.id}: {counted(held.counted, 'game')}. Wins by seat: {by_seat}.")
    say(f"{describe(held.content, held.changes.as_json())}\n")
    print_table(standings.ladder_table(held, names))
    note = standings.ladder_note(held)
    say(f"\n{note}\n" if note else "")
    print_table(standings.pairs_table(held, names))
