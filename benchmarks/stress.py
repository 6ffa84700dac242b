"""Matches of every kind, checked against what must hold. It prints whatever goes wrong.

python benchmarks/stress.py [bots] [recorded] [online] [--matches 1000] [--first 0] [--jobs 2]

`bots` plays every mode on boards and clocks of all sizes. The other two play the cookbook's ideas,
the contraptions and the campaigns, while good and broken saves of a mod are reloaded. `recorded`
then seeks, resumes and takes over. `online` cuts a guest off, and compares its recording.

A part's last line is a digest of every match's state hash. Those of `bots` and `recorded` are equal
on every Python and platform.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from lagging import Table

from cannonade_core.api import HUMAN, Match, ModeDef, Role, Setup, SetupError, Stream
from cannonade_core.cli.match_options import without_people
from cannonade_core.loading import Content, Loader
from cannonade_core.sessions.playthrough import Playthrough
from cannonade_core.sessions.progress import Progress
from cannonade_core.sessions.recorded import RecordedSession
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import unpack
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.resuming import resume
from cannonade_core.sessions.recordings.writing import pack
from cannonade_core.sim.replay import play_out, replay

ROOT = Path(__file__).parents[1]
BOTS = ("squire", "knight", "warlord")
ROUNDS = 8
REPLAY_EVERY = 11
SAVES = 8
SEEKS = 8

Outcome = tuple[Setup, str, list[str]]
"""A match's set-up, its last hash, and what went wrong."""


@cache
def plain() -> Content:
    return Loader(search=False).reload()


def setup_of(number: int) -> Setup:
    # Practice has no clock, so bots never leave its first phase.
    modes = [
        m for m in plain().catalog.of(ModeDef).values() if m.listed and m.id != "base:practice"
    ]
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


def play_bots(number: int) -> Outcome:
    setup = setup_of(number)
    try:
        match = Match(plain().catalog, setup)
    except SetupError:
        # A mode may refuse a board that is too small for it.
        setup = Setup(setup.mode, number, setup.players, rules=setup.rules)
        match = Match(plain().catalog, setup)
    play_out(match, ROUNDS)
    wrong = [f"{p.file}:{p.line}: {p.message}" for p in match.problems] + broken_rules(match)
    if match.result is None and match.phase.round <= ROUNDS:
        wrong.append(f"stuck in the phase {match.phase.name}")
    if number % REPLAY_EVERY == 0:
        again = replay(plain().catalog, setup, match.log, match.tick)
        wrong += ["its replay differs"] * (again.state_hash() != match.state_hash())
    return setup, match.state_hash(), wrong


