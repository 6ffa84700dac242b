"""The contents that a guest must load in turn to have a running match's catalog.

A match keeps entries that a reload has removed or resized, and the board and seats that it began
with. So the newest content alone may not describe it.
"""

from collections.abc import Sequence

from cannonade_core.loading import Content
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.mechanics.types import Setup, SetupError
from cannonade_core.sim.setup import mode_of

_LONGEST = 32


def still_needed(contents: Sequence[Content], setup: Setup) -> list[int]:
    """Return the places of those among a match's contents that no later ones can stand in for."""
    catalogs = [content.catalog for content in contents]
    needed, later = [len(catalogs) - 1], _offered_by(catalogs[-1], setup)
    for place, catalog in reversed(list(enumerate(catalogs[:-1]))):
        offered = _offered_by(catalog, setup)
        is_start = not place and _start(catalog, setup) != _start(catalogs[needed[0]], setup)
        if is_start or not offered <= later:
            needed.insert(0, place)
            later |= offered
    return [needed[0], *needed[1:][1 - _LONGEST :]]


def _offered_by(catalog: Catalog, setup: Setup) -> set[object]:
    """Return a name for each thing in a catalog that a match would keep if the next lacked it."""
    entries = (
        (kind, name, vars(entry).get("size"))
        for kind, held in catalog.entries.items()
        for name, entry in held.items()
    )
    rules = (("rules", kind) for kind in _start(catalog, setup)[:1])
    return {*entries, *catalog.settings, *rules}


def _start(catalog: Catalog, setup: Setup) -> tuple[object, ...]:
    """Return what a match would keep of its mode if it began here: nothing if it could not."""
    try:
        mode = mode_of(catalog, setup)
    except SetupError:
        return ()
    return mode.rules.kind, mode.width, mode.depth, mode.seats, mode.map
