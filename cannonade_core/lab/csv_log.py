"""Every battle of a run as a line of CSV."""

import csv
import tempfile
from collections.abc import Iterable, Sequence

from cannonade_core.formats.scenario import SIDES
from cannonade_core.lab.experiment import Row
from cannonade_core.loading.wording import spelt


class Ledger:
    """Rows wait in a temporary file, so that memory stays flat and an old CSV stays whole."""

    def __init__(self, swept: Sequence[str], statistics: Iterable[str]) -> None:
        self._statistics = list(statistics)
        self._spool = tempfile.TemporaryFile("w+", encoding="utf-8", newline="")  # noqa: SIM115
        self._writer = csv.writer(self._spool, lineterminator="\n")
        counts = [f"{side[0]}_{name}" for name in self._statistics for side in SIDES]
        self._writer.writerow(map(_cell, [*swept, "seed", "swapped", "winner", "time", *counts]))

    def add(self, row: Row) -> None:
        battle = row.battle
        counts = [side.get(name, 0) for name in self._statistics for side in row.statistics]
        facts = [battle.seed, _cell(battle.swapped), row.winner, f"{row.seconds:.2f}"]
        self._writer.writerow([*map(_cell, battle.values), *facts, *counts])

    def text(self) -> str:
        self._spool.seek(0)
        return self._spool.read()

    def close(self) -> None:
        self._spool.close()


def _cell(value: object) -> str:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    return spelt(value)
