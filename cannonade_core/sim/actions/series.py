"""What the matches of a batch share, so that each is quicker to set up."""

from cannonade_core.sim.actions.stock import Stock
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import ModeDef
from cannonade_core.sim.faults.watchdog import Watchdog


class Series:
    """Matches that one thread plays one after another, with nobody watching."""

    def __init__(self) -> None:
        self.watchdog = Watchdog()
        self._stocked: tuple[object, Stock] | None = None

    def stock(self, catalog: Catalog, mode: ModeDef) -> Stock:
        """The last match's stock, unless the catalog or what the mode selects of it differs."""
        source = catalog, mode.buildings, mode.pieces
        if self._stocked is None or self._stocked[0] != source:
            self._stocked = source, Stock(catalog, mode)
        return self._stocked[1]
