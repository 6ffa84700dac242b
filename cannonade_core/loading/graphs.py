"""Reachability in a graph, such as that of the mods that require each other."""

from collections.abc import Callable, Iterable


def reachable(start: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> frozenset[str]:
    """Return the nodes of `start`, and all that can be reached from them."""
    seen = set(start)
    pending = list(seen)
    while pending:
        fresh = set(neighbours(pending.pop())) - seen
        seen |= fresh
        pending += fresh
    return frozenset(seen)
