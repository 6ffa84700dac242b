"""The circumstances in which effects run, as plain data that can wait for a later tick."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cannonade_core.sim.values.space import Tile

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity


@dataclass(frozen=True, slots=True)
class Subject:
    """What conditions can ask of an entity or a tile, at one moment.

    `corner` is None for a mode's triggers, which stand nowhere. `health` is a share, and
    `statuses` has an id for each stack that counts.
    """

    entity: int | None
    owner: int | None
    corner: Tile | None
    size: int = 1
    health: float = 1.0
    statuses: tuple[str, ...] = ()
    entry: tuple[str, str] | None = None
    """Internal: an entity's folder and id."""

    @classmethod
    def of(cls, entity: "Entity", tick: int) -> "Subject":
        """Internal: an entity as it is now, or as it last was."""
        corner = entity.standing_on(tick) if entity.on_board else None
        definition = entity.definition
        health, entry = entity.health / definition.health, (definition.folder, definition.id)
        return cls(entity.id, entity.owner, corner, entity.size, health, entity.statuses, entry)

    @property
    def centre(self) -> Tile | None:
        """Its middle tile."""
        half = self.size // 2
        return self.corner and (self.corner[0] + half, self.corner[1] + half)


@dataclass(frozen=True, slots=True)
class Cause:
    """What set effects off: their `bearer`, the `other` entity in it, and the `tile` where it was.

    For a projectile's effects the bearer is its gun. Make one with `Cause.of`.
    """

    bearer: Subject
    other: Subject | None = None
    tile: Tile | None = None
    struck: tuple[int, ...] | None = None
    """Internal: for a projectile's effects, the entities that the landing hit."""
    focus: Subject | None = None
    """Internal: the entity or tile that effects act on by default."""

    @classmethod
    def of(
        cls,
        bearer: "Entity",
        match: "Match",
        other: "Entity | None" = None,
        tile: Tile | None = None,
    ) -> "Cause":
        """The cause of something that a bearer does now. `tile` is its own if none is given."""
        this = Subject.of(bearer, match.tick)
        that = None if other is None else Subject.of(other, match.tick)
        return cls(this, that, tile or this.centre or (that.centre if that else None))

    @property
    def owner(self) -> int | None:
        """The seat on whose behalf the effects run."""
        return self.bearer.owner

    def bearer_now(self, match: "Match") -> Subject:
        """Internal: the bearer as it is now or, if it is gone, as it last was."""
        entity = match.entities.get(self.bearer.entity)
        return self.bearer if entity is None else Subject.of(entity, match.tick)
