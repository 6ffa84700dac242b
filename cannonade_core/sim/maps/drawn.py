"""The map generator `drawn`, and what a drawn map changes in a mode and in a running match."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from cannonade_core.sim.content.catalog import BASE, Catalog
from cannonade_core.sim.content.entries import ModeDef
from cannonade_core.sim.maps.entry import MapDef, ZoneDef
from cannonade_core.sim.maps.planning import Kit, plan_for
from cannonade_core.sim.mechanics.map_generator import MapGenerator
from cannonade_core.sim.mechanics.map_plan import Figure, MapPlan
from cannonade_core.sim.state.flood import tiles_of
from cannonade_core.sim.values.conventions import HOME_LAYER, zone_layer
from cannonade_core.sim.values.cues import Highlight
from cannonade_core.sim.values.definition import BuildingId, Ref
from cannonade_core.sim.values.grids import NOBODY, Mask, Terrain

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

DRAWN = f"{BASE}:drawn"
"""The id under which `Drawn` is registered."""


class Drawn(MapGenerator):
    """A map from `maps/`, which gives the board its size."""

    id: Annotated[str, Ref("maps")] = Field(description="The map.")
    castle: BuildingId | None = Field(
        default=None, description="The mode's own castle. If absent, the first in play."
    )
    wall: BuildingId | None = Field(
        default=None, description="Its own wall. If absent, that of the rules."
    )
    yard: int = Field(
        default=0,
        ge=0,
        le=16,
        description="The tiles between a starting castle and the ring that it gets if the map "
        "draws none, as far as there is room.",
    )

    def generate(self, match: "Match") -> None:
        drawn = match.catalog.get(MapDef, self.id)
        lay_out(plan_for(drawn, match.mode, match.catalog), match)


def map_of(mode: ModeDef, catalog: Catalog) -> MapDef | None:
    """The drawn map of a mode, if it has one."""
    return catalog.of(MapDef).get(mode.map.id) if isinstance(mode.map, Drawn) else None


def on_map(mode: ModeDef, drawn: MapDef, catalog: Catalog) -> ModeDef:
    """A mode as it is played on a map: at its size, and with its triggers, auras and counters."""
    kit, (width, depth) = Kit.of(mode, catalog), drawn.copies.shape
    castle, wall = (building.id if building else None for building in (kit.castle, kit.wall))
    generator = Drawn.model_construct(id=drawn.id, castle=castle, wall=wall, yard=kit.yard)
    changes = {
        "map": generator._bind(DRAWN, "map", None),
        "width": width,
        "depth": depth,
        "theme": drawn.theme or mode.theme,
        "triggers": {**mode.triggers, **{f"map/{k}": v for k, v in drawn.triggers.items()}},
        "auras": {**mode.auras, **{f"map/{k}": v for k, v in drawn.auras.items()}},
        "counters": {**mode.counters, **drawn.counters},
    }
    return mode.model_copy(update=changes)


def lay_out(plan: MapPlan, match: "Match") -> None:
    """Put a plan on an empty board."""
    _set_terrain(plan, ~plan.land(), match)
    _set_layers(plan, match)
    for figure in plan.figures:
        _spawn(figure, match)


def redraw(old: MapPlan, new: MapPlan, match: "Match", *, owned_too: bool = False) -> None:
    """Follow a change of the drawing in mid-match: its ground, its zones, and what is nobody's.

    What a seat owns stays, with the ground under it, unless `owned_too`.
    """
    before, after = (
        {
            (figure.definition.id, figure.owner, figure.tile, figure.turns): figure
            for figure in plan.figures
            if owned_too or figure.owner is None
        }
        for plan in (old, new)
    )
    for name, owner, tile, _ in (key for key in before if key not in after):
        entity = match.entity_at(tile)
        if entity and entity.owner == owner and entity.definition.id == name:
            match.remove(entity)
    _set_terrain(new, (old.terrain != new.terrain) & (match.board.occupant == 0), match)
    for name in sorted(old.zones.keys() - new.zones.keys()):
        match.board.set_layer(zone_layer(name), old.zones[name] & False)
    _set_layers(new, match)
    for key, figure in after.items():
        if key not in before and (figure.is_unit or match.fits(key[0], figure.tile)):
            _spawn(figure, match)


def zone_marks(match: "Match") -> list[Highlight]:
    """The marks that show players the zones of the match's map."""
    drawn = map_of(match.mode, match.catalog)
    if drawn is None:
        return []
    looks = {name: drawn.zones.get(name) or ZoneDef() for name in drawn.zone_names}
    return [
        Highlight(tuple(tiles_of(match.board.layer(zone_layer(name)) > 0)), look.tone)
        for name, look in looks.items()
        if not look.hidden
    ]


def _set_terrain(plan: MapPlan, where: Mask, match: "Match") -> None:
    for terrain in Terrain:
        match.board.set_terrain(tiles_of(where & (plan.terrain == terrain)), terrain)


def _set_layers(plan: MapPlan, match: "Match") -> None:
    for name, zone in plan.zones.items():
        match.board.set_layer(zone_layer(name), zone)
    if (plan.homes != NOBODY).any():
        match.board.set_layer(HOME_LAYER, plan.homes)


def _spawn(figure: Figure, match: "Match") -> None:
    if figure.is_unit:
        match.spawn_unit(figure.definition.id, figure.owner, figure.tile)
    else:
        # What the map gives is free of the cap.
        match.spawn(figure.definition.id, figure.owner, figure.tile, turns=figure.turns, parts=0)
