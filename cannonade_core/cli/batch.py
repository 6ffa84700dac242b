"""What `lab` and `tournament` share: their workers, a progress bar, and being stopped."""

import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.options import exit_on_errors, report
from cannonade_core.cli.output import Failed, WrongCall, complain, counted

if TYPE_CHECKING:
    from cannonade_core.lab.workers.dispatch import Workers
    from cannonade_core.lab.workers.games import Faults
    from cannonade_core.lab.workers.repeats import RepeatCheck
    from cannonade_core.loading import Content

SeedOption = Annotated[
    int, typer.Option("--seed", metavar="N", help="The first seed. The others count up from it.")
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, max=512, help="Processes.  [default: one a core]"),
]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler."),
]

_INTERRUPTED = 130


@dataclass
class BatchRun:
    """A run of many games. Its loop ends once `stopped` is set, between two results."""

    stopped: bool = False
    failed: bool = False

    def conclude(
        self, content: "Content", faults: "Faults", repeats: "RepeatCheck", noun: str
    ) -> None:
        """Tell what went wrong, and end the command with the status that fits."""
        for problem, seed in faults.seeds.items():
            where = f"in {counted(faults.counts[problem], noun)}, first with seed {seed}"
            # The hint of a fault in a live match speaks of saving the file to go on.
            hint = None if "saved again" in (problem.hint or "") else problem.hint
            report([replace(problem, message=f"{problem.message} ({where})", hint=hint)])
        if faults.games:
            complain(f"not counted, for a fault: {counted(faults.games, noun)}")
        if repeats.problem:
            report([repeats.problem])
        if self.stopped:
            complain(f"stopped early; the {noun}s so far are reported", severity="warning")
            raise typer.Exit(_INTERRUPTED)
        if faults.games or repeats.problem or self.failed:
            raise typer.Exit(1)
        exit_on_errors(content.problems)

    def run(
        self,
        content: "Content",
        jobs: int | None,
        cluster: str | None,
        steps: Callable[["Workers"], Iterator[tuple[int, int]]],
    ) -> None:
        """Start workers and run `steps`, which yields how many games are played and planned."""
        from cannonade_core.lab.workers.dispatch import open_pool
        from cannonade_core.loading import Refused

        if jobs and cluster:
            raise WrongCall("--jobs is for this machine, so it cannot go with --cluster")
        played = 0
        try:
            with (
                open_pool(content, jobs, cluster) as workers,
                self._stoppable(),
                _progress() as show,
            ):
                for played, planned in steps(workers):
                    show(played, planned)
                    if self.stopped:
                        break
        except Refused as refusal:
            report(refusal.problems)
            self.failed = True
            if not played:
                raise typer.Exit(1) from None
        except Failed as failure:
            complain(failure.message, failure.hint)
            self.failed = True

    @contextlib.contextmanager
    def _stoppable(self) -> Iterator[None]:
        """An exception could land in the middle of counting a result, so a signal sets a flag."""

        def stop(number: int, frame: object) -> None:
            if self.stopped:
                raise KeyboardInterrupt
            self.stopped = True

        on_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if on_main else ()
        before = {number: signal.signal(number, stop) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda played, planned: None
        return
    from rich import console, progress

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    terminal = console.Console(stderr=True)
    with progress.Progress(*columns, console=terminal, transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda played, planned: bar.update(task, completed=played, total=planned)
