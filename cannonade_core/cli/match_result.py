"""Printing how a match went, for the commands that play one without a window."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cannonade_core.cli.options import (
    Format,
    exit_on_errors,
    report,
)
from cannonade_core.cli.output import counted, print_json, print_table, say

if TYPE_CHECKING:
    from cannonade_core.loading import Content
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.values.problem import Problem


def present(
    match: "Match",
    content: "Content",
    values: Mapping[str, object],
    rounds: int,
    problems: Sequence["Problem"],
    format: Format,
    exact: bool | None = None,
) -> None:
    """Print the result. `values` are those of `--set`, and `exact` is None but for a replay."""
    from cannonade_core.lab.reports.provenance import describe, provenance

    state_hash = match.state_hash()
    report(problems)
    if format == Format.JSON:
        seats = [
            {
                "name": seat.name,
                "player": seat.player,
                "statistics": _statistics(match, seat.index),
                "counters": _counters(match, seat.index),
            }
            for seat in match.seats
        ]
        print_json(
            {
                "mode": match.mode.id,
                **_level(match),
                "seed": match.setup.seed,
                "finished": match.result is not None,
                "winners": list(match.result.winners) if match.result else [],
                "rounds": rounds,
                "ticks": match.tick,
                "state_hash": state_hash,
                **({} if exact is None else {"exact": exact}),
                "seats": seats,
                "set": values,
                **provenance(content, problems, values),
            }
        )
    else:
        say(f"{_outcome(match)} after {counted(rounds, 'round')} ({match.tick} ticks).")
        if match.result and match.result.reason:
            say(str(match.result.reason))
        _print_seats(match)
        say(describe(content, values))
        say(f"State hash: {state_hash}")
        if exact is not None:
            say("The playback was exact." if exact else "The playback was not exact.")
    exit_on_errors([*content.problems, *problems])


def values_set(content: "Content") -> dict[str, object]:
    """Return a recorded match's values of `--set`, by their full paths."""
    return {f"{kind}.{name}.{key}": value for kind, name, key, value in content.overrides}


def _level(match: "Match") -> dict[str, object]:
    from cannonade_core.sim.campaigns.goals import stars_earned
    from cannonade_core.sim.campaigns.levels import level_of

    level, setup = level_of(match.catalog, match.setup), match.setup
    if level is None:
        return {}
    stars = stars_earned(level, match)
    return {"campaign": setup.campaign, "level": setup.level, "stars": len(stars)}


def _print_seats(match: "Match") -> None:
    shown = match.look("shown_statistics", lambda: _shown(match), match.rules.statistics)
    labels = {**{name: each.name for name, each in match.mode.counters.items()}, **shown}
    columns = []
    for seat in match.seats:
        values = {**seat.statistics, **_counters(match, seat.index)}
        columns.append([seat.name, seat.player, *(str(values.get(name, 0)) for name in labels)])
    print_table(zip(["", "Player", *labels.values()], *columns, strict=True))


def _counters(match: "Match", seat: int) -> dict[str, int]:
    counters = match.mode.counters.items()
    return {name: match.counter(None if each.shared else seat, name) for name, each in counters}


def _statistics(match: "Match", seat: int) -> dict[str, int]:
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
