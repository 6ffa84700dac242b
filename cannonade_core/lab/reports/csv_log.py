"""Every battle of a run as a line of CSV."""

import csv
import io
import tempfile
from collections.abc import Iterable, Sequence

from cannonade_core.formats.scenario import SIDES
from cannonade_core.lab.experiment import Row
from cannonade_core.loading.wording import spelt


class CsvLog:
    """Collects lines in a temporary file, so that memory stays flat and an old CSV stays whole.

    Raises `OSError` if that file is full. It then still holds the earlier lines.
    """

    def __init__(self, swept: Sequence[str], statistics: Iterable[str]) -> None:
        self._statistics = list(statistics)
        self._spool = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._size = 0
        counts = [f"{side[0]}_{name}" for name in self._statistics for side in SIDES]
        self._header = _line(map(_cell, [*swept, "seed", "swapped", "winner", "time", *counts]))

    def add(self, row: Row) -> None:
        """Add a battle's line."""
        battle = row.battle
        counts = [side.get(name, 0) for name in self._statistics for side in row.statistics]
        facts = [battle.seed, _cell(battle.swapped), row.winner, f"{row.seconds:.2f}"]
        line = _line([*map(_cell, battle.values), *facts, *counts])
        data = (line if self._size else self._header + line).encode()
        self._spool.seek(self._size)
        # A write that reaches a limit is cut short, and only the next one raises.
        while data:
            data = data[self._spool.write(data) :]
        self._size = self._spool.tell()

    def text(self) -> str:
        """Return the whole CSV."""
        self._spool.seek(0)
        return self._spool.read()[: self._size].decode() or self._header

    def close(self) -> None:
        """Delete the temporary file."""
        self._spool.close()


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()


def _cell(value: object) -> str:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    return spelt(value)
