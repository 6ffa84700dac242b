"""The program of a worker process: it loads the content once, then plays what it is sent.

Standard input brings pickles: the bundle with the patience, then lists of games. Standard output
takes a line of JSON for the loading and for each game. If the process crashes or hangs, Python's
own dump of the stack follows in place of the next line.
"""

import faulthandler
import gc
import os
import pickle
import sys
import threading
import time
from typing import BinaryIO

from cannonade_core.lab.workers.games import Game, Outcome
from cannonade_core.lab.workers.start_cache import StartCache
from cannonade_core.loading import Content, Override, Refused, unbundle
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import SetupError
from cannonade_core.sim.replay import play_out
from cannonade_core.sim.values.problem import Problem

_OBJECTS_PER_COLLECTION = 10_000


class MatchRunner:
    """Plays games, and ends the process if one stands still for `patience` seconds.

    A match stops a mod's endless loop by itself, unless the loop is in C or catches everything.
    faulthandler's timer needs nothing of the interpreter, so it ends those too.
    """

    def __init__(self, content: Content, patience: float, replies: BinaryIO) -> None:
        self._content, self._patience, self._replies = content, patience, replies
        self._overrides: tuple[Override, ...] = ()
        self._catalog = content.catalog
        self._starts = StartCache()
        self._game: Game | None = None
        self._match: Match | None = None
        threading.Thread(target=self._reset_the_timer, daemon=True).start()

    def play(self, game: Game) -> Outcome:
        """Play one game. Whatever keeps it from starting comes back as its problem."""
        began, self._game = time.process_time(), game
        try:
            if game.overrides != self._overrides:
                self._catalog = self._content.overridden(game.overrides)
                self._overrides = game.overrides
            self._match = self._starts.match(self._catalog, game)
            play_out(self._match, game.max_rounds)
            return Outcome.of(self._match, game.max_rounds, time.process_time() - began)
        except Refused as refusal:
            return Outcome(problems=refusal.problems)
        except SetupError as error:
            return Outcome(problems=(Problem("error", "bad-setup", str(error)),))
        finally:
            self._game = self._match = None

    def _reset_the_timer(self) -> None:
        seen = None
        while True:
            game, match = self._game, self._match
            now = (game, match and match.tick)
            if game is None or now != seen:
                faulthandler.dump_traceback_later(self._patience, file=self._replies, exit=True)
            seen = now
            time.sleep(self._patience / 20)


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    """Load the content, then answer lists of games until the requests end."""

    def reply(outcome: Outcome) -> None:
        replies.write(outcome.as_json() + b"\n")
        replies.flush()

    faulthandler.enable(replies, all_threads=False)
    bundle, patience = pickle.load(requests)
    try:
        content = unbundle(bundle)
    except Refused as refusal:
        reply(Outcome(problems=refusal.problems))
        return
    # Every match needs it, and it is too slow to count against the first one.
    import scipy.ndimage  # noqa: F401

    # All that is loaded stays for good, so collections need not walk through it.
    gc.freeze()
    # And most of a short match is freed as it ends, without one.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    runner = MatchRunner(content, patience, replies)
    reply(Outcome())
    while True:
        for game in pickle.load(requests):
            reply(runner.play(game))


def main() -> None:
    """Serve on the standard streams."""
    # What a mod prints or reads must not get among the messages.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    try:
        serve(requests, replies)
    except (EOFError, OSError, pickle.UnpicklingError):
        # Whoever started this process has gone.
        os._exit(0)


if __name__ == "__main__":
    main()
