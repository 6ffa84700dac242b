"""Applying `--set` to loaded content. Every command that plays a match does it this way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values import parsing
from cannonade_core.lab.values.paths import ValuePath, resolve
from cannonade_core.loading import Content, Override, Refused
from cannonade_core.loading.wording import spelt
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.values.problem import Problem

Assignment = tuple[str, object]
"""A path as the user wrote it, and its new value."""


@dataclass(frozen=True)
class Changes:
    """A catalog with some values changed, and the overrides from which a worker builds the same.

    `values` has each path that counts: of two for one key, the later.
    """

    catalog: Catalog
    overrides: tuple[Override, ...]
    values: dict[ValuePath, object]

    def in_content(self, content: Content) -> Content:
        """Return the content that these changes were made to, with them in it."""
        return replace(content, catalog=self.catalog, overrides=self.overrides)

    def as_json(self) -> dict[str, object]:
        """Return the values by the paths that the user wrote."""
        return {path.written: value for path, value in self.values.items()}


def parse_sets(texts: Iterable[str]) -> list[Assignment]:
    """Return the assignments in the texts of `--set`. Raises `BadCall`."""
    pairs = (pair for text in texts for pair in parsing.assignments(text, "PATH=1.5"))
    return [(written, parsing.value_of(value)) for written, value in pairs]


def apply(content: Content, assignments: Sequence[Assignment]) -> Changes:
    """Change values in order, and validate them as a mod's would be. Raises `BadCall`."""
    catalog, overrides = content.catalog, list(content.overrides)
    latest: dict[str, tuple[ValuePath, object]] = {}
    for number, (written, value) in enumerate(assignments, 1):
        path = resolve(written, catalog)
        latest[path.full] = path, value
        overrides.append(path.set_to(value))
        is_last = number == len(assignments)
        # A later path may lead through an id that was just set, but never through a number.
        if is_last or not isinstance(value, int | float):
            try:
                catalog = content.overridden(overrides)
            except Refused as refusal:
                # A value may be valid only together with a later one.
                if is_last:
                    raise BadCall(f"{as_text(assignments)} is refused: {refusal}") from None
    return Changes(catalog, tuple(overrides), dict(latest.values()))


def as_text(assignments: Iterable[Assignment]) -> str:
    """Return assignments as `--set` takes them."""
    return "; ".join(f"{written}={spelt(value)}" for written, value in assignments)


class Reapplier:
    """Applies `--set` to the result of each load, so that the values outlast a hot reload.

    While a saved file makes them invalid they are left out, and the content has a problem for it.
    """

    def __init__(self, assignments: Sequence[Assignment]) -> None:
        self._assignments = assignments
        self._applied: tuple[Catalog, Changes] | None = None

    def __call__(self, content: Content) -> Content:
        """Return the content with the values in it."""
        try:
            # A front-end takes another catalog object to mean that something has changed.
            if self._applied is None or self._applied[0] is not content.catalog:
                self._applied = content.catalog, apply(content, self._assignments)
        except BadCall as error:
            problem = Problem("error", "bad-value", f"--set is left out: {error}")
            return replace(content, problems=(*content.problems, problem))
        return self._applied[1].in_content(content)
