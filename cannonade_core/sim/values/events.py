"""What happens in a match, as plain data. Entities and shots are named by their ids."""

from dataclasses import dataclass

from cannonade_core.sim.values.space import Point, Tile


@dataclass(slots=True)
class Event:
    """Something that happened. A plugin may subclass it, as a dataclass of plain values.

    It is the own event of the entities in its fields `entity` and `source`, if it has them.
    """


@dataclass(slots=True)
class Spawned(Event):
    """An entity appeared. `tile` is its corner of lowest x and z."""

    entity: int
    definition: str
    owner: int | None
    tile: Tile


@dataclass(slots=True)
class Damaged(Event):
    """An entity was hit from `origin`. With `storey`, a storey took the blow and fell."""

    entity: int
    damage: int
    attacker: int | None
    origin: Point | None
    storey: bool = False
    source: int | None = None
    """The entity that struck the blow or fired the shot. `attacker` is its seat."""


@dataclass(slots=True)
class Healed(Event):
    """An entity got health back."""

    entity: int
    amount: int


@dataclass(slots=True)
class Fired(Event):
    """An entity fired its weapon at a tile."""

    entity: int
    tile: Tile


@dataclass(slots=True)
class Fused(Event):
    """A building that has just appeared was made from others by a recipe."""

    entity: int


@dataclass(slots=True)
class Removed(Event):
    """An entity left the board.

    `cause` is "destroyed", "burned", "fused", "erased" or a plugin's own word. Debris flies away
    from `origin`, if there is one.
    """

    entity: int
    definition: str
    owner: int | None
    tile: Tile
    roles: frozenset[str]
    cause: str
    attacker: int | None = None
    origin: Point | None = None
    source: int | None = None
    """The entity that destroyed it."""


@dataclass(slots=True)
class Stacked(Event):
    """A building gained a storey."""

    entity: int


@dataclass(slots=True)
class Transferred(Event):
    """An entity changed hands."""

    entity: int
    previous: int | None
    owner: int | None


@dataclass(slots=True)
class Flying(Event):
    """A shot was launched, or began a new stretch of its flight."""

    shot: int


@dataclass(slots=True)
class Landed(Event):
    """A shot came down on a tile. `struck` holds the entities that it hit."""

    shot: int
    projectile: str
    owner: int | None
    tile: Tile
    struck: tuple[int, ...]
    source: int | None = None
    """The entity that fired it."""


@dataclass(slots=True)
class Downed(Event):
    """A shot ended in the air; `by` is the entity that stopped it."""

    shot: int
    at: Point
    by: int | None


@dataclass(slots=True)
class StatusApplied(Event):
    """An entity got a stack of a status, or had one renewed."""

    entity: int
    status: str


@dataclass(slots=True)
class StatusEnded(Event):
    """An entity lost its last stack of a status."""

    entity: int
    status: str


@dataclass(slots=True)
class Touched(Event):
    """A unit ended a step beside an entity, or on it. Emitted only while a behaviour listens."""

    entity: int
    unit: int


@dataclass(slots=True)
class Enclosed(Event):
    """An entity now stands on some seat's ground. Emitted only while a behaviour listens."""

    entity: int


@dataclass(slots=True)
class Opened(Event):
    """An entity no longer stands on any seat's ground. Emitted only while a behaviour listens."""

    entity: int


@dataclass(slots=True)
class Chosen(Event):
    """A seat took one of the choices that it was offered."""

    seat: int
    label: str


@dataclass(slots=True)
class PhaseBegan(Event):
    """`match.phase` changed."""

    name: str
    activity: str
    round: int


@dataclass(slots=True)
class Eliminated(Event):
    """A seat is out."""

    seat: int


@dataclass(slots=True)
class Finished(Event):
    """The match is over. No winners is a draw, or a loss against the board itself."""

    winners: tuple[int, ...]
