"""Is Classic fair, and does it grow harder? Plays equal bots, and fails if it is not.

python benchmarks/classic.py [--games 200] [--seed 1000] [--bot knight] [--mods DIR]
"""

import argparse
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cannonade_core.api import Catalog, Match, Role, Setup, ticks
from cannonade_core.loading import as_text, load

LONGEST_PHASE = ticks(3600)


@dataclass(frozen=True)
class Round:
    """One round of one player."""

    number: int
    cannons: int
    counts: Counter[str]

    @property
    def lost_at_settlement(self) -> bool:
        return bool(self.counts["castles_lost"] or self.counts["guns_cut_off"])


def play(catalog: Catalog, setup: Setup) -> tuple[Match, list[Round]]:
    match, rounds = Match(catalog, setup), []
    while run_to(match, "battle"):
        number = match.phase.round
        before = [Counter(seat.statistics) for seat in match.seats]
        cannons = [len(match.entities.owned_by(seat.index, Role.FIRES)) for seat in match.seats]
        run_to(match, "tally")
        for seat in match.seats:
            counts = Counter(seat.statistics) - before[seat.index]
            rounds.append(Round(number, cannons[seat.index], counts))
    return match, rounds


def run_to(match: Match, phase: str) -> bool:
    match.advance(LONGEST_PHASE, until=lambda: match.phase.name == phase)
    return match.result is None and match.phase.name == phase


def print_rounds(rounds: list[Round]) -> None:
    print("round  players  cannons  shots a cannon  walls lost  pieces  lost a castle or a gun")
    for number in sorted({round.number for round in rounds}):
        these = [round for round in rounds if round.number == number]
        total = sum((round.counts for round in these), Counter[str]())
        cannons, players = sum(round.cannons for round in these), len(these)
        print(
            f"{number:5}{players:9}{cannons / players:9.1f}{total['shots'] / max(1, cannons):16.1f}"
            f"{total['walls_lost'] / players:12.1f}{total['pieces'] / players:8.1f}"
            f"{losses(these, number, number):24.1%}"
        )


def losses(rounds: list[Round], first: int, last: int) -> float:
    """The share of players' settlements in some rounds that cost a castle or a gun."""
    lost = [round.lost_at_settlement for round in rounds if first <= round.number <= last]
    return sum(lost) / max(1, len(lost))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000, help="The first seed.")
    parser.add_argument("--bot", default="knight")
    parser.add_argument("--mods", type=Path, action="append", default=[], help="A rebalance.")
    options = parser.parse_args()
    content = load(mods=tuple(options.mods))
    if not content.ok:
        sys.exit("\n".join(map(as_text, content.problems)))

    began, seconds, rounds = time.process_time(), 0.0, list[Round]()
    outcomes = Counter[object]()
    for seed in range(options.seed, options.seed + options.games):
        match, played = play(content.catalog, Setup("classic", seed, (options.bot,) * 2))
        rounds += played
        seconds += match.tick / ticks(1)
        if match.result is not None and not match.problems:
            outcomes.update(["ended", match.result.winners])
            outcomes["eliminations"] += any(seat.out for seat in match.seats)

    print(f"{options.games} matches of {options.bot} against itself, from seed {options.seed}\n")
    print_rounds(rounds)
    wins = outcomes[(0,)], outcomes[(1,)]
    ended, draws = outcomes["ended"] / options.games, outcomes[()] / options.games
    lead, early, late = max(wins) / max(1, sum(wins)), losses(rounds, 1, 3), losses(rounds, 6, 8)
    figures = [
        ("matches that end", ended, "all", ended == 1),
        ("draws", draws, "at most 10%", draws <= 0.1),
        (f"wins of the better seat ({wins[0]} to {wins[1]})", lead, "at most 60%", lead <= 0.6),
        ("settlements with a loss, rounds 1 to 3", early, "under 15%", early < 0.15),
        ("settlements with a loss, rounds 6 to 8", late, "30% or more", late >= 0.3),
    ]
    print()
    for name, share, target, met in figures:
        print(f"{name:42}{share:7.1%}   target: {target}{'' if met else '   MISSED'}")
    print(f"{'matches ended by elimination':42}{outcomes['eliminations'] / options.games:7.1%}")
    print(f"{'game seconds a CPU second':42}{seconds / (time.process_time() - began):7.0f}")
    return 0 if all(met for *_, met in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
