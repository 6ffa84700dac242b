"""Workers on a dask.distributed cluster. Each keeps a crew, as this machine would."""
# dask's client has no annotations.
# mypy: allow-untyped-calls

import contextlib
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace

import distributed

from cannonade_core.lab.games import BadCall, Game, Outcome
from cannonade_core.lab.process_pool import Crew
from cannonade_core.loading import Bundle, Content, Refused
from cannonade_core.sim.values.problem import Problem

Submit = Callable[[Sequence[Game]], Future[list[Outcome]]]

_CONNECT_SECONDS = 10


class _Barracks(distributed.WorkerPlugin):
    """Holds one run's crew on a worker. The scheduler gives it to those that join late too."""

    def __init__(self, bundle: Bundle, patience: float) -> None:
        self.name = f"cannonade-{uuid.uuid4().hex}"
        self._bundle, self._patience = bundle, patience

    def setup(self, worker: distributed.Worker) -> None:
        self.crew = Crew(self._bundle, self._patience)

    def teardown(self, worker: distributed.Worker) -> None:
        self.crew.dismiss()


@contextlib.contextmanager
def connect(address: str, content: Content, patience: float) -> Iterator[tuple[Submit, int]]:
    """A way to have games played, and the number of threads that the cluster has for it.

    The mods' data is sent, but never their code. Raises `Refused` if a worker's code differs.
    """
    barracks = _Barracks(content.bundle(code=False), patience)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadCall(f"the cluster at {address} cannot be reached: {error}") from None
    with client:
        threads = client.nthreads()
        if not threads:
            raise BadCall(f"the cluster at {address} has no workers")
        try:
            _vet(client, barracks, list(threads))
            executor = client.get_executor(pure=False)
            yield (
                (lambda games: executor.submit(_play, barracks.name, games)),
                sum(threads.values()),
            )
        except (distributed.KilledWorker, distributed.CancelledError, ConnectionError) as error:
            message = (
                f"the cluster at {address} was lost: {str(error) or 'it closed the connection'}"
            )
            raise Refused(Problem("error", "cluster", message)) from None
        finally:
            with contextlib.suppress(Exception):
                client.unregister_worker_plugin(barracks.name)


def _vet(client: distributed.Client, barracks: _Barracks, workers: list[str]) -> None:
    """Have every worker load the content now, so that all that cannot are named at once."""
    try:
        client.register_plugin(barracks)
    except ImportError as error:
        message = f"the cluster cannot run this game: {error}"
        hint = "install the same version of Cannonade on the scheduler and on every worker"
        raise Refused(Problem("error", "cluster", message, hint)) from None
    trials = [client.submit(_play, barracks.name, [], workers=[w], pure=False) for w in workers]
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
    barracks = worker.plugins.get(name)
    if not isinstance(barracks, _Barracks):
        raise Refused(Problem("error", "stopped", "the run was stopped"))
    try:
        return barracks.crew.play(games)
    except Refused as refusal:
        where = f"the worker at {worker.address} is refused"
        problems = (replace(p, message=f"{where}: {p.message}") for p in refusal.problems)
        raise Refused(*problems) from None
