"""Worker processes on this machine, each of which can crash, hang or be killed by itself."""

import contextlib
import os
import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import IO, cast

from cannonade_core.home import reason_of
from cannonade_core.lab.workers.games import Game, Outcome
from cannonade_core.loading import Bundle, Refused
from cannonade_core.sim.values.problem import Problem

PATIENCE = 30.0
"""The seconds for which a game may stand still before its process is ended."""

_FRAME = re.compile(r'File "(.+)", line (\d+) in ')


class ProcessPool:
    """Plays games in worker processes: one for each thread that calls `play` at the same time.

    They are fresh interpreters, not `multiprocessing`'s, which would run the caller's main script
    again and which a cluster's daemonic workers may not start.
    """

    def __init__(self, bundle: Bundle, patience: float = PATIENCE) -> None:
        self._content = pickle.dumps((bundle, patience))
        self._lock = threading.Lock()
        self._started: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._closed = False

    def play(self, games: Sequence[Game]) -> list[Outcome]:
        """Return an outcome for each game. Raises `Refused` if a worker cannot load the content."""
        outcomes: list[Outcome] = []
        while True:
            worker = self._take(new=any(game.new_process for game in games[:1]))
            outcomes += worker.play(games[len(outcomes) :])
            with self._lock:
                if worker.alive:
                    self._idle.append(worker)
                else:
                    self._started.discard(worker)
            if len(outcomes) == len(games):
                return outcomes

    def close(self) -> None:
        """End every process at once. A `play` that is under way raises `Refused`."""
        with self._lock:
            self._closed = True
            for worker in self._started:
                worker.kill()
            for worker in self._idle:
                worker.close()
            self._idle.clear()

    def _take(self, *, new: bool) -> "_Worker":
        with self._lock:
            if self._closed:
                raise Refused(Problem("error", "stopped", "the run was stopped"))
            if self._idle and not new:
                return self._idle.pop()
            worker = _Worker()
            self._started.add(worker)
        problems = worker.load(self._content).problems
        if problems:
            worker.close()
            raise Refused(*problems)
        return worker


class _Worker:
    """One worker process, and the pipes to it."""

    def __init__(self) -> None:
        self.alive = True
        paths = os.pathsep.join(filter(None, sys.path))
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "cannonade_core.lab.workers.worker_main"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Each worker has one core, so numpy need not start a thread for every other.
                env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
                # Out of reach of the terminal's Ctrl+C, which is for the caller to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            message = f"a worker process could not be started: {reason_of(error)}"
            raise Refused(Problem("error", "worker-crash", message, "try fewer --jobs")) from None
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def load(self, content: bytes) -> Outcome:
        self._send(content)
        return self._receive(1, "loading the mods")[0]

    def play(self, games: Sequence[Game]) -> list[Outcome]:
        """The outcomes up to and including the game in which it dies, if it does."""
        self._send(pickle.dumps(games))
        return self._receive(len(games), "a match")

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.alive = False
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()

    def _send(self, request: bytes) -> None:
        # If it has died, the reply will say so.
        with contextlib.suppress(OSError):
            self._requests.write(request)
            self._requests.flush()

    def _receive(self, count: int, doing: str) -> list[Outcome]:
        # Parsing them in one go is quicker than parsing each as it wakes this thread.
        lines: list[bytes] = []
        while len(lines) < count:
            line = self._replies.readline()
            if not (line.startswith(b"{") and line.endswith(b"\n")):
                return [*map(Outcome.from_json, lines), self._read_failure(line, doing)]
            lines.append(line)
        return [*map(Outcome.from_json, lines)]

    def _read_failure(self, line: bytes, doing: str) -> Outcome:
        dump = (line + self._replies.read()).decode(errors="replace")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self.close()
        return Outcome(problems=(_failure(doing, dump, self._process.returncode),))


def _failure(doing: str, dump: str, status: int) -> Problem:
    """faulthandler lists the main thread last, and each thread's innermost call first."""
    frame = _FRAME.search(dump.rpartition("most recent call first")[2])
    file, line = (frame[1], int(frame[2])) if frame else (None, None)
    if dump.startswith("Timeout"):
        code, message = "worker-hung", f"{doing} stood still, and its process was ended"
    else:
        code, message = "worker-crash", f"{doing} crashed its process (exit status {status})"
    return Problem("error", code, message, file=file, line=line)
