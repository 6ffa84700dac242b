"""Bot matches in every mode, on boards and clocks of all sizes. It prints whatever goes wrong.

python benchmarks/stress.py [--matches 1000] [--jobs 2]

The last line is a digest of every match's state hash. It is equal on every Python and platform.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from hashlib import sha256

from cannonade_core.api import Catalog, Match, ModeDef, Role, Setup, SetupError, Stream
from cannonade_core.loading import Loader
from cannonade_core.sim.replay import play_out, replay

BOTS = ("squire", "knight", "warlord")
ROUNDS = 8
REPLAY_EVERY = 11


@cache
def catalog() -> Catalog:
    return Loader(search=False).reload().catalog


def setup_of(number: int) -> Setup:
    # Practice has no clock, so bots never leave its first phase.
    modes = [m for m in catalog().of(ModeDef).values() if m.listed and m.id != "base:practice"]
    mode, chance = modes[number % len(modes)], Stream(number, "stress")
    seconds = {"walls": chance.uniform(8, 25), "battle": chance.uniform(3, 20)}
    rules = {mode.rules.options[name]: value for name, value in seconds.items()}
    rules[mode.rules.options["ready"]] = chance.choice([0, 2])
    players = tuple(chance.choice(BOTS) for _ in mode.seats)
    width, depth = (chance.integer(16, side + 8) for side in (mode.width, mode.depth))
    return Setup(mode.id, number, players, width, depth, rules)


def broken_rules(match: Match) -> list[str]:
    buildings = [entity for entity in match.entities if not entity.is_unit]
    rules = {
        "each building is on its tiles": all(
            match.entities.at(tile) is entity for entity in buildings for tile in entity.tiles
        ),
        "no other tile is filled": (match.board.occupant > 0).sum()
        == sum(entity.size**2 for entity in buildings),
        "buildings stand on land": not match.board.terrain[match.board.occupant > 0].any(),
        "health is in range": all(0 < e.health <= e.definition.health for e in match.entities),
        "whoever is in has a castle": all(
            seat.out or match.entities.owned_by(seat.index, Role.CASTLE) for seat in match.seats
        ),
    }
    return [f"not true: {rule}" for rule, holds in rules.items() if not holds]


def play(number: int) -> tuple[str, str, list[str]]:
    setup = setup_of(number)
    try:
        match = Match(catalog(), setup)
    except SetupError:
        # A mode may refuse a board that is too small for it.
        setup = Setup(setup.mode, number, setup.players, rules=setup.rules)
        match = Match(catalog(), setup)
    play_out(match, ROUNDS)
    wrong = [f"{p.file}:{p.line}: {p.message}" for p in match.problems] + broken_rules(match)
    if match.result is None and match.phase.round <= ROUNDS:
        wrong.append(f"stuck in the phase {match.phase.name}")
    if number % REPLAY_EVERY == 0:
        again = replay(catalog(), setup, match.log, match.tick)
        wrong += ["its replay differs"] * (again.state_hash() != match.state_hash())
    return setup.mode, match.state_hash(), [f"{setup}: {what}" for what in wrong]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    played, faults, digest = Counter[str](), 0, sha256()
    with ProcessPoolExecutor(options.jobs) as pool:
        for mode, state_hash, wrong in pool.map(play, range(options.matches), chunksize=4):
            played[mode] += 1
            faults += len(wrong)
            digest.update(state_hash.encode())
            for line in wrong:
                print(line, flush=True)
    print(", ".join(f"{mode} {count}" for mode, count in played.items()))
    print(f"{faults} faults in {options.matches} matches")
    print(digest.hexdigest()[:16])
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
