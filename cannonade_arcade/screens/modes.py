"""Which modes the menus offer."""

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import ModeDef


def listed_modes(catalog: Catalog) -> list[ModeDef]:
    modes = (mode for mode in catalog.of(ModeDef).values() if mode.listed)
    return sorted(modes, key=lambda mode: (mode.order, mode.name))
