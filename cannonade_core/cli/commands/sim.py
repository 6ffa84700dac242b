"""`cannonade sim`: one match without a window."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli import match_options as shared
from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    exit_on_errors,
    report,
)
from cannonade_core.cli.output import WrongCall, counted, print_json, print_table, say

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.values.events import Event

_LATEST = 1_000_000


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("sim", context_settings=shared.RULE_OPTIONS)(sim)


def sim(
    context: typer.Context,
    mode: shared.ModeOption = None,
    map: shared.MapOption = None,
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
    until: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Stop after so much game time.")
    ] = None,
    events: Annotated[
        bool, typer.Option("--events", help="First print every event, as a line of JSON each.")
    ] = False,
    sets: shared.SetOption = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Play one match without a window, with a bot in each person's seat."""
    from cannonade_core.lab.reports.provenance import describe, provenance
    from cannonade_core.sim.replay import play_out
    from cannonade_core.sim.values.clock import ticks

    if until is not None and not 0 <= until <= _LATEST:
        raise WrongCall(f"--until takes seconds from 0 to {_LATEST:,}, not {until:g}")
    content = shared.load_whole(mods, trust)
    changes = shared.changes_from(content, sets)
    setup = shared.setup_from(
        changes.in_content(content),
        mode=mode,
        map=map,
        players=players,
        seed=seed or 0,
        size=size,
        width=width,
        rule_options={"walls": walls, "guns": guns, "battle": battle, "ready": ready},
        extra=context.args,
    )
    match = shared.start_match(changes.catalog, shared.without_people(changes.catalog, setup))
    shared.check_changes(changes, setup, match.setup)

    def print_events() -> None:
        for event in match.take_events() if events else ():
            say(_as_line(event, match.tick))

    print_events()
    last_tick = None if until is None else ticks(until)
    play_out(match, max_rounds, until_tick=last_tick, after_tick=print_events)
    print_events()
    rounds, state_hash = min(match.phase.round, max_rounds), match.state_hash()
    report(match.problems)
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
                "set": changes.as_json(),
                **provenance(content, match.problems, changes.as_json()),
            }
        )
    else:
        say(f"{_outcome(match)} after {counted(rounds, 'round')} ({match.tick} ticks).")
        shown = match.look("shown_statistics", lambda: _shown(match), match.rules.statistics)
        labels = shown.values()
        rows = [
            [s.name, s.player, *(str(s.statistics.get(n, 0)) for n in shown)] for s in match.seats
        ]
        print_table(zip(["", "Player", *labels], *rows, strict=True))
        say(describe(content, changes.as_json()))
        say(f"State hash: {state_hash}")
    exit_on_errors([*content.problems, *match.problems])


def _as_line(event: "Event", tick: int) -> str:
    """The two keys that every line has come first, and no field of the event replaces them."""
    common = {"tick": tick, "event": type(event).__name__}
    own = {field.name: getattr(event, field.name) for field in fields(event)}
    return json.dumps({**common, **own, **common}, default=_plain, skipkeys=True)


def _plain(value: object) -> object:
    """What JSON holds for a value that it has no type for."""
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _counts(match: "Match", seat: int) -> dict[str, int]:
    return {name: match.seats[seat].statistics.get(name, 0) for name in match.rules.statistics}


def _shown(match: "Match") -> Mapping[str, str]:
    return {name: match.rules.statistics[name] for name in match.rules.shown_statistics(match)}


def _outcome(match: "Match") -> str:
    if match.result is None:
        return "Stopped by a fault" if match.held else "Undecided"
    names = [match.seats[seat].name for seat in match.result.winners]
    if not names:
        return "A draw" if len({seat.team for seat in match.seats}) > 1 else "Lost"
    return f"{' and '.join(names)} won"
