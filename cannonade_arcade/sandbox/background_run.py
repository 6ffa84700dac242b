"""A run of the lab in the background, advanced a little in each frame."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from cannonade_core.frontend import (
    Content,
    CsvLog,
    Experiment,
    Refused,
    Row,
    Study,
    Tally,
    Variations,
    cores,
    open_pool,
    reason_of,
    user_folder,
    write_atomically,
)


def last_run() -> Path:
    """The CSV file with the battles of the sandbox's last run."""
    return user_folder() / "lab" / "last_run.csv"


class BackgroundRun:
    """A study that plays while the editor stays open, on the content that it began with.

    `failure` says what went wrong, if anything did.
    Raises `BadCall` or `SetupError` if there is no battle to fight.
    """

    def __init__(self, content: Content, experiment: Experiment) -> None:
        self.catalog, self.experiment = content.catalog, experiment
        self.study = Study(experiment, Variations(content))
        self.rows: list[Row] = []
        self.failure: str | None = None
        self._pool = contextlib.ExitStack()
        # One core is left to the window.
        workers = self._pool.enter_context(open_pool(content, max(cores() - 1, 1)))
        self._steps: Iterator[bool] | None = self.study.run(workers, self.rows.append, wait=0)

    @property
    def running(self) -> bool:
        return self._steps is not None

    @property
    def tally(self) -> Tally:
        return next(iter(self.study.tallies), Tally())

    def update(self) -> None:
        """Count the battles that have come in. It never waits."""
        try:
            if self._steps is not None and all(self._steps):
                self.stop()
        except Refused as refusal:
            self.failure = str(refusal)
            self.stop()

    def stop(self) -> None:
        """End the workers, and write the battles so far."""
        if self._steps is None:
            return
        self._steps = None
        self._pool.close()
        if not self.rows:
            return
        try:
            with contextlib.closing(CsvLog((), self.experiment.statistics)) as log:
                for row in self.rows:
                    log.add(row)
                write_atomically(last_run(), log.text())
        except OSError as error:
            self.failure = f"{last_run()} could not be written: {reason_of(error)}."
