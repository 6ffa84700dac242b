"""`cannonade tournament`: a round robin of bots."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.batch import (
    Batch,
    ClusterOption,
    JobsOption,
    SeedOption,
    refusing_wrong_calls,
)
from cannonade_core.cli.match_options import ModeOption, first_mode
from cannonade_core.cli.options import Format, FormatOption, ModsOption, TrustOption, load_content
from cannonade_core.cli.output import counted, print_json, print_table, say

if TYPE_CHECKING:
    from cannonade_core.lab.dispatch import Workers
    from cannonade_core.lab.tournament import Tournament


def register(app: typer.Typer) -> None:
    app.command("tournament")(tournament)


def tournament(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help="Name one twice to have it play itself."),
    ],
    mode: ModeOption = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="Games for each pair of bots.")
    ] = 20,
    seed: SeedOption = 1,
    max_rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="A longer game counts as unfinished.")
    ] = 30,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Have every pair of bots play, and rate them.

    Each seed is played twice, with the seats swapped.
    """
    from cannonade_core.lab.tournament import Tournament

    content, batch = load_content(mods, trust), Batch()
    with refusing_wrong_calls():
        mode = mode or first_mode(content.catalog).id
        held = Tournament(content.catalog, bots, mode, games, seed, max_rounds)

        def steps(workers: "Workers") -> Iterator[tuple[int, int]]:
            for result in workers.play(held.fixtures(), held.game):
                if result is not None:
                    held.record(*result)
                yield held.counted + held.faults.games, held.planned

        batch.run(content, jobs, cluster, steps)
    if format == Format.JSON:
        print_json(_document(held))
    else:
        _print(held, bots)
    batch.conclude(content, held.faults, "game")


def _document(held: "Tournament") -> dict[str, object]:
    from cannonade_core.lab.report import faults_document, share_document
    from cannonade_core.sim.values.clock import TICKS_PER_SECOND

    players = [
        {
            "strategy": bot,
            "games": held.games_of(player),
            "wins": held.wins(player),
            "rating": round(rating.value),
            "low": round(rating.low),
            "high": round(rating.high),
        }
        for player, (bot, rating) in enumerate(zip(held.bots, held.ratings(), strict=True))
    ]
    pairs = [
        {
            "players": pair,
            "wins": pairing.wins,
            "draws": pairing.draws,
            "unfinished": pairing.unfinished,
            **share_document(pairing.share),
            "median_rounds": pairing.typical_rounds,
        }
        for pair, pairing in held.pairings.items()
    ]
    return {
        "mode": held.mode.id,
        "games": held.counted,
        "draws": sum(pairing.draws for pairing in held.pairings.values()),
        "unfinished": sum(pairing.unfinished for pairing in held.pairings.values()),
        "game_seconds": round(held.ticks / TICKS_PER_SECOND, 2),
        "seat_wins": held.seat_wins,
        "players": players,
        "pairs": pairs,
        "complete": held.counted + held.faults.games == held.planned,
        **faults_document(held.faults),
    }


def _print(held: "Tournament", names: list[str]) -> None:
    from cannonade_core.lab.report import share_cells

    seats = zip(held.seats, held.seat_wins, strict=True)
    by_seat = ", ".join(f"{seat.name} {wins}" for seat, wins in seats)
    say(f"{held.mode.id}: {counted(held.counted, 'game')}. Wins by seat: {by_seat}.\n")
    ladder = [["bot", "rating", "95% interval", "games", "wins"]]
    for player, rating in sorted(enumerate(held.ratings()), key=lambda item: -item[1].value):
        rated = [f"{rating.value:.0f}", f"{rating.low:.0f} to {rating.high:.0f}"]
        ladder.append([names[player], *rated, str(held.games_of(player)), str(held.wins(player))])
    print_table(ladder)
    say()
    pairs = [["pair", "wins", "draws", "unfinished", "share", "95% interval", "median rounds"]]
    for (first, second), pairing in held.pairings.items():
        pairs.append(
            [
                f"{names[first]} v {names[second]}",
                " : ".join(map(str, pairing.wins)),
                str(pairing.draws),
                str(pairing.unfinished),
                *share_cells(pairing.share),
                str(pairing.typical_rounds or "-"),
            ]
        )
    print_table(pairs)
