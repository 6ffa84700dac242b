"""Measures recordings: their size, a seek, what recording adds to a frame, and how these grow.

Times are processor time. A frame's and a seek's is the least of three runs of the same match,
which leaves out what other processes cost it.
"""

import argparse
import gc
import tempfile
from pathlib import Path
from time import process_time

from cannonade_core.api import TICKS_PER_SECOND, Match, Setup
from cannonade_core.cli.match_options import without_people
from cannonade_core.loading import Content, load
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import read
from cannonade_core.sessions.recordings.recorder import Recorder

RUNS = 3
MOST_KB, MOST_SEEK_MS, MOST_FRAME_MS = 500, 100, 4


def record(content: Content, setup: Setup, minutes: int, file: Path) -> tuple[list[float], int]:
    """Play at a frame a tick, and return what recording cost each frame, and the most entities."""
    match = Match(content.catalog, setup)
    recorder = Recorder(content, match)
    file.unlink(missing_ok=True)
    recorder.write_to(file)
    frames, entities = [], 0
    while match.result is None and match.tick < minutes * 60 * TICKS_PER_SECOND:
        match.advance(1)
        match.take_events()
        began = process_time()
        recorder.follow(match)
        recorder.work()
        frames.append(1000 * (process_time() - began))
        entities = max(entities, len(match.entities))
    recorder.close(match)
    return frames, entities


def worst_seek(playback: Playback, places: int = 12) -> float:
    """Seek to the last tick before some snapshots, which is the farthest from the one before."""
    ticks = [snapshot.tick - 1 for snapshot in playback.recording.snapshots[1:]]

    def once(tick: int) -> float:
        began = process_time()
        playback.seek(tick)
        return 1000 * (process_time() - began)

    chosen = ticks[:: -max(len(ticks) // places, 1)]
    return max(min(once(tick) for _ in range(RUNS)) for tick in chosen)


def measure(content: Content, setup: Setup, minutes: int, file: Path, runs: int) -> None:
    """Print one line of figures."""
    recorded = [record(content, setup, minutes, file) for _ in range(runs)]
    frames = [min(costs) for costs in zip(*(costs for costs, _ in recorded), strict=True)]
    began = process_time()
    recording = read(file)
    reading = process_time() - began
    playback = Playback(recording, content)
    seek, size = worst_seek(playback), file.stat().st_size / 1000
    frame = f"{max(frames):5.1f}" if runs == RUNS else "    -"
    print(
        f"{setup.mode:10}{recording.end / TICKS_PER_SECOND / 60:8.1f}{recorded[0][1]:9}{size:8.0f}"
        f"{seek:9.0f}{frame:>10}{sum(frames) / 1000:13.2f}{reading:10.2f}"
    )


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modes", nargs="*", default=["ai2", "ai4", "classic"])
    parser.add_argument("--no-long", action="store_true", help="leave out the 100-minute match")
    arguments = parser.parse_args()
    content = load(search=False)
    gc.freeze()  # As the window does.
    print(f"For ten minutes: {MOST_KB} kB, a seek {MOST_SEEK_MS} ms, a frame {MOST_FRAME_MS} ms")
    print("mode       minutes entities      kB  seek ms  frame ms  recording s reading s")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "match.cannonade")
        for mode in arguments.modes:
            setup = without_people(content.catalog, Setup(mode, 1))
            measure(content, setup, 10, file, RUNS)
        if not arguments.no_long:
            print("One match that nobody can win, at two lengths:")
            for minutes in (10, 100):
                measure(
                    content, without_people(content.catalog, Setup("practice", 1)), minutes, file, 1
                )


if __name__ == "__main__":
    main()
