"""A run of the lab in the background, advanced a little in each frame."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from cannonade_core.frontend import (
    Content,
    Experiment,
    Ledger,
    Refused,
    Row,
    Study,
    Tally,
    Variations,
    cores,
    hire,
    user_folder,
    write_atomically,
)


def last_run() -> Path:
    return user_folder() / "lab" / "last_run.csv"


class BackgroundRun:
    """It keeps the content that it began with. `failure` says what went wrong, if anything did.

    Raises `BadCall` or `SetupError` if there is no battle to fight.
    """

    def __init__(self, content: Content, experiment: Experiment) -> None:
        self.catalog, self.experiment = content.catalog, experiment
        self.study = Study(experiment, Variations(content))
        self.rows: list[Row] = []
        self.failure: str | None = None
        self._hired = contextlib.ExitStack()
        # One core is left to the window.
        workers = self._hired.enter_context(hire(content, max(cores() - 1, 1)))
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
        self._hired.close()
        if not self.rows:
            return
        try:
            with contextlib.closing(Ledger((), self.experiment.statistics)) as ledger:
                for row in self.rows:
                    ledger.add(row)
                write_atomically(last_run(), ledger.text())
        except OSError as error:
            self.failure = f"{last_run()} could not be written: {error.strerror}."
