"""Is Duel a good match at every rung of the ladder? Prints each figure beside its target.

python benchmarks/duel.py [equals ladder tricks idle modes] [--games 200] [--seed N] [--bot ID]
"""

import argparse
import gc
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise
from statistics import median

from cannonade_core.api import (
    TICKS_PER_SECOND,
    Activity,
    BotDef,
    Catalog,
    Landed,
    Match,
    ModeDef,
    Role,
    Setup,
    ticks,
)
from cannonade_core.loading import Loader

MOST_ROUNDS = 30
OTHER_MODES = ("siege", "arsenal", "three_corners", "ai4", "teams")
TRICKS: dict[str, Mapping[str, object]] = {
    "shoots only castles": {"targets": "castles"},
    "shoots only guns": {"targets": "guns"},
    "never leaves home": {"claims": 0},
}

Play = Callable[[Iterable[Setup]], list["Record"]]


@dataclass
class Record:
    """One match. `winners` is None if it did not end."""

    winners: tuple[int, ...] | None = None
    rounds: int = 0
    minutes: float = 0
    knock_out: bool = False
    first_out: int | None = None
    """The round in which a seat was first out."""
    behind: int | None = None
    """The seat with the lower score when half of the match's time had passed."""
    shells: int = 0
    on_walls: int = 0
    gunless: list[bool] = field(default_factory=list)
    """For each battle, whether it ended with a side that had no gun."""


@cache
def catalog() -> Catalog:
    loaded = Loader(search=False).reload().catalog
    # Or each full collection would walk all that was imported.
    gc.freeze()
    return loaded


def ladder() -> list[str]:
    bots = [bot for bot in catalog().of(BotDef).values() if "ladder" in bot.tags]
    return [bot.id.removeprefix("base:") for bot in sorted(bots, key=lambda bot: bot.order)]


def play(setup: Setup) -> Record:
    match, record, scores = Match(catalog(), setup), Record(), []
    while match.result is None and match.phase.round <= MOST_ROUNDS and not match.problems:
        if match.phase.activity == Activity.BATTLE:
            fight(match, record)
        else:
            finish_phase(match)
        scores.append((match.tick, [seat.statistics.get("score", 0) for seat in match.seats]))
        if record.first_out is None and any(seat.out for seat in match.seats):
            record.first_out = match.phase.round
    if match.problems:
        raise RuntimeError(f"{setup}: {match.problems[0].message}")
    record.winners, record.rounds = match.result and match.result.winners, match.phase.round
    record.minutes = match.tick / TICKS_PER_SECOND / 60
    record.knock_out = bool(record.winners) and record.first_out is not None
    half_time = [points for tick, points in scores if 2 * tick <= match.tick][-1]
    if min(half_time) < max(half_time):
        record.behind = half_time.index(min(half_time))
    return record


def finish_phase(match: Match) -> None:
    phase = match.phase
    match.advance(ticks(3600), until=lambda: match.phase is not phase)


def fight(match: Match, record: Record) -> None:
    """Play a battle and its cease-fire. A shell counts if it strikes an enemy wall that stands."""
    walls = {wall.id: wall.owner for wall in match.entities.with_role(Role.SEALS)}
    round, counted = match.phase.round, match.setup.players in (("knight",) * 2, ("warlord",) * 2)
    while match.phase.round == round and match.result is None and not match.problems:
        finish_phase(match)
    # Reading the events takes time, so it is done only for the rows that report shells.
    for event in match.take_events() if counted else ():
        if isinstance(event, Landed):
            record.shells += 1
            record.on_walls += any(
                walls.get(hit, event.owner) != event.owner for hit in event.struck
            )
    seats = (seat.index for seat in match.seats if not seat.out)
    record.gunless.append(not all(match.entities.owned_by(seat, Role.FIRES) for seat in seats))


def share(label: str, hits: Iterable[object], low: float = 0, high: float = 1) -> bool:
    counted = list(map(bool, hits))
    return report(label, 100 * sum(counted) / max(1, len(counted)), 100 * low, 100 * high, "%")


