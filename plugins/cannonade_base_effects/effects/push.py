"""The effect `push`."""

from pydantic import Field

from cannonade_base_effects.walker import walker_of
from cannonade_core.api import Catalog, Cause, Effect, Entity, Match, Text, Tile


class Push(Effect):
    """Shoves each unit straight away from the event's tile, until something is in its way."""

    distance: int = Field(default=1, ge=-64, le=64, description="In tiles. Below 0, it pulls.")
    seconds: float = Field(default=0.25, ge=0.05, le=60, description="How long the slide takes.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        if not entity.is_unit:
            return
        start = entity.standing_on(match.tick)
        # A direct hit has no direction of its own, and takes the one from the gun.
        origin = next((t for t in (cause.tile, cause.bearer.centre) if t and t != start), None)
        if origin is None or (end := self._end(entity, start, origin, match)) == start:
            return
        arrives = match.after(self.seconds)
        match.move(entity, end, arrives)
        if (walker := walker_of(entity.definition)) is not None:
            walker.interrupt(entity, match, arrives)

    def _end(self, unit: Entity, start: Tile, origin: Tile, match: Match) -> Tile:
        dx, dz = start[0] - origin[0], start[1] - origin[1]
        away = max(abs(dx), abs(dz))
        steps = (
            range(1, self.distance + 1)
            if self.distance > 0
            else range(-1, max(self.distance, -away) - 1, -1)
        )
        end = start
        for step in steps:
            match.spend(1)
            tile = start[0] + round(dx * step / away), start[1] + round(dz * step / away)
            if not _can_slide(unit, end, tile, match):
                break
            end = tile
        return end

    # Translators: in the book, after "it". {whom} is such as "enemy units".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        n = abs(self.distance)
        if self.distance < 0:
            return Text.plural(
                "pulls {whom} by {n} tile", "pulls {whom} by {n} tiles", n=n, whom=whom
            )
        return Text.plural(
            "pushes {whom} by {n} tile", "pushes {whom} by {n} tiles", n=n, whom=whom
        )


def _can_slide(unit: Entity, start: Tile, end: Tile, match: Match) -> bool:
    """Whether a unit can go to a neighbouring tile. It slips through no corner of a wall."""
    corners = (start[0], end[1]), (end[0], start[1])
    if not _can_stand(unit, end, match) or not any(
        t != start and _can_stand(unit, t, match) for t in corners
    ):
        return False
    return not any(e.is_unit and e.tile == end and e is not unit for e in match.within(end, 1, 1))


def _can_stand(unit: Entity, tile: Tile, match: Match) -> bool:
    """A unit with no walker, such as a ship, keeps to the terrain that it is on."""
    if (walker := walker_of(unit.definition)) is not None:
        return walker.can_stand(tile, match)
    board = match.board
    if tile not in board or board.occupant.item(tile):
        return False
    return bool(board.terrain.item(tile) == board.terrain.item(unit.tile))
