"""Workers on a dask.distributed cluster. Each dask worker keeps a `ProcessPool`."""
# dask's client has no annotations.
# mypy: allow-untyped-calls

import contextlib
import logging
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import replace

import distributed
from distributed.comm.core import CommClosedError

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.workers.games import Game, Outcome
from cannonade_core.lab.workers.process_pool import ProcessPool
from cannonade_core.loading import Bundle, Content, Refused
from cannonade_core.sim.values.problem import Problem

Submit = Callable[[Sequence[Game]], Future[list[Outcome]]]

_CONNECT_SECONDS = 10
# Long enough for dask to restart a worker that has died.
_SECONDS_WITHOUT_WORKERS = 10
_SECONDS_BETWEEN_CHECKS = 1


class _PoolPlugin(distributed.WorkerPlugin):
    """Holds one run's pool on a worker. The scheduler gives it to those that join late too."""

    def __init__(self, bundle: Bundle, patience: float) -> None:
        self.name = f"cannonade-{uuid.uuid4().hex}"
        self._bundle, self._patience = bundle, patience

    def setup(self, worker: distributed.Worker) -> None:
        self.pool = ProcessPool(self._bundle, self._patience)

    def teardown(self, worker: distributed.Worker) -> None:
        self.pool.close()


class _Monitor:
    """Notices the loss of the scheduler or of all workers, for which dask would wait for ever."""

    def __init__(self, client: distributed.Client) -> None:
        self._client = client
        self._asked = time.monotonic()
        self._empty_since: float | None = None

    def check(self) -> None:
        """Raise `ConnectionError` if no game can be played any more."""
        now = time.monotonic()
        if now - self._asked < _SECONDS_BETWEEN_CHECKS:
            return
        self._asked = now
        if self._client.status != "running":
            raise ConnectionError
        if self._client.nthreads():
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = now
        elif now - self._empty_since > _SECONDS_WITHOUT_WORKERS:
            raise _NoWorkers


class _NoWorkers(Exception):
    """The scheduler is there, but all its workers have gone."""


@contextlib.contextmanager
def connect(
    address: str, content: Content, patience: float
) -> Iterator[tuple[Submit, int, Callable[[], None]]]:
    """Connect to a cluster, and yield the `submit`, `count` and `check` of its `Workers`.

    The mods' data is sent, but never their code. Raises `Refused` if a worker's code differs, or
    the cluster is lost.
    """
    plugin = _PoolPlugin(content.bundle(code=False), patience)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadCall(f"the cluster at {address} cannot be reached: {error}") from None
    with _without_dasks_log(), client:
        threads = client.nthreads()
        if not threads:
            raise BadCall(f"the cluster at {address} has no workers")

        def submit(games: Sequence[Game]) -> Future[list[Outcome]]:
            if client.status != "running":
                raise ConnectionError
            future: Future[list[Outcome]] = executor.submit(_play, plugin.name, games)
            return future

        try:
            _check_workers(client, plugin, list(threads))
            executor = client.get_executor(pure=False)
            yield submit, sum(threads.values()), _Monitor(client).check
        except (_NoWorkers, distributed.KilledWorker):
            raise _lost(address, "its workers have stopped") from None
        except (CancelledError, ConnectionError, CommClosedError):
            raise _lost(address, "its scheduler does not answer") from None
        finally:
            if client.status == "running":
                with contextlib.suppress(Exception):
                    client.unregister_worker_plugin(plugin.name)


def _lost(address: str, cause: str) -> Refused:
    return Refused(Problem("error", "cluster", f"the cluster at {address} was lost: {cause}"))


@contextlib.contextmanager
def _without_dasks_log() -> Iterator[None]:
    """When a connection breaks, dask logs a traceback for each task that was under way."""
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _check_workers(client: distributed.Client, plugin: _PoolPlugin, workers: list[str]) -> None:
    """Have every worker load the content now, so that all that cannot are named at once."""
    try:
        client.register_plugin(plugin)
    except ImportError as error:
        message = f"the cluster cannot run this game: {error}"
        hint = "install the same version of Cannonade on the scheduler and on every worker"
        raise Refused(Problem("error", "cluster", message, hint)) from None
    trials = [client.submit(_play, plugin.name, [], workers=[w], pure=False) for w in workers]
    problems: list[Problem] = []
    for trial in trials:
        try:
            trial.result()
        except Refused as refusal:
            problems += refusal.problems
    if problems:
        raise Refused(*problems)


def _play(name: str, games: Sequence[Game]) -> list[Outcome]:
    worker = distributed.get_worker()
    plugin = worker.plugins.get(name)
    if not isinstance(plugin, _PoolPlugin):
        raise Refused(Problem("error", "stopped", "the run was stopped"))
    try:
        return plugin.pool.play(games)
    except Refused as refusal:
        where = f"the worker at {worker.address} is refused"
        problems = (replace(p, message=f"{where}: {p.message}") for p in refusal.problems)
        raise Refused(*problems) from None
