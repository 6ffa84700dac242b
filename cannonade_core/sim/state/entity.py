"""Buildings and units in a match, and the index that finds them by id, tile and role."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cannonade_core.sim.content.entries import EntityDef, UnitDef
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role
from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.state.board import Board
from cannonade_core.sim.state.checked import Checked
from cannonade_core.sim.state.codec import Codec, Context, codec_for, typed
from cannonade_core.sim.values.space import Point, Tile, square

B = TypeVar("B", bound=Behaviour)


@dataclass(frozen=True, slots=True)
class Motion:
    """A unit's way from `start`, at the tick `departs`, to its tile, at `arrives`."""

    start: Point
    departs: int
    arrives: int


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
        return self.definition.folder == UnitDef.folder

    @property
    def centre(self) -> Tile:
        """The entity's middle tile; of four, the one of highest x and z."""
        return self.tile[0] + self.size // 2, self.tile[1] + self.size // 2

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The tiles that the entity covers."""
        return (self.tile,) if self.size == 1 else tuple(square(self.tile, self.size))

    def position(self, tick: float, height: float = 0.0) -> Point:
        """The point above its middle at a tick, which may be a fraction."""
        x, z = self.tile[0] + self.size / 2, self.tile[1] + self.size / 2
        motion = self.motion
        if motion is not None and tick < motion.arrives:
            left = min(1.0, (motion.arrives - tick) / (motion.arrives - motion.departs))
            x, z = x + (motion.start[0] - x) * left, z + (motion.start[2] - z) * left
        return x, height, z

    def behaviour(self, kind: type[B]) -> B | None:
        """Its first behaviour of a class or a subclass."""
        return next((b for b in self.definition.behaviours.values() if isinstance(b, kind)), None)


new_entity = Entity._builder()
"""Makes an entity from a scope and its fields."""


class Entities:
    """The entities of a match. Every list is a new one, oldest first."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._all: dict[int, Entity] = {}
        # By role, by class of event heard, and under "units", "showing", "controlled", "supply".
        self._groups: dict[object, dict[int, Entity]] = {}

    def __iter__(self) -> Iterator[Entity]:
        """`for entity in match.entities` goes through them all."""
        return iter(list(self._all.values()))

    def __len__(self) -> int:
        """The number of entities."""
        return len(self._all)

    def get(self, entity: int | None) -> Entity | None:
        """The entity with an id, unless it is gone."""
        return self._all.get(entity or 0)

    def at(self, tile: Tile | None) -> Entity | None:
        """The building on a tile. Off the board, or without a tile, there is none."""
        if tile is None or tile not in self._board:
            return None
        return self._all.get(self._board.occupant.item(tile[0], tile[1]))

    def near(self, tile: Tile, radius: int) -> list[Entity]:
        """The buildings with a tile within so many steps of this one."""
        x, z = tile
        area = self._board.occupant[
            max(0, x - radius) : max(0, x + radius + 1), max(0, z - radius) : max(0, z + radius + 1)
        ]
        return [self._all[entity] for entity in sorted(set(area[area > 0].tolist()))]

    def units(self) -> list[Entity]:
        """The entities that move."""
        return self._group(("units",))

    def with_role(self, role: str) -> list[Entity]:
        """The entities that have a role, whoever owns them."""
        return self._group(role)

    def owned_by(self, seat: int | None, role: str | None = None) -> list[Entity]:
        """A seat's entities, or nobody's, and of those only the ones with a role if given."""
        among = self._all if role is None else self._groups.get(role, {})
        return [entity for entity in among.values() if entity.owner == seat]

    @classmethod
    def _codec(cls) -> Codec:
        one = codec_for(Entity)

        def encode(entities: Entities, context: Context) -> list[Any]:
            return [one.encoded(entity, context) for entity in entities._all.values()]

        def decode(data: Any, context: Context) -> Entities:
            entities = cls(context.board)
            for each in typed(data, list):
                entities._restore(one.decode(each, context))
            return entities

        def copy(entities: Entities, context: Context) -> Entities:
            twin = cls(context.board)
            twin._all = copies = {n: one.copied(e, context) for n, e in entities._all.items()}
            twin._groups = {k: {n: copies[n] for n in ids} for k, ids in entities._groups.items()}
            return twin

        return Codec(decode, encode, copy)

    def _restore(self, entity: Entity) -> None:
        """Add a decoded entity. Raises `ValueError` if no match could have had it."""
        entity._validate()
        if not entity.alive or entity.id <= next(reversed(self._all), 0) or entity.id >= 2**31:
            raise ValueError(f"the entity {entity.id} is gone or out of order")
        if entity.motion and entity.motion.arrives <= entity.motion.departs:
            raise ValueError(f"the entity {entity.id} arrives before it departs")
        if not entity.is_unit:
            if any(tile not in self._board or self._board.occupant[tile] for tile in entity.tiles):
                raise ValueError(f"the entity {entity.id} does not fit")
            seals = Role.SEALS in entity.roles
            self._board._fill(entity.tile, entity.size, entity.id, entity.owner, seals)
        self._add(entity)

    def _count(self, key: object) -> int:
        return len(self._groups.get(key, ()))

    def _group(self, key: object) -> list[Entity]:
        group = self._groups.get(key)
        return list(group.values()) if group else []

    def _add(self, entity: Entity) -> None:
        self._all[entity.id] = entity
        for key in group_keys(entity.definition):
            self._groups.setdefault(key, {})[entity.id] = entity

    def _discard(self, entity: Entity) -> None:
        del self._all[entity.id]
        for key in group_keys(entity.definition):
            self._groups[key].pop(entity.id, None)


def group_keys(definition: EntityDef) -> tuple[object, ...]:
    """The groups in which `Entities` keeps an entity of this definition."""
    # Kept on the definition, as a cached property is: walls come and go by the thousand.
    keys: tuple[object, ...] | None = definition.__dict__.get("_group_keys")
    if keys is None:
        behaviours = definition.behaviours.values()
        flags = {
            "units": isinstance(definition, UnitDef),
            "showing": any(type(b).show is not Behaviour.show for b in behaviours),
            "controlled": any(type(b).controls is not Behaviour.controls for b in behaviours),
            "supply": bool(definition.produces or definition.consumes),
        }
        heard = [kind for behaviour in behaviours for kind in behaviour.hears]
        keys = (*definition.roles, *heard, *[(name,) for name, has in flags.items() if has])
        definition.__dict__["_group_keys"] = keys
    return keys
