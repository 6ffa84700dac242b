"""The index that finds a match's entities by id, tile, role and what they listen to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cannonade_core.sim.content.entries import EntityDef, UnitDef
from cannonade_core.sim.mechanics.behaviour import Role, Weapon
from cannonade_core.sim.state.board import Board
from cannonade_core.sim.state.codec import Codec, Context, codec_for, typed
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.watchers import Watchers
from cannonade_core.sim.values.events import Enclosed, Event, Opened
from cannonade_core.sim.values.space import Tile

WATCHING, ENCLOSABLE, HEARING_OWN = ("watching",), ("enclosable",), ("hearing own",)


class Entities:
    """The entities of a match. Every list is a new one, oldest first."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._all: dict[int, Entity] = {}
        # By role, by class of event heard, and under "units", "showing", "controlled", "supply".
        self._groups: dict[object, dict[int, Entity]] = {}
        self._unsorted: set[object] = set()
        self._regrouped = 0
        # Whether any entity has ever heard its own events. Most matches have none, and pay nothing.
        self._hear_own = False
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
        among = self._all if role is None else self._sorted(role)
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
            twin._groups = {
                key: {n: copies[n] for n in entities._sorted(key) if n > 0}
                for key in entities._groups
            }
            twin._hear_own = entities._hear_own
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
            seals = Role.SEALS in entity.roles
            self._board._fill(entity.tile, entity.size, entity.id, entity.owner, seals)
        elif Role.BLOCKS in entity.roles:
            self._board._block(entity.tile, 1)
        self._add(entity)

    def _count(self, key: object) -> int:
        return len(self._groups.get(key, ()))

    def _group(self, key: object) -> list[Entity]:
        return list(self._sorted(key).values()) if self._groups.get(key) else []

    def _sorted(self, key: object) -> dict[int, Entity]:
        """A group, oldest first. An entity that joins it late puts it out of order."""
        if self._unsorted and key in self._unsorted:
            self._unsorted.remove(key)
            self._groups[key] = dict(sorted(self._groups[key].items()))
        return self._groups.get(key, {})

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
            for _, radius in traits_of(entity.definition).watching:
                self._watcher_index.add(entity.id, corner, entity.size, radius)

    def _regroup(self, entity: Entity, old: EntityDef | None) -> None:
        """Move an entity from the groups of its old definition to those of its present one."""
        before = traits_of(old).groups if old else ()
        now = traits_of(entity.definition).groups
        if before != now:
            self._regrouped += 1
            self._hear_own |= bool(traits_of(entity.definition).own_events)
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

    def _add(self, entity: Entity) -> None:
        self._all[entity.id] = entity
        traits = traits_of(entity.definition)
        for key in traits.groups:
            self._groups.setdefault(key, {})[entity.id] = entity
        if traits.own_events:
            self._hear_own = True
        if self._watcher_index is not None:
            self._index_watcher(entity)

    def _discard(self, entity: Entity) -> None:
        self._gone[entity.id] = self._all.pop(entity.id)
        for key in traits_of(entity.definition).groups:
            self._groups[key].pop(entity.id, None)


@dataclass(frozen=True, slots=True)
class Traits:
    """What the match needs to know of a definition to keep its entities cheaply."""

    groups: tuple[object, ...]
    """The groups in which `Entities` keeps them."""
    own_events: tuple[type[Event], ...]
    watching: tuple[tuple[str, int], ...]
    """The slots that watch their surroundings, each with its radius."""
    weapons: tuple[tuple[str, Weapon, bool], ...]
    """Each weapon's slot, the weapon, and whether its `ready_at` alone says when it is loaded."""


def traits_of(definition: EntityDef) -> Traits:
    """The traits of a definition."""
    # Kept on the definition, as a cached property is: walls come and go by the thousand.
    traits: Traits | None = definition.__dict__.get("_traits")
    if traits is None:
        behaviours = definition.behaviours.values()
        own = tuple(kind for behaviour in behaviours for kind in behaviour.hears_own)
        radii = [(behaviour.slot, behaviour.watched_radius()) for behaviour in behaviours]
        watching = tuple((slot, radius) for slot, radius in radii if radius is not None)
        flags = {
            ("units",): isinstance(definition, UnitDef),
            ("showing",): any(behaviour.needs_call("show") for behaviour in behaviours),
            ("controlled",): any(behaviour.needs_call("controls") for behaviour in behaviours),
            ("supply",): bool(definition.produces or definition.consumes),
            WATCHING: bool(watching),
            ENCLOSABLE: Enclosed in own or Opened in own,
        }
        heard = [kind for behaviour in behaviours for kind in behaviour.hears]
        flagged = [key for key, has in flags.items() if has]
        groups = (*definition.roles, *heard, *flagged, *((*HEARING_OWN, kind) for kind in own))
        weapons = tuple(
            (slot, weapon, type(weapon).loaded is Weapon.loaded)
            for slot, weapon in definition.behaviours.items()
            if isinstance(weapon, Weapon)
        )
        traits = definition.__dict__["_traits"] = Traits(groups, own, watching, weapons)
    return traits
