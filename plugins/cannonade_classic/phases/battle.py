"""The Battle phase: which cannon fires, and what a destroyed one leaves."""

from collections.abc import Iterator

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters
from cannonade_core.api import (
    BuildingDef,
    Entity,
    Match,
    ProjectileDef,
    Removed,
    Role,
    Text,
    Tile,
    Weapon,
    square,
)


def eligible(seat: int, match: Match, tile: Tile | None = None) -> Iterator[Entity]:
    """The cannons that could fire now, in the order they were placed."""
    guns, ground = match.entities.owned_by(seat, Role.FIRES), match.ground()
    return (gun for gun in guns if land.stands_on(gun, ground) and match.can_fire(gun, tile))


def refusal(seat: int, tile: Tile, match: Match) -> Text | None:
    """Why a seat cannot fire at a tile, or None."""
    if match.rules.gun_for(seat, match, tile) is not None:
        return None
    guns = match.entities.owned_by(seat, Role.FIRES)
    if not guns:
        return Text("You have no cannons")
    if not any(land.held(gun, match) for gun in guns):
        return Text("Your cannons are cut off")
    loaded = match.rules.gun_for(seat, match, None) is not None
    return Text("Out of range") if loaded else Text("No cannon is ready")


def blast(rules: ClassicParameters, tile: Tile, match: Match) -> tuple[Tile, ...]:
    """The tiles that a shot at a tile would hit."""
    behaviours = match.catalog.get(BuildingDef, rules.cannon).behaviours.values()
    fired = next((b.firepower().projectile for b in behaviours if isinstance(b, Weapon)), None)
    if fired is None:
        return (tile,)
    ball = match.catalog.get(ProjectileDef, fired)
    tiles = ((tile[0] + x, tile[1] + z) for x, z in ball.flight.blast(ball))
    return tuple(hit for hit in tiles if hit in match.board)


def leave_rubble(rules: ClassicParameters, event: Removed, match: Match) -> None:
    """Fill the tiles of a destroyed gun with rubble."""
    gun = match.catalog.of(BuildingDef).get(event.definition)
    if gun is not None and event.cause == "destroyed" and Role.FIRES in event.roles:
        for tile in square(event.tile, gun.size):
            if match.fits(rules.rubble, tile):
                match.spawn(rules.rubble, None, tile)
