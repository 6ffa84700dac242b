"""Do the bots rank as they should in Versus and Classic, and does one ever stall?

python benchmarks/bots.py [ai2 classic repairs arsenal] [--games 200] [--seed N] [--jobs 1]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from statistics import quantiles

from cannonade_core.api import (
    Activity,
    BotDef,
    BuildingDef,
    Catalog,
    Entity,
    Event,
    Match,
    Removed,
    Role,
    Setup,
    Spawned,
    ticks,
)
from cannonade_core.loading import Loader

MODES = ("ai2", "classic")
PAIRS = (("knight", "squire", 0.85), ("warlord", "knight", 0.75), ("knight", "knight", None))
MOST_ROUNDS = 30

Play = Callable[[Iterable[Setup]], list["Record"]]


@dataclass
class Record:
    """One match. `winners` is None if it did not end."""

    winners: tuple[int, ...] | None = None
    rounds: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    built: set[tuple[str, frozenset[str]]] = field(default_factory=set)


@cache
def catalog() -> Catalog:
    return Loader(search=False).reload().catalog


def enclosed(seat: int, match: Match) -> list[Entity]:
    """A seat's buildings, walls aside, that the flood does not reach."""
    from cannonade_bots import Survey

    survey = Survey.of(seat, match)
    owned = match.entities.owned_by(seat)
    return [e for e in owned if Role.SEALS not in e.roles and survey.encloses(e)]


def easy_repair(seat: int, match: Match, kept: list[Entity]) -> list[Entity]:
    """What is to be resealed, if anything is open and its gaps are at most half of the actions."""
    from cannonade_bots import Survey, cheapest_ring

    standing = [entity for entity in kept if entity.alive and entity.owner == seat]
    gaps = cheapest_ring(Survey.of(seat, match), [tile for e in standing for tile in e.tiles])
    pace = match.catalog.get(BotDef, match.seats[seat].player).strategy.build_interval
    actions = (match.phase.ends - match.tick) // ticks(pace)
    return standing if gaps and len(gaps) <= actions / 2 else []


def run_activity(match: Match) -> None:
    activity = match.phase.activity
    match.advance(ticks(3600), until=lambda: match.phase.activity != activity)


def play(setup: Setup) -> Record:
    match, record = Match(catalog(), setup), Record()
    counts, seats = record.counts, range(len(match.seats))
    kept: list[list[Entity]] = [[] for _ in seats]
    while match.result is None and match.phase.round <= MOST_ROUNDS and not match.problems:
        activity = match.phase.activity
        if activity == Activity.BATTLE:
            kept = [enclosed(seat, match) for seat in seats]
        building = activity == Activity.BUILD
        repairs = [easy_repair(seat, match, kept[seat]) if building else [] for seat in seats]
        run_activity(match)
        for seat, standing in enumerate(repairs):
            if standing:
                counts["repairs"] += 1
                counts["resealed"] += set(standing) <= set(enclosed(seat, match))
        events = match.take_events()
        if activity == Activity.ARM:
            count_guns(match, events, record)
    if match.problems:
        raise RuntimeError(f"{setup}: {match.problems[0].message}")
    record.winners, record.rounds = match.result and match.result.winners, match.phase.round
    return record


def count_guns(match: Match, events: list[Event], record: Record) -> None:
    """Of what was just placed, count what the check burned or left outside."""
    fused = {e.entity for e in events if isinstance(e, Removed) and e.cause == "fused"}
    safe = {entity.id for seat in match.seats for entity in enclosed(seat.index, match)}
    for event in events:
        if isinstance(event, Spawned) and event.owner is not None and event.entity not in fused:
            record.counts["guns"] += 1
            record.counts["guns lost"] += event.entity not in safe
            building = match.catalog.get(BuildingDef, event.definition)
            record.built.add((building.id, building.roles))


