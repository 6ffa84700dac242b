"""Shows how far a building acts: under a ghost, and round the one that a cursor points at."""

from collections.abc import Iterable

from cannonade_arcade.render.gl.draw_list import Decal, DrawList
from cannonade_arcade.render.scene.entities import EntityModels
from cannonade_arcade.render.scene.overlays import TONES, Cursor
from cannonade_arcade.render.team_colours import colours_of
from cannonade_core.api import BuildingDef, EntityDef, Match, Subject

_MOST_MARKED = 120


def stamp_reaches(
    draw_list: DrawList, models: EntityModels, match: Match, cursors: Iterable[Cursor]
) -> None:
    """Add each reach as a square on the ground, and an outline for each thing that it selects."""
    for cursor in cursors:
        if (found := _bearer(cursor, match)) is None:
            continue
        definition, bearer = found
        if bearer.corner is None:
            continue
        half, tint = bearer.size / 2, colours_of(bearer.owner).tint
        centre = (bearer.corner[0] + half, 0.0, bearer.corner[1] + half)
        for reach in match.reaches(definition, bearer):
            radius = half + reach.radius
            draw_list.stamp(Decal.TILE, centre, radius, (*tint, 0.9), 0.22)
            draw_list.stamp(Decal.TILE, centre, radius, (*TONES["plain"], 0.85), above=True)
            for instance in filter(None, map(models.instances.get, reach.entities[:_MOST_MARKED])):
                x, _, z = instance.pose.place
                place = (x, models.walls.get((int(x), int(z)), 0.0), z)
                size = instance.pose.size / 2
                draw_list.stamp(Decal.TILE, place, size, (*TONES["good"], 0.9), above=True)


def _bearer(cursor: Cursor, match: Match) -> tuple[EntityDef, Subject] | None:
    """What stands under a cursor, or else what it would build."""
    entity = match.entity_at(cursor.tile) if cursor.tile in match.board else None
    preview = cursor.preview
    if preview is not None and preview.fusion is not None and preview.reason is None:
        name, corner = preview.fusion.product, preview.fusion.tile
    elif entity is not None:
        return entity.definition, Subject.of(entity, match.tick)
    elif preview is not None and preview.building is not None and len(preview.tiles) == 1:
        name, corner = preview.building, preview.tiles[0]
    else:
        return None
    buildings = match.catalog.of(BuildingDef)
    if name not in buildings or corner not in match.board:
        return None
    return buildings[name], Subject(None, cursor.seat, corner, buildings[name].size)
