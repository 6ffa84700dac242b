"""A map that is being edited, laid out on a board on which nothing happens."""

from dataclasses import replace

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import ModeDef, SeatDef
from cannonade_core.sim.maps.drawing import DrawingError
from cannonade_core.sim.maps.drawn import lay_out, redraw
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.maps.planning import Kit, plan_for, require_sound, sketch
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.map_plan import MapPlan, Misfit
from cannonade_core.sim.mechanics.rule_set import RuleSet
from cannonade_core.sim.mechanics.types import Setup

_MOST_SEATS = 8


class MapPreview:
    """A map as a mode would start on it. If that cannot, it is as drawn, and `misfit` says why.

    Raises `DrawingError` or `Misfit` for a map that cannot even be shown in that mode.
    """

    def __init__(self, drawn: MapDef, mode: ModeDef, catalog: Catalog) -> None:
        self._catalog = catalog
        self.plan, self.misfit = _planned(drawn, mode, catalog)
        self.match = _still_match(self.plan, drawn, mode, catalog)

    def show(self, drawn: MapDef, mode: ModeDef, catalog: Catalog) -> None:
        """Change over to another map. The match stays the same one where it can."""
        plan, misfit = _planned(drawn, mode, catalog)
        is_alike = catalog is self._catalog and _theme(drawn, mode) == self.match.mode.theme
        if is_alike and plan.terrain.shape == self.plan.terrain.shape:
            redraw(self.plan, plan, self.match, owned_too=True)
        else:
            self.match = _still_match(plan, drawn, mode, catalog)
        self.plan, self.misfit, self._catalog = plan, misfit, catalog


def with_map(catalog: Catalog, drawn: MapDef) -> Catalog:
    """A catalog that also has a map which is in no file, so that a match can be played on it."""
    maps = {**catalog.entries[MapDef.folder], drawn.id: drawn}
    return replace(catalog, entries={**catalog.entries, MapDef.folder: maps})


def _planned(drawn: MapDef, mode: ModeDef, catalog: Catalog) -> tuple[MapPlan, Misfit | None]:
    require_sound(drawn)
    if drawn.seats > _MOST_SEATS:
        raise DrawingError(f"a board has at most {_MOST_SEATS} seats")
    try:
        return plan_for(drawn, mode, catalog), None
    except Misfit as misfit:
        return sketch(drawn, Kit.of(mode, catalog), catalog), misfit


def _theme(drawn: MapDef, mode: ModeDef) -> str | None:
    return drawn.theme or mode.theme


def _still_match(plan: MapPlan, drawn: MapDef, mode: ModeDef, catalog: Catalog) -> Match:
    width, depth = drawn.copies.shape
    seats = {str(number): SeatDef() for number in range(_MOST_SEATS)}
    still = ModeDef.model_construct(
        id=mode.id, name=mode.name, rules=RuleSet(), seats=seats, theme=_theme(drawn, mode)
    )
    catalog = replace(catalog, entries={**catalog.entries, ModeDef.folder: {mode.id: still}})
    match = Match(catalog, Setup(mode.id, width=width, depth=depth), bots=False)
    lay_out(plan, match)
    return match