def fixtures(mode: str, pair: tuple[str, str], games: int, seed: int) -> list[Setup]:
    """As in a tournament: each seed twice with the seats swapped, unless the bots are alike."""
    if pair[0] == pair[1]:
        return [Setup(mode, seed + n, pair) for n in range(games)]
    return [Setup(mode, seed + n // 2, pair[::-1] if n % 2 else pair) for n in range(games)]


def report(label: str, figure: str, target: str, met: bool) -> bool:
    print(f"  {label:44}{figure:>16}   {target:14}{'' if met else 'MISSED'}", flush=True)
    return met


def ladder(mode: str, run: Play, games: int, seed: int) -> Iterable[bool]:
    for first, second, share in PAIRS:
        records = run(fixtures(mode, (first, second), games, seed))
        low, median, high = quantiles([r.rounds for r in records], n=4, method="inclusive")
        print(f"{mode}, {first} v {second}: {median:g} rounds (quartiles {low:g}, {high:g})")
        if share is None:
            yield from fairness(records)
        else:
            won = sum(r.winners == (n % 2,) for n, r in enumerate(records)) / games
            yield report(f"{first} wins", f"{won:.1%}", f"{share:.0%} or more", won >= share)
        ended = sum(r.winners is not None for r in records) / games
        yield report("end within 30 rounds", f"{ended:.1%}", "95% or more", ended >= 0.95)
        yield from stalls(records)


def fairness(records: list[Record]) -> Iterable[bool]:
    results = Counter(record.winners for record in records)
    draws, wins = results[()] / len(records), (results[(0,)], results[(1,)])
    yield report("draws", f"{draws:.1%}", "20% or less", draws <= 0.2)
    fair = max(wins) <= 0.58 * sum(wins)
    yield report("wins by seat", f"{wins[0]} : {wins[1]}", "58% or less", fair)


def stalls(records: list[Record]) -> Iterable[bool]:
    counts = sum((record.counts for record in records), Counter[str]())
    done, due = counts["resealed"], counts["repairs"]
    yield report("easy repairs made", f"{done} of {due}", "95% or more", done >= 0.95 * due)
    lost, placed = counts["guns lost"], counts["guns"]
    yield report("new guns outside at the check", f"{lost} of {placed}", "none", not lost)


def repairs(run: Play, games: int, seed: int) -> Iterable[bool]:
    """Left to themselves bots seldom shoot at walls in Versus, so here they are told to."""
    tactics = ({"targets": "walls"},) * 2
    for bot in ("squire", "knight", "warlord"):
        print(f"ai2, two of {bot} that aim at walls")
        seeds = range(seed, seed + max(2, games // 40))
        yield from stalls(run(Setup("ai2", n, (bot, bot), tactics=tactics) for n in seeds))


def arsenal(run: Play, games: int, seed: int) -> Iterable[bool]:
    games = max(2, games // 10)
    records = run(fixtures("arsenal", ("knight", "knight"), games, seed))
    built = Counter(building for record in records for building in record.built)
    print(f"arsenal, knight v knight: in how many of {games} matches each was built")
    print("  " + ", ".join(f"{name} {count}" for (name, _), count in sorted(built.items())))
    for role, least in ((Role.FIRES, 4), (Role.DEFENDS, 2), (Role.SUPPLIES, 1)):
        kinds = sum(role in roles for _, roles in built)
        yield report(f"kinds of what {role}", str(kinds), f"{least} or more", kinds >= least)
    ended = sum(record.winners is not None for record in records) / games
    yield report("end within 30 rounds", f"{ended:.1%}", "95% or more", ended >= 0.95)
    yield from stalls(records)


def main() -> int:
    parts = {mode: partial(ladder, mode) for mode in MODES}
    parts |= {"repairs": repairs, "arsenal": arsenal}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), help="all, if none is named")
    parser.add_argument("--games", type=int, default=200, help="for each pairing of the ladder")
    parser.add_argument("--seed", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if options.games < 2 or not set(options.parts) <= set(parts):
        parser.error(f"name some of {', '.join(parts)}, and at least 2 games")
    met = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for name in options.parts or parts:
            met += parts[name](lambda s: list(pool.map(play, s)), options.games, options.seed)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
