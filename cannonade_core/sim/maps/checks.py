"""Which maps fit which modes, and the validator's findings on those that do not."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cannonade_core.sim.content.catalog import BASE, Catalog
from cannonade_core.sim.content.entries import ModeDef
from cannonade_core.sim.content.walk import parts_of
from cannonade_core.sim.effects.vocabulary import Filter
from cannonade_core.sim.faults.blame import attempt
from cannonade_core.sim.maps.drawing import DrawingError
from cannonade_core.sim.maps.drawn import Drawn, map_of
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.maps.planning import plan_for, require_sound
from cannonade_core.sim.mechanics.map_plan import Misfit
from cannonade_core.sim.mechanics.rule_set import RuleSet
from cannonade_core.sim.values.problem import Finding
from cannonade_core.spelling import suggestion

_UNPLAYABLE = "cannot-start"


def misfit(drawn: MapDef, mode: ModeDef, catalog: Catalog) -> Finding | None:
    """Why a mode cannot be played on a map, at the character of the drawing that shows it."""
    finding = partial(Finding, drawn.folder, drawn.id, "drawing", _UNPLAYABLE)
    opening = f"{drawn.id} cannot be played in {mode.id}: "
    try:
        plan_for(drawn, mode, catalog)
    except DrawingError as error:
        return finding(opening + error.message, error.hint, offset=error.offset)
    except Misfit as error:
        width, depth = drawn.copies.shape
        tile = error.tile and (_within(error.tile[0], width), _within(error.tile[1], depth))
        offset = tile and drawn.picture.offset(drawn.copies.source(tile)[1])
        return finding(opening + error.message, error.hint, offset=offset)
    return None


def maps_for(mode: ModeDef, catalog: Catalog) -> list[MapDef]:
    """The maps that a player is offered in a mode, in their order.

    They seat as many as the mode, have the zones that it names, and can be played in it.
    """
    zones = {to.zone for _, to in parts_of(mode, (Filter,)) if to.zone}

    def suits(drawn: MapDef) -> bool:
        if drawn.modes:
            return mode.id in drawn.modes
        is_alike = drawn.seats == len(mode.seats) and zones <= set(drawn.zone_names)
        return is_alike and _takes_maps(mode)

    found = [
        drawn
        for drawn in catalog.of(MapDef).values()
        if drawn.listed and attempt(partial(suits, drawn), False) and _fits(drawn, mode, catalog)
    ]
    return sorted(found, key=lambda drawn: (drawn.order, drawn.name, drawn.id))


def modes_for(drawn: MapDef, catalog: Catalog) -> list[ModeDef]:
    """The modes that a map is meant for, likeliest first. It need not fit them."""
    modes = catalog.of(ModeDef)
    if named := _named(drawn, catalog):
        return [modes[name] for name in named]
    menu = sorted(modes.values(), key=lambda mode: (mode.order, mode.id))
    menu = [mode for mode in menu if mode.listed and _takes_maps(mode)]
    return [mode for mode in menu if len(mode.seats) == drawn.seats] or menu[:1]


def findings(drawn: MapDef, catalog: Catalog) -> Iterator[Finding]:
    """What is wrong with a map, and why it cannot be played in the modes that it is meant for."""
    finding = partial(Finding, drawn.folder, drawn.id)
    try:
        require_sound(drawn)
    except DrawingError as error:
        yield finding("drawing", "bad-drawing", error.message, error.hint, offset=error.offset)
        return
    for zone in sorted(drawn.zones.keys() - drawn.zone_names):
        hint = suggestion(zone, drawn.zone_names, "zones")
        message = f'no tile of the drawing is in a zone "{zone}"'
        yield finding(f"zones.{zone}", "unknown-id", message, hint, "warning")
    modes = modes_for(drawn, catalog)
    # Only a mod's change of a building or a mode can spoil base's, and is not wrong for that.
    ours = _mod(drawn.id) == BASE
    if _named(drawn, catalog) and not ours:
        yield from filter(None, (misfit(drawn, mode, catalog) for mode in modes))
    elif modes and (found := misfit(drawn, modes[0], catalog)):
        other = next((mode for mode in modes[1:] if _fits(drawn, mode, catalog)), None)
        if other is None:
            yield replace(found, severity="warning" if ours else "error")
        elif not ours:
            advice = f'if it is meant for other modes, name them: modes = ["{other.id}"]'
            hint = "\n".join(filter(None, (found.hint, advice)))
            yield replace(found, hint=hint, severity="warning")


def findings_of_mode(mode: ModeDef, catalog: Catalog) -> Iterator[Finding]:
    """Why a mode cannot be played on another mod's map. Its own mod's are shown in the drawing."""
    if not isinstance(mode.map, Drawn):
        return
    finding, drawn = partial(Finding, mode.folder, mode.id, "map.id"), map_of(mode, catalog)
    if drawn is None:
        yield finding("bad-value", f"{mode.map.id} is a plugin's own kind of map, not a drawing")
    elif _mod(mode.id) != _mod(drawn.id) and (found := misfit(drawn, mode, catalog)):
        yield finding(_UNPLAYABLE, found.message, found.hint)


def _named(drawn: MapDef, catalog: Catalog) -> list[str]:
    """The modes that a map names, and those of its own mod that name it."""
    naming = (mode.id for mode in catalog.of(ModeDef).values() if map_of(mode, catalog) is drawn)
    own = [name for name in naming if _mod(name) == _mod(drawn.id)]
    return [name for name in dict.fromkeys([*drawn.modes, *own]) if name in catalog.of(ModeDef)]


def _takes_maps(mode: ModeDef) -> bool:
    """Rules that say nothing of drawn maps may count on what their own generator lays out."""
    judges = type(mode.rules).fit is not RuleSet.fit
    return isinstance(mode.map, Drawn) or (mode.map is not None and judges)


def _fits(drawn: MapDef, mode: ModeDef, catalog: Catalog) -> bool:
    return attempt(lambda: misfit(drawn, mode, catalog) is None, False)


def _mod(full_id: str) -> str:
    return full_id.partition(":")[0]


def _within(place: int, side: int) -> int:
    return max(0, min(place, side - 1))
