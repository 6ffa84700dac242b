"""The sets of values at which the lab plays a scenario."""

from collections.abc import Sequence
from itertools import product
from math import prod

from cannonade_core.lab.balance import Search
from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values import parsing
from cannonade_core.lab.values.changes import Changes, apply, parse_sets
from cannonade_core.loading import Content

Values = tuple[object, ...]
"""One point of a grid or a search: a value for each swept path."""


class Variations:
    """What `--set`, `--sweep` and `--balance` ask for. Raises `BadCall`."""

    def __init__(
        self,
        content: Content,
        sets: Sequence[str] = (),
        swept: Sequence[str] = (),
        balance: str | None = None,
    ) -> None:
        self.content = content
        self.fixed = parse_sets(sets)
        self.paths: list[str] = []
        """Those that are swept or searched, as the user wrote them."""
        self.grid: list[Values] = [()]
        self.search: Search | None = None
        if swept and balance:
            raise BadCall("--balance chooses its own values, so it cannot go with --sweep")
        if swept:
            self._sweep(
                [pair for text in swept for pair in parsing.assignments(text, "PATH=1:3:1")]
            )
        if balance is not None:
            self._balance(parsing.assignments(balance, "PATH=10:80"))

    def at(self, values: Values = ()) -> Changes:
        """Return the content at one point, just as `--set` would make it. Raises `BadCall`."""
        changes = apply(self.content, [*self.fixed, *zip(self.paths, values, strict=True)])
        counted = {path.written for path in changes.values}
        if len(counted.intersection(self.paths)) < len(self.paths):
            raise BadCall("one value is swept twice; list all its values in one --sweep")
        return changes

    def _sweep(self, assignments: Sequence[tuple[str, str]]) -> None:
        self.paths = [written for written, _ in assignments]
        axes = [parsing.sweep_values(text) for _, text in assignments]
        if (points := prod(map(len, axes))) > parsing.MOST_POINTS:
            raise BadCall(
                f"the grid has {points:,} points, and the limit is {parsing.MOST_POINTS:,}"
            )
        self.grid = list(product(*axes))

    def _balance(self, assignments: Sequence[tuple[str, str]]) -> None:
        if len(assignments) > 1:
            raise BadCall("--balance takes one value; fix the others with --set")
        self.paths = [assignments[0][0]]
        low, high = parsing.span(assignments[0][1])
        self.at((low,))
        self.at((high,))
        try:
            # A field's own validation knows best whether it takes fractions.
            self.at((low + min(0.5, (high - low) / 2),))
        except BadCall:
            self.search = Search(low, high, whole=True)
        else:
            self.search = Search(low, high, whole=False)
        self.grid = [(value,) for value in self.search.next_values(())]
