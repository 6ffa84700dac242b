"""Do online matches stay in step, what does predicting cost, and how much does a relay hold?

python benchmarks/online.py [matches] [frames] [rejoin] [relay] [--matches 200] [--rounds 1]

All of it runs on the loopback. `matches` and `frames` go by a simulated clock (see lagging.py).
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing

import psutil
from lagging import Table

from cannonade_core.api import HUMAN, TICKS_PER_SECOND, ModeDef, Setup
from cannonade_core.loading import Content, Loader
from cannonade_core.sessions.network.guest.room import GuestRoom
from cannonade_core.sessions.network.wire import relay
from cannonade_core.sessions.network.wire.invite import Address


def matches(content: Content, seeds: range, rounds: int) -> None:
    """Every mode in turn, with up to two remote bots behind delay, jitter and cuts."""
    modes = [m for m in content.catalog.of(ModeDef).values() if m.listed and len(m.seats) <= 4]
    equal = mendings = cuts = commands = 0
    for seed in seeds:
        mode, chance = modes[seed % len(modes)], random.Random(seed)
        remote = min(len(mode.seats), 1 + seed // len(modes) % 2)
        players = (HUMAN,) * remote + ("knight",) * (len(mode.seats) - remote)
        clocks = {"walls": 8, "guns": 4, "battle": 8, "ready": 0.5}
        options = mode.rules.options
        rules = {options[name]: seconds for name, seconds in clocks.items() if name in options}
        with closing(Table(content, Setup(mode.id, seed, players, rules=rules))) as table:
            table.frame_seconds = 1 / 20
            delays = [chance.uniform(0.05, 0.25) for _ in range(remote)]
            guests = [table.join(content, delay=d, jitter=0.05, bot="knight") for d in delays]
            table.start()
            host, began = table.host.session, table.now
            host.last_round = rounds
            while host.is_running and table.now - began < 60 * rounds:
                table.run(chance.uniform(4, 12))
                table.proxies[chance.choice(guests)].cut()
                cuts += 1
            host.paused = True
            table.run(4)
            hashes = {guest.session.confirmed.state_hash() for guest in guests}
            equal += hashes == {host.match.state_hash()} and not host.problems
            mendings += sum(guest.session.mendings for guest in guests)
            commands += sum(command.seat < remote for _, command in host.match.log)
    print(f"{len(seeds)} matches in {len(modes)} modes: {cuts} cuts, {commands:,} remote commands")
    print(f"  equal hashes at the end in {equal}; mended {mendings} times")


def frames(content: Content) -> None:
    """A guest at 150 ms, in four rounds against a knight: its frames, and its traffic."""
    for mode in ("duel", "classic"):
        with closing(Table(content, Setup(mode, 1, (HUMAN, "knight")))) as table:
            table.frame_seconds = 1 / 60
            guest = table.join(content, delay=0.15, jitter=0.02, bot="knight")
            table.start()
            going_back = list(_times_going_back(table, guest))
            seconds = table.host.session.match.tick / TICKS_PER_SECOND
            traffic = len(table.proxies[guest].passed) / seconds / 1000
            going_back.sort()
            usual, high = going_back[len(going_back) // 2], going_back[len(going_back) * 99 // 100]
            print(f"{mode}: went back {len(going_back)} times in {seconds:.0f} s")
            print(f"  each took {usual:.1f} ms; 99th {high:.1f}; worst {going_back[-1]:.1f}")
            print(f"  {traffic:.2f} kB a second both ways, encrypted, without TCP's headers")


def _times_going_back(table: Table, guest: GuestRoom) -> Iterator[float]:
    prediction, took = guest.session._prediction, []
    go_back = prediction._go_back

    def timed(*arguments: object) -> None:
        began = time.thread_time()
        go_back(*arguments)
        took.append(1000 * (time.thread_time() - began))

    prediction._go_back = timed
    gc.collect()
    gc.freeze()
    table.host.session.last_round = 4
    table.until(lambda: not table.host.session.is_running, 600)
    gc.unfreeze()
    yield from took


def rejoin(content: Content) -> None:
    """From a cut to the next command, in real time, at 150 ms."""
    with closing(Table(content, Setup("duel", 1, (HUMAN, "knight")))) as table:
        guest = table.join(content, delay=0.15)
        table.start()
        table.run(90)
        table.frame_seconds, took = 1 / 60, []
        for _ in range(5):
            table.proxies[guest].cut()
            before, began, simulated = guest.session.confirmed, time.monotonic(), table.now
            while guest.session.confirmed is before or guest.session.why_no_commands():
                time.sleep(max(0.0, table.now - simulated - (time.monotonic() - began)))
                table.frame()
            took.append(time.monotonic() - began)
            table.run(3)
    print(f"a rejoin takes {min(took):.2f} to {max(took):.2f} s")


async def relayed(rooms: int, seconds: float) -> None:
    """Three guests a room, each with ten packets of 100 bytes a second in both directions."""
    command = ["-m", "cannonade_core.cli", "relay", "--listen=127.0.0.1:0", "--format=json"]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as process:
        try:
            address = Address.parse(json.loads(process.stdout.readline())["address"])
            watched = psutil.Process(process.pid)
            opened = [await _room(address) for _ in range(rooms)]
            ways = [way for _, guests in opened for way in guests]
            began, used, memory, trips = time.monotonic(), sum(watched.cpu_times()[:2]), [], []
            talk = asyncio.gather(*(_talk(*way, began + seconds, trips) for way in ways))
            beats = [asyncio.create_task(_answer_beats(*control)) for control, _ in opened]
            for _ in range(4):
                await asyncio.sleep(seconds / 4)
                memory.append(f"{watched.memory_info().rss / 2**20:.1f}")
            await talk
            share = (sum(watched.cpu_times()[:2]) - used) / (time.monotonic() - began)
            for beat in beats:
                beat.cancel()
        finally:
            process.kill()
    trips.sort()
    print(f"a relay with {rooms} rooms and {len(ways)} guests uses {share:.0%} of a core")
    print(f"  {len(trips) / len(ways) / seconds:.1f} round trips a second for each guest")
    print(f"  median {1000 * trips[len(trips) // 2]:.1f} ms; memory {', '.join(memory)} MB")


End = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def _ask(address: Address, request: str) -> End:
    reader, writer = await asyncio.open_connection(address.host, address.port)
    writer.write(f"{relay.GREETING} {request}\n".encode())
    return reader, writer


async def _room(address: Address) -> tuple[End, list[tuple[End, End]]]:
    key, ways = secrets.token_hex(16), []
    control = await _ask(address, f"host {key}")
    await control[0].readline()
    for _ in range(3):
        guest, ticket = await _ask(address, f"join {relay.room_of(key)}"), b""
        while not ticket:
            ticket = (await control[0].readline()).strip()
            control[1].write(b"\n")
        host = await _ask(address, f"take {ticket.decode()}")
        await asyncio.gather(guest[0].readline(), host[0].readline())
        ways.append((guest, host))
    return control, ways


async def _answer_beats(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    while await reader.readline():
        writer.write(b"\n")


async def _talk(guest: End, host: End, until: float, trips: list[float]) -> None:
    await asyncio.sleep(random.random() / 10)
    while (began := time.monotonic()) < until:
        for sender, receiver in ((guest, host), (host, guest)):
            sender[1].write(bytes(100))
            await receiver[0].readexactly(100)
        trips.append(time.monotonic() - began)
        await asyncio.sleep(max(0.0, began + 0.1 - time.monotonic()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["matches", "frames", "rejoin", "relay"])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first match's seed")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=40, help="of the relay's load")
    options = parser.parse_args()
    content = Loader(search=False).reload()
    if "matches" in options.parts:
        matches(content, range(options.first, options.first + options.matches), options.rounds)
    if "frames" in options.parts:
        frames(content)
    if "rejoin" in options.parts:
        rejoin(content)
    if "relay" in options.parts:
        asyncio.run(relayed(options.matches, options.seconds))


if __name__ == "__main__":
    main()