class Modder:
    """Has the cookbook and the contraptions in a folder, and saves changes to them at random."""

    def __init__(self, folder: Path, number: int) -> None:
        self.chance = Stream(number, "saves")
        cookbook = (ROOT / "docs/modders/cookbook.md").read_text("utf-8")
        listings = re.findall(r"^```toml\n# mods/(\S+)\n(.*?)^```$", cookbook, re.M | re.S)
        self._sound = {folder / name: text for name, text in listings}
        for path in sorted((ROOT / "mods/contraptions").rglob("*.toml")):
            self._sound[folder / path.relative_to(ROOT / "mods")] = path.read_text("utf-8")
        for path, text in self._sound.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        self._loader = Loader([folder / "cookbook", folder / "contraptions"], search=False)
        self.content = self._loader.reload()

    def setup(self, number: int) -> Setup:
        """The mods' modes in turn with short clocks, and in every fourth match a level."""
        catalog = self.content.catalog
        if number % 4 == 3:
            campaigns = catalog.entries["campaigns"].values()
            levels = [(each, label) for each in campaigns for label in each.levels]
            campaign, label = levels[number // 4 % len(levels)]
            return without_people(catalog, Playthrough(campaign, Progress()).setup(label, number))
        modes = [m for m in catalog.of(ModeDef).values() if re.match("cook|contr", m.id)]
        mode = modes[(number - number // 4) % len(modes)]
        clocks = {"walls": 9, "guns": 5, "battle": 10, "ready": 0}
        rules = {key: clocks[name] for name, key in mode.rules.options.items() if name in clocks}
        return Setup(mode.id, number, ("knight",) * len(mode.seats), rules=rules)

    def save(self) -> Content:
        """Change, break, delete or restore a few files, and load them."""
        paths = [path for path in self._sound if path.parent.name not in ("models", "sounds")]
        for path in (self.chance.choice(paths) for _ in range(5)):
            text = self._sound[path]
            lines = text.splitlines(keepends=True)
            del lines[self.chance.integer(0, len(lines) - 1)]
            doubled = re.sub(r"(?<== )\d+\b", lambda number: str(int(number[0]) * 2), text)
            saved = self.chance.choice([text, doubled, doubled, "".join(lines), text + "[", None])
            if saved is None:
                path.unlink(missing_ok=True)
            else:
                path.write_text(saved, "utf-8")
        self.content = self._loader.reload()
        return self.content


def play_recorded(number: int) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        modder = Modder(Path(folder), number)
        setup, chance = modder.setup(number), modder.chance
        session = RecordedSession(Match(modder.content.catalog, setup), modder.content)
        # Each stretch has the content that it was played by, and the hashes by tick.
        stretches: list[tuple[Content, dict[int, str]]] = []
        while len(stretches) < SAVES and session.match.result is None:
            session.offer(modder.save() if stretches else modder.content)
            stretches.append((modder.content, hashes := {}))
            for _ in range(5):
                hashes[session.match.tick] = session.match.state_hash()
                for _ in range(chance.integer(1, 30)):
                    session.advance(0.2)
        session.close()
        recording, match = unpack(pack(session.recorder.recording())), session.match
        wrong = [f"{p.file}:{p.line}: {p.message}" for p in session.problems]
        wrong += [*broken_rules(match), *_replayed_wrongly(recording, match, stretches, chance)]
    return setup, match.state_hash(), wrong


def _replayed_wrongly(
    recording: Recording,
    match: Match,
    stretches: list[tuple[Content, dict[int, str]]],
    chance: Stream,
) -> Iterator[str]:
    playback = Playback(recording, plain())
    playback.advance(recording.end)
    if not playback.exact or playback.match.state_hash() != match.state_hash():
        yield f"its playback differs: {playback.problems}"
    for _ in range(SEEKS):
        content, hashes = chance.choice(stretches)
        tick, last = chance.choice(list(hashes)), max(hashes)
        playback.seek(tick)
        if tick < recording.end and playback.match.state_hash() != hashes[tick]:
            yield f"a seek to {tick} differs"
        resumed = resume(playback, content).match
        resumed.advance(last - tick)
        if last < recording.end and resumed.state_hash() != hashes[last]:
            yield f"resumed at {tick}, it differs by {last}"
    # One who has none of the mods takes a seat over.
    taken = resume(playback, plain(), {0: "warlord"})
    session = RecordedSession(taken.match, taken.content, taken.earlier)
    for _ in range(60):
        session.advance(0.25)
    again = Playback(unpack(pack(session.recorder.close(session.match))), plain())
    again.advance(again.recording.end)
    if not again.exact or again.match.state_hash() != session.match.state_hash():
        yield f"taken over at {playback.tick}, its playback differs: {again.problems}"


def play_online(number: int) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CANNONADE_HOME"] = folder
        modder = Modder(Path(folder), number)
        setup, chance = modder.setup(number), modder.chance
        setup = replace(setup, players=(HUMAN, *setup.players[1:]))
        with closing(Table(modder.content, setup)) as table:
            table.frame_seconds = 1 / 15
            guest = table.join(plain(), delay=chance.uniform(0.05, 0.25), jitter=0.05, bot="knight")
            table.start()
            host = table.host.session
            for _ in range(SAVES):
                table.run(chance.uniform(3, 12))
                host.offer(modder.save())
                table.run(chance.uniform(0, 0.6))
                if chance.random() < 0.5:
                    table.proxies[guest].cut()
            watcher = table.join(plain(), watch=True)
            table.run(3)
            host.paused = True
            table.run(4)
            guests = [each.session for each in (guest, watcher) if each.session]
            wrong = [p.message for each in (host, *guests) for p in each.problems]
            wrong += ["the watcher never had it"] * (host.is_running and not watcher.session)
            for each in guests:
                playback = Playback(unpack(pack(each.recorder.recording(each.confirmed))), plain())
                playback.advance(playback.recording.end)
                hashes = {m.state_hash() for m in (host.match, each.confirmed, playback.match)}
                if len(hashes) > 1 or not playback.exact:
                    wrong.append(f"a guest or its recording differs: {playback.problems}")
            return setup, host.match.state_hash(), wrong


PARTS = {"bots": play_bots, "recorded": play_recorded, "online": play_online}


def run(part: str, numbers: range, jobs: int) -> int:
    """Play a part's matches, and return the number of faults."""
    played, faults, digest = Counter[str](), 0, sha256()
    with ProcessPoolExecutor(jobs) as pool:
        for setup, state_hash, wrong in pool.map(PARTS[part], numbers, chunksize=4):
            played[setup.campaign or setup.mode] += 1
            faults += len(wrong)
            digest.update(state_hash.encode())
            for line in wrong:
                print(f"{setup}: {line}", flush=True)
    print(", ".join(f"{mode} {count}" for mode, count in played.items()))
    print(f"{part}: {faults} faults in {len(numbers)} matches")
    print(digest.hexdigest()[:16])
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["bots"])
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first match's number and seed")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.matches)
    return 1 if sum(run(part, numbers, options.jobs) for part in options.parts) else 0


if __name__ == "__main__":
    sys.exit(main())
