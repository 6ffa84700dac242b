"""The file in the user's folder that keeps the problems of the last runs in a window."""

import logging
from collections.abc import Iterable
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler

from cannonade_core.api import Problem
from cannonade_core.frontend import loading, user_folder

MOST_BYTES = 256 * 1024
"""A full log becomes `problems.log.1`, in place of the one before."""


def log_problems(problems: Iterable[Problem]) -> None:
    """Append problems to the log, each with the time. A log that cannot be opened is left out."""
    path = user_folder() / "problems.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(path, "a", MOST_BYTES, 1, "utf-8")) as handler:
            handler.setFormatter(logging.Formatter("%(asctime)s\n%(message)s\n", "%Y-%m-%d %X"))
            for problem in problems:
                handler.emit(logging.makeLogRecord({"msg": loading.as_text(problem)}))
