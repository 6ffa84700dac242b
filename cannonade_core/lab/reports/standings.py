"""The results of a tournament, for people and for scripts."""

from collections.abc import Sequence

from cannonade_core.lab.ratings import Rating
from cannonade_core.lab.reports.summary import Table, run_document, share_cells, share_document
from cannonade_core.lab.tournament import Tournament
from cannonade_core.sim.values.clock import TICKS_PER_SECOND

_OPEN = (
    "Some bots took no point from others, so the games give their order but not how far apart "
    "they are.\nTheir intervals are open."
)


def document(held: Tournament) -> dict[str, object]:
    """Return what `--format json` prints."""
    ratings = held.ratings()
    players = [
        {
            "strategy": bot,
            "games": held.games_of(player),
            "wins": held.wins(player),
            "rating": _rounded(ratings[player].value if ratings else None),
            "low": _rounded(ratings[player].low if ratings else None),
            "high": _rounded(ratings[player].high if ratings else None),
        }
        for player, bot in enumerate(held.bots)
    ]
    pairs = [
        {
            "players": pair,
            "wins": pairing.wins,
            "draws": pairing.draws,
            "unfinished": pairing.unfinished,
            "faulted": pairing.share.lost,
            **share_document(pairing.share, held.repeats),
            "median_rounds": pairing.typical_rounds,
        }
        for pair, pairing in held.pairings.items()
    ]
    return {
        "mode": held.mode.id,
        "set": held.changes.as_json(),
        "games": held.counted,
        "draws": sum(pairing.draws for pairing in held.pairings.values()),
        "unfinished": held.unfinished,
        "game_seconds": round(held.ticks / TICKS_PER_SECOND, 2),
        "seat_wins": held.seat_wins,
        "players": players,
        "pairs": pairs,
        "complete": held.complete,
        **run_document(held.content, held.changes.as_json(), held.faults, held.repeats),
    }


def ladder_table(held: Tournament, names: Sequence[str]) -> Table:
    """Return a row for each bot, strongest first, below a row of headings."""
    ratings = held.ratings()
    order = sorted(range(len(names)), key=lambda p: -ratings[p].value if ratings else p)
    return [["bot", "rating", "95% interval", "games", "wins"]] + [
        [
            names[player],
            *(_rating_cells(ratings[player]) if ratings else ("-", "-")),
            str(held.games_of(player)),
            str(held.wins(player)),
        ]
        for player in order
    ]


def ladder_note(held: Tournament) -> str | None:
    """Return why ratings are missing from the ladder, if any are."""
    ratings = held.ratings()
    if ratings is None:
        return f"No ratings: {held.doubt}."
    return _OPEN if any(rating.is_open for rating in ratings) else None


def pairs_table(held: Tournament, names: Sequence[str]) -> Table:
    """Return a row for each pair of bots, below a row of headings."""
    return [["pair", "wins", "draws", "unfinished", "share", "95% interval", "median rounds"]] + [
        [
            f"{names[first]} v {names[second]}",
            " : ".join(map(str, pairing.wins)),
            str(pairing.draws),
            str(pairing.unfinished),
            *share_cells(pairing.share, held.repeats),
            str(pairing.typical_rounds or "-"),
        ]
        for (first, second), pairing in held.pairings.items()
    ]


def _rating_cells(rating: Rating) -> tuple[str, str]:
    low, high = _rounded(rating.low), _rounded(rating.high)
    if not rating.is_open:
        return f"{rating.value:.0f}", f"{low} to {high}"
    if low is None and high is None:
        return "-", "open at both ends"
    return "-", f"{low} or more" if high is None else f"{high} or less"


def _rounded(number: float | None) -> int | None:
    return None if number is None else round(number)
