"""Points: what a check pays, who is behind, and who wins on points."""

from collections.abc import Callable, Iterable

import numpy as np

from cannonade_conquest.parameters import ConquestParameters
from cannonade_core.api import Match, Notice, Role, Text

SCORE = "score"


def score(seat: int, match: Match) -> int:
    """The points of a seat."""
    return match.seats[seat].statistics.get(SCORE, 0)


def is_last_round(rules: ConquestParameters, match: Match) -> bool:
    """Whether the match ends at this round's check."""
    last = rules.scoring.last_round
    return last is not None and match.phase.round >= last


def pay(rules: ConquestParameters, match: Match) -> None:
    """Pay each seat for its ground and its castles, and note who is now behind."""
    scoring, state, round = rules.scoring, rules.state(match), match.phase.round
    if not scoring.counts:
        state.seats_behind = []
        return
    for seat in (seat.index for seat in match.seats):
        castles = match.entities.owned_by(seat, Role.CASTLE)
        if castles and round not in state.rescue_rounds.get(seat, ()):
            earned = (
                _tiles(seat, match) * scoring.tile_points + len(castles) * scoring.castle_points
            )
            points = int(earned * (1 + scoring.growth * (round - 1)) + 0.5)
            match.count(seat, SCORE, points)
            where = castles[0].position(match.tick, castles[0].size)
            match.emit(Notice(Text("+{n:,}", n=points), where, tone="good"))
    totals = _totals(score, {seat.team for seat in match.seats if not seat.out}, match)
    enough = max(totals.values(), default=0) * rules.comeback.behind
    state.seats_behind = [s.index for s in match.seats if not s.out and totals[s.team] < enough]


def finish(teams: Iterable[int], match: Match) -> None:
    """End the match for the best of some teams: by score, then castles, then ground."""
    deciders = (
        (score, Text("Won on points, {best:,} to {second:,}")),
        (_castles, Text("Level on points, and won on castles, {best:,} to {second:,}")),
        (_tiles, Text("Level on points and castles, and won on ground, {best:,} to {second:,}")),
    )
    for measure, reason in deciders:
        totals = _totals(measure, teams, match)
        best, second, *_ = *sorted(totals.values(), reverse=True), 0
        teams = [team for team, total in totals.items() if total == best]
        if len(teams) == 1:
            winners = [seat.index for seat in match.seats if seat.team in teams]
            return match.finish(winners, reason.with_arguments(best=best, second=second))
    return match.finish((), Text("Level on points, castles and ground"))


def _totals(
    measure: Callable[[int, Match], int], teams: Iterable[int], match: Match
) -> dict[int, int]:
    return {
        team: sum(measure(seat.index, match) for seat in match.seats if seat.team == team)
        for team in sorted(teams)
    }


def _castles(seat: int, match: Match) -> int:
    return len(match.entities.owned_by(seat, Role.CASTLE))


def _tiles(seat: int, match: Match) -> int:
    return int(np.count_nonzero(match.ground() == seat))