def report(label: str, figure: float, low: float, high: float, unit: str = "") -> bool:
    met, free = low <= figure <= high, (low, high) == (0, 100)
    target = "" if free else f"{low:g} to {high:g}{unit}"
    print(f"  {label:44}{figure:6.1f}{unit:4}{target:14}{'' if met else 'MISSED'}", flush=True)
    return met


def duels(
    run: Play, seeds: range, bots: tuple[str, str], tactics: Mapping[str, object]
) -> list[bool]:
    """Whether the first bot, with these tactics, won. Each seed is played from both seats."""
    setups = (
        Setup(
            "duel", seeds[n // 2], bots[:: 1 - n % 2 * 2], tactics=(tactics, {})[:: 1 - n % 2 * 2]
        )
        for n in range(len(seeds))
    )
    return [record.winners == (n % 2,) for n, record in enumerate(run(setups))]


def equals(only: list[str], run: Play, seeds: range) -> Iterator[bool]:
    rungs = ladder()
    for bot in only or rungs:
        games = run(Setup("duel", seed, (bot, bot)) for seed in seeds)
        print(f"{bot} against {bot}")
        yield report("median rounds", median(game.rounds for game in games), 6, 10)
        yield report("median minutes", median(game.minutes for game in games), 5, 10)
        yield share("end", (game.winners is not None for game in games), 1)
        yield share("draws", (game.winners == () for game in games), 0, 0.05)
        yield share(
            "won by the first seat", (g.winners == (0,) for g in games if g.winners), 0.42, 0.58
        )
        middle = bot in rungs[1:-1]
        yield share("knock-outs", (game.knock_out for game in games), 0.5 * middle)
        comebacks = (
            game.behind in (game.winners or ()) for game in games if game.behind is not None
        )
        yield share(
            "won by the side behind at half time", comebacks, *((0.2, 0.4) if middle else ())
        )
        yield share("a seat is out in round 1", (game.first_out == 1 for game in games), 0, 0)
        yield share(
            "battles that leave a side no gun", (b for g in games for b in g.gunless), 0, 0.2
        )
        if shells := sum(game.shells for game in games):
            on_walls = sum(game.on_walls for game in games)
            yield report("shells on walls", 100 * on_walls / shells, 40, 85, "%")


def steps(run: Play, seeds: range) -> Iterator[bool]:
    print("each rung against the one below")
    for lower, higher in pairwise(ladder()):
        yield share(f"{higher} beats {lower}", duels(run, seeds, (higher, lower), {}), 0.6, 0.9)


def tricks(run: Play, seeds: range) -> Iterator[bool]:
    print("wins against the knight, by a knight that")
    for label, tactics in TRICKS.items():
        yield share(label, duels(run, seeds, ("knight", "knight"), tactics), 0, 0.5)


def idle(run: Play, seeds: range) -> Iterator[bool]:
    print("a seat that does nothing, against the warlord")
    games = run(Setup("duel", seed, ("dormant", "warlord")) for seed in seeds)
    yield share("out in round 1", (game.first_out == 1 for game in games), 0, 0)


def modes(run: Play, seeds: range) -> Iterator[bool]:
    for mode in OTHER_MODES:
        seats = len(catalog().get(ModeDef, mode).seats)
        games = run(Setup(mode, seed, ("squire",) * seats) for seed in seeds)
        rounds, minutes = median(g.rounds for g in games), median(g.minutes for g in games)
        print(f"{mode}, squires in all seats: a median of {rounds:g} rounds, {minutes:.1f} minutes")
        yield share("end", (game.winners is not None for game in games), 1)
        yield share("a seat is out in round 1", (game.first_out == 1 for game in games), 0, 0)


def main() -> int:
    only: list[str] = []
    parts = {
        "equals": partial(equals, only),
        "ladder": steps,
        "tricks": tricks,
        "idle": idle,
        "modes": modes,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), help="all, if none is named")
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--seed", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--bot", action="append", default=[], help="in equals, only this rung")
    options = parser.parse_args()
    only += options.bot
    if options.games < 2 or not set(options.parts) <= set(parts):
        parser.error(f"name some of {', '.join(parts)}, and at least 2 games")
    met, seeds = [], range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor(options.jobs) as pool:
        for name in options.parts or parts:
            met += parts[name](lambda setups: list(pool.map(play, setups)), seeds)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
