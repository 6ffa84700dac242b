"""Sharing out games among workers, here or on a cluster, and taking the outcomes in order."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.workers.games import Game, Outcome
from cannonade_core.lab.workers.process_pool import PATIENCE, ProcessPool
from cannonade_core.loading import Content

T = TypeVar("T")

# Long enough to hide the cost of sending a batch; short enough for a smooth progress bar.
_BATCH_SECONDS = 0.15
_LARGEST_BATCH = 50
_BATCHES_AHEAD = 6


@dataclass(frozen=True)
class Workers:
    """The processes that play a run's games.

    `submit` has a batch of games played, and `count` batches are played at once. `check` raises
    `Refused` if there is no point in waiting for them any longer.
    """

    submit: Callable[[Sequence[Game]], futures.Future[list[Outcome]]]
    count: int
    check: Callable[[], None] = lambda: None

    def is_done(self, future: futures.Future[list[Outcome]], wait: float) -> bool:
        """Wait up to so many seconds for a batch. Raises `Refused` if the workers are gone."""
        futures.wait([future], wait)
        if not future.done():
            self.check()
        return future.done()

    def play(
        self, asked: Iterable[T], game_of: Callable[[T], Game], wait: float = 0.2
    ) -> Iterator[tuple[T, Outcome] | None]:
        """Yield each of `asked` with its outcome, in order, or None after `wait` idle seconds.

        It reads only a little ahead, so `asked` may be as long as it likes. Raises `Refused` if a
        worker cannot load the content.
        """
        waiting, size = iter(asked), 1
        sent: deque[tuple[list[T], futures.Future[list[Outcome]]]] = deque()
        while True:
            while len(sent) < self.count * _BATCHES_AHEAD and (more := [*islice(waiting, size)]):
                sent.append((more, self.submit([game_of(each) for each in more])))
            if not sent:
                return
            if not self.is_done(sent[0][1], wait):
                yield None
                continue
            batch, future = sent.popleft()
            outcomes = future.result()
            each = sum(outcome.cpu_seconds for outcome in outcomes) / len(batch)
            size = max(1, min(int(_BATCH_SECONDS / max(each, 1e-4)), 2 * size, _LARGEST_BATCH))
            yield from zip(batch, outcomes, strict=True)


def cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def open_pool(
    content: Content,
    jobs: int | None = None,
    cluster: str | None = None,
    patience: float = PATIENCE,
) -> Iterator[Workers]:
    """Start workers on a cluster, or else `jobs` of them here: by default one for each core."""
    if cluster is not None:
        try:
            from cannonade_core.lab.workers.cluster import connect
        except ModuleNotFoundError:
            raise BadCall('--cluster needs dask: run `pip install "dask[distributed]"`') from None
        with connect(cluster, content, patience) as (submit, count, check):
            yield Workers(submit, count, check)
        return
    count, pool = jobs or cores(), ProcessPool(content.bundle(), patience)
    # The threads only wait, each for its own process.
    with futures.ThreadPoolExecutor(count, "lab") as threads:
        try:
            yield Workers(lambda games: threads.submit(pool.play, games), count)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            pool.close()
