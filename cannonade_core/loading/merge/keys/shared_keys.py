"""The merged keys that entries share, since they inherit them and do not write them."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any, NamedTuple

from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.keys.layers import Layer
from cannonade_core.loading.merge.keys.trace import MergeTrace


class Plan(NamedTuple):
    """A table's inherited keys as merged, what merging them recorded, and the `other` keys."""

    values: dict[str, Any]
    trace: MergeTrace
    other: Sequence[str]


class SharedKeys(NamedTuple):
    """The plans of tables that entries have in common, and one entry's `own` files.

    A plan holds only while names mean the same. None stands for a table that was met once.
    """

    plans: dict[Hashable, Plan | None]
    own: Collection[Document]

    def signature(self, layers: Sequence[Layer]) -> Hashable:
        """Return what two tables have in common if they can share a plan."""
        own = self.own
        return tuple(
            [
                tuple(value) if document in own else (document, key, amends, len(value))
                for value, document, key, amends in layers
            ]
        )
