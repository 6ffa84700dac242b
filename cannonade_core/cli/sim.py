"""`cannonade sim`: one match without a window."""

from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli import match_options as shared
from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    exit_on_errors,
    load_content,
    report,
)
from cannonade_core.cli.output import counted, print_json, print_table, say

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def register(app: typer.Typer) -> None:
    app.command("sim", context_settings=shared.RULE_OPTIONS)(sim)


def sim(
    context: typer.Context,
    mode: shared.ModeOption = None,
    players: shared.PlayersOption = None,
    seed: shared.SeedOption = 0,
    walls: shared.WallsOption = None,
    guns: shared.GunsOption = None,
    battle: shared.BattleOption = None,
    ready: shared.ReadyOption = None,
    size: shared.SizeOption = None,
    width: shared.WidthOption = None,
    max_rounds: Annotated[
        int, typer.Option("--max-rounds", min=1, help="Stop after so many rounds.")
    ] = 30,
    mods: ModsOption = None,
    trust: TrustOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Play one match without a window, with a bot in each person's seat."""
    from cannonade_core.loading import as_json
    from cannonade_core.sim.replay import play_out

    content = load_content(mods, trust)
    setup = shared.setup_from(
        content,
        mode=mode,
        players=players,
        seed=seed or 0,
        size=size,
        width=width,
        rule_options={"walls": walls, "guns": guns, "battle": battle, "ready": ready},
        extra=context.args,
    )
    match = shared.start_match(content.catalog, shared.without_people(content.catalog, setup))
    play_out(match, max_rounds)
    rounds, state_hash = min(match.phase.round, max_rounds), match.state_hash()
    report(match.problems)
    problems = [*content.problems, *match.problems]
    if format == Format.JSON:
        print_json(
            {
                "mode": match.mode.id,
                "seed": setup.seed,
                "finished": match.result is not None,
                "winners": list(match.result.winners) if match.result else [],
                "rounds": rounds,
                "ticks": match.tick,
                "state_hash": state_hash,
                "seats": [
                    {
                        "name": seat.name,
                        "player": seat.player,
                        "statistics": _counts(match, seat.index),
                    }
                    for seat in match.seats
                ],
                "problems": [as_json(problem) for problem in problems],
            }
        )
    else:
        say(f"{_outcome(match)} after {counted(rounds, 'round')} ({match.tick} ticks).")
        labels = match.rules.statistics.values()
        rows = [
            [s.name, s.player, *map(str, _counts(match, s.index).values())] for s in match.seats
        ]
        print_table(zip(["", "Player", *labels], *rows, strict=True))
        say(f"State hash: {state_hash}")
    exit_on_errors(problems)


def _counts(match: "Match", seat: int) -> dict[str, int]:
    return {name: match.seats[seat].statistics.get(name, 0) for name in match.rules.statistics}


def _outcome(match: "Match") -> str:
    if match.result is None:
        return "Stopped by a fault" if match.held else "Undecided"
    names = [match.seats[seat].name for seat in match.result.winners]
    if not names:
        return "A draw" if len({seat.team for seat in match.seats}) > 1 else "Lost"
    return f"{' and '.join(names)} won"
