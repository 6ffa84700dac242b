"""Which modes the menus offer."""

from collections.abc import Iterable

from cannonade_core.api import Catalog, ModeDef, Text


def listed_modes(catalog: Catalog) -> list[ModeDef]:
    """The modes that the menus offer, in their order."""
    modes = (mode for mode in catalog.of(ModeDef).values() if mode.listed)
    return sorted(modes, key=lambda mode: (mode.order, mode.name))


def grouped(modes: Iterable[ModeDef]) -> dict[Text, list[ModeDef]]:
    """Modes under the headings of their groups. A group stands where its first mode would."""
    groups: dict[Text, list[ModeDef]] = {}
    for mode in modes:
        heading = Text(mode.group) if mode.group else Text("Other games")
        groups.setdefault(heading, []).append(mode)
    return groups
