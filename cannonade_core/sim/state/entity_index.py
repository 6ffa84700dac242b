"""The index that finds a match's entities by id, tile, role and what they listen to."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from cannonade_core.sim.content.catalog import Hook
from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.content.traits import CONTROLLED, HEARING_OWN, UNITS, WATCHING, Traits
from cannonade_core.sim.mechanics.behaviour import Role
from cannonade_core.sim.state.board import Board
from cannonade_core.sim.state.codec import Codec, Context, codec_for, typed
from cannonade_core.sim.state.entity import Entity, shallow_copy
from cannonade_core.sim.state.watchers import Watchers
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.space import Tile

_FIELDS = [field.name for field in fields(Entity)]
# These fields are all immutable, so their values can be a key.
_read_rest = attrgetter(*(n for n in _FIELDS if n not in ("id", "tile", "definition", "_states")))


@dataclass(slots=True)
class Audience:
    """Who hears the events of one class, besides the entities whose own they are."""

    rules: bool
    hooks: tuple[Hook, ...]
    entities: tuple[Entity, ...]
    anyone: bool


class Entities:
    """The entities of a match. Every list is a new one, oldest first."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._all: dict[int, Entity] = {}
        # By role, by class of event heard, and under the keys that `traits` names.
        self._groups: dict[object, dict[int, Entity]] = {}
        self._unsorted: set[object] = set()
        self._regrouped = 0
        # Whether any entity has ever heard its own events. Most matches have none, and pay nothing.
        self._hear_own = False
        # Likewise, whether any has ever heard that something was enclosed or opened.
        self._mind_enclosure = False
        # By class of event. Dropped when a listener comes, goes or changes, and in a reload.
        self._audiences: dict[type[Event], Audience] = {}
        self.ignored: set[type[Event]] = set()
        """Internal: classes of event that need not be made, as nobody hears or watches them."""
        self._bearers: dict[int, Entity] = {}
        self._gone: dict[int, Entity] = {}
        self._watcher_index: Watchers | None = None

    def __iter__(self) -> Iterator[Entity]:
        """`for entity in match.entities` goes through them all."""
        return iter(list(self._all.values()))

    def __len__(self) -> int:
        """The number of entities."""
        return len(self._all)

    def get(self, entity: int | None) -> Entity | None:
        """The entity with an id, unless it is gone."""
        return self._all.get(entity or 0) or self._bearers.get(entity or 0)

    def recall(self, entity: int | None) -> Entity | None:
        """The entity with an id, even if it has just gone and its events are still being heard."""
        return self.get(entity) or self._gone.get(entity or 0)

    def at(self, tile: Tile | None) -> Entity | None:
        """The building on a tile. Off the board, or without a tile, there is none."""
        board = self._board
        if tile is None or not (0 <= tile[0] < board.width and 0 <= tile[1] < board.depth):
            return None
        return self._all.get(board.occupant.item(tile[0], tile[1]))

    def near(self, tile: Tile, radius: int) -> list[Entity]:
        """The buildings with a tile within so many steps of this one."""
        x, z = tile
        area = self._board.occupant[
            max(0, x - radius) : max(0, x + radius + 1), max(0, z - radius) : max(0, z + radius + 1)
        ]
        return [self._all[entity] for entity in sorted(set(area[area > 0].tolist()))]

    def units(self) -> list[Entity]:
        """The entities that move."""
        return self._group(UNITS) if self._groups.get(UNITS) else []

    def with_controls(self) -> list[Entity]:
        """Internal: the entities that may offer a seat keys or buttons."""
        return self._group(CONTROLLED) if self._groups.get(CONTROLLED) else []

    def with_role(self, role: str) -> list[Entity]:
        """The entities that have a role, whoever owns them."""
        group = self._sorted(role) if self._unsorted else self._groups.get(role)
        return [*group.values()] if group else []

    def owners(self, role: str) -> set[int]:
        """Internal: the seats that have an entity with a role."""
        seats = set()
        for entity in self._groups.get(role, {}).values():
            if entity.owner is not None:
                seats.add(entity.owner)
        return seats

    def owned_by(self, seat: int | None, role: str | None = None) -> list[Entity]:
        """A seat's entities, or nobody's, and of those only the ones with a role if given."""
        among = self._all if role is None else self._sorted(role)
        return [entity for entity in among.values() if entity.owner == seat]

    @classmethod
    def _codec(cls) -> Codec:
        one = codec_for(Entity)

        def encode(entities: Entities, context: Context) -> list[Any]:
            # Most are walls, which differ from one another only in their id and tile.
            places = (_FIELDS.index("id"), _FIELDS.index("tile"))
            id_place, tile_place = places if context.canonical else ("id", "tile")
            alike: dict[object, Any] = {}
            rows = []
            for entity in entities._all.values():
                if entity.definition.traits.empty_states is None:
                    rows.append(one.encoded(entity, context))
                    continue
                key = id(entity.definition), _read_rest(entity)
                if (first := alike.get(key)) is None:
                    first = alike[key] = one.encoded(entity, context)
                rows.append(row := first.copy())
                row[id_place], row[tile_place] = entity.id, [*entity.tile]
            return rows

        def decode(data: Any, context: Context) -> Entities:
            entities = cls(context.board)
            for each in typed(data, list):
                entities._restore(one.decode(each, context))
            return entities

        def copy(entities: Entities, context: Context) -> Entities:
            twin = cls(context.board)
            twin._all = copies = {
                number: one.copied(entity, context)
                if entity.definition.traits.empty_states is None
                else shallow_copy(entity, context.scope)
                for number, entity in entities._all.items()
            }
            twin._groups = {
                key: {n: copies[n] for n in entities._sorted(key) if n > 0}
                for key in entities._groups
            }
            twin._hear_own, twin._mind_enclosure = entities._hear_own, entities._mind_enclosure
            twin._gone = {n: one.copied(e, context) for n, e in entities._gone.items()}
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
            seals = entity.definition.traits.seals
            self._board._fill(entity.tile, entity.size, entity.id, entity.owner, seals)
        elif Role.BLOCKS in entity.roles:
            self._board._block(entity.tile, 1)
        self._add(entity)

    def _count(self, key: object) -> int:
        return len(self._groups.get(key, ()))

    def _group(self, key: object) -> list[Entity]:
        return [*self._sorted(key).values()] if self._groups.get(key) else []

    def _sorted(self, key: object) -> dict[int, Entity]:
        """A group, oldest first. An entity that joins it late puts it out of order."""
        if self._unsorted and key in self._unsorted:
            self._unsorted.remove(key)
            self._groups[key] = dict(sorted(self._groups[key].items()))
        return self._groups.get(key) or {}

    def _is_heard(self, event: type[Event]) -> bool:
        """Whether some behaviour names this very class of event."""
        return bool(self._groups.get(event) or self._groups.get((*HEARING_OWN, event)))

    def _watchers(self) -> Watchers:
        if self._watcher_index is None:
            self._watcher_index = Watchers()
            for entity in self._group(WATCHING):
                self._index_watcher(entity)
        return self._watcher_index

    def _index_watcher(self, entity: Entity) -> None:
        if self._watcher_index is not None:
            corner = entity.tile if entity.on_board and not entity.is_unit else None
            for _, radius in entity.definition.traits.watching:
                self._watcher_index.add(entity.id, corner, entity.size, radius)

    def _regroup(self, entity: Entity, old: EntityDef | None) -> None:
        """Move an entity from the groups of its old definition to those of its present one."""
        before, now = old.traits.groups if old else (), entity.definition.traits.groups
        if before != now:
            self._regrouped += 1
            self._note_listener(entity.definition.traits)
            for key in set(before).difference(now):
                self._groups[key].pop(entity.id, None)
            for key in set(now).difference(before):
                if entity.on_board or not isinstance(key, str):
                    self._groups.setdefault(key, {})[entity.id] = entity
                    self._unsorted.add(key)
        self._index_watcher(entity)

    def _add_bearer(self, bearer: Entity) -> None:
        self._bearers[bearer.id] = bearer
        self._regroup(bearer, None)

    def _forget_audiences(self) -> None:
        self._audiences.clear()
        self.ignored.clear()

    def _note_listener(self, traits: Traits) -> None:
        self._forget_audiences()
        self._hear_own |= bool(traits.own_events)
        self._mind_enclosure |= traits.minds_enclosure

    def _add(self, entity: Entity) -> None:
        number, traits, groups = entity.id, entity.definition.traits, self._groups
        self._all[number] = entity
        for key in traits.groups:
            if key not in groups:
                groups[key] = {}
            groups[key][number] = entity
        if traits.listens:
            self._note_listener(traits)
        if self._watcher_index is not None:
            self._index_watcher(entity)

    def _discard(self, entity: Entity) -> None:
        self._gone[entity.id] = self._all.pop(entity.id)
        traits = entity.definition.traits
        for key in traits.groups:
            self._groups[key].pop(entity.id, None)
        if traits.listens:
            self._forget_audiences()
