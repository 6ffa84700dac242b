"""Which modes the menus offer."""

from cannonade_core.api import Catalog, ModeDef


def listed_modes(catalog: Catalog) -> list[ModeDef]:
    """The modes that the menus offer, in their order."""
    modes = (mode for mode in catalog.of(ModeDef).values() if mode.listed)
    return sorted(modes, key=lambda mode: (mode.order, mode.name))
