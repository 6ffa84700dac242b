"""A building or a unit in a match."""

from dataclasses import dataclass, field
from typing import TypeVar

from cannonade_core.sim.content.derived import derivation_of
from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.effects.cause import Subject
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.state.checked import Checked
from cannonade_core.sim.values.space import Point, Tile, square
from cannonade_core.sim.values.term import Term

B = TypeVar("B", bound=Behaviour)


@dataclass(frozen=True, slots=True)
class Motion:
    """A unit's way from `start`, at the tick `departs`, to its tile, at `arrives`."""

    start: Point
    departs: int
    arrives: int


@dataclass(frozen=True, slots=True)
class Stack:
    """One stack of a status, and who gave it. One with a `holder` lasts until that lets go."""

    status: str
    term: Term
    giver: Subject | None = None
    holder: str | None = None


@dataclass(frozen=True, slots=True)
class Loan:
    """To whom an entity goes back, and when."""

    owner: int | None
    term: Term


@dataclass(slots=True, eq=False)
class Entity(Checked):
    """A building or a unit. Read it freely; change it through the match.

    Ids grow with time, so a lower one is older. `tile` is a building's corner of lowest x and z,
    or the tile that a unit is on or heading for. `hits` counts the blows that it has survived,
    and `lacks` names a resource that it is short of.
    """

    id: int
    definition: EntityDef
    owner: int | None
    tile: Tile
    size: int
    health: int
    parts: int = 0
    turns: int = 0
    storeys: int = 0
    hits: int = 0
    lacks: str | None = None
    stunned_until: int = 0
    motion: Motion | None = None
    """Internal: ask `position`."""
    alive: bool = True
    _states: dict[str, Stored] = field(default_factory=dict)
    stacks: tuple[Stack, ...] = ()
    """Internal: ask `statuses`."""
    loan: Loan | None = None
    """Internal: ask `on_loan`."""
    stirred: int = -1
    """Internal: the last tick at which it set effects off."""

    _ranges = {
        "size": range(1, 9),
        "health": range(1_000_000_001),
        "parts": range(-1_000_000, 1_000_001),
        "turns": range(4),
        "storeys": range(10_001),
        "hits": range(1_000_000_001),
        "stunned_until": range(2**63),
    }

    def __repr__(self) -> str:
        standing = f"health {self.health}" if self.alive else "gone"
        return f"<{self.definition.id} {self.id}, owner {self.owner}, at {self.tile}, {standing}>"

    @property
    def roles(self) -> frozenset[str]:
        """The roles that its behaviours give it: `Role.FIRES in entity.roles`."""
        return self.definition.roles

    @property
    def is_unit(self) -> bool:
        """Whether it moves and fills no tile."""
        return self.definition.traits.is_unit

    @property
    def centre(self) -> Tile:
        """The entity's middle tile; of four, the one of highest x and z."""
        return self.tile[0] + self.size // 2, self.tile[1] + self.size // 2

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The tiles that the entity covers."""
        return (self.tile,) if self.size == 1 else tuple(square(self.tile, self.size))

    @property
    def on_board(self) -> bool:
        """Internal: false only for the bearers of a mode's triggers and auras."""
        return self.id > 0

    @property
    def on_loan(self) -> bool:
        """Whether it will go back to another owner."""
        return self.loan is not None

    @property
    def ready_at(self) -> int:
        """Internal: the tick by which any stun has worn off and its first weapon has reloaded."""
        weapons = self.definition.traits.weapons
        loaded: int = self._states[weapons[0].slot].get("ready_at", 0) if weapons else 0
        return loaded if loaded > self.stunned_until else self.stunned_until

    @property
    def statuses(self) -> tuple[str, ...]:
        """The full id of each status that it has, once for each stack that counts."""
        derivation = derivation_of(self.definition)
        return () if derivation is None else derivation.statuses

    def newest_stack(self, status: str) -> Stack | None:
        """Internal: its newest stack of a status, which says who gave it, and until when."""
        return next((stack for stack in reversed(self.stacks) if stack.status == status), None)

    def standing_on(self, tick: int) -> Tile:
        """A building's corner, or the tile that a unit is over at a tick."""
        if self.motion is None or tick >= self.motion.arrives:
            return self.tile
        x, _, z = self.position(tick)
        return int(x), int(z)

    def position(self, tick: float, height: float = 0.0) -> Point:
        """The point above its middle at a tick, which may be a fraction."""
        tile, half, motion = self.tile, self.size / 2, self.motion
        x, z = tile[0] + half, tile[1] + half
        if motion is not None and tick < motion.arrives:
            left = min(1.0, (motion.arrives - tick) / (motion.arrives - motion.departs))
            x, z = x + (motion.start[0] - x) * left, z + (motion.start[2] - z) * left
        return x, height, z

    def behaviour(self, kind: type[B]) -> B | None:
        """Its first behaviour of a class or a subclass."""
        for behaviour in self.definition.behaviours.values():
            if isinstance(behaviour, kind):
                return behaviour
        return None


new_entity = Entity._builder()
"""Makes an entity from a scope and its fields."""
shallow_copy = Entity._copier()
"""Copies an entity into a scope. The two share their `_states`."""
