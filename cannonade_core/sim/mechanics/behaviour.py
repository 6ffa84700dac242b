"""The base classes of what a building or a unit does, and the roles that they give it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from inspect import cleandoc
from typing import TYPE_CHECKING, ClassVar

from cannonade_core.sim.mechanics.mechanic import Mechanic, S_co, Stateful
from cannonade_core.sim.mechanics.state import view_of
from cannonade_core.sim.values.alarms import WAKE
from cannonade_core.sim.values.cues import Mark
from cannonade_core.sim.values.events import Damaged, Event, Removed
from cannonade_core.sim.values.space import Tile, distance, middle
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.content.catalog import Catalog
    from cannonade_core.sim.effects.effect import Influence
    from cannonade_core.sim.effects.vocabulary import Targets
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.mechanics.display import Control
    from cannonade_core.sim.mechanics.types import Command
    from cannonade_core.sim.state.entity import Entity


class Role(StrEnum):
    """What an entity is for. Rule sets and bots go by roles, never by ids.

    A plugin may use words of its own as roles too.
    """

    SEALS = "seals"
    """The entity is a wall."""
    ANCHORS = "anchors"
    """Its owner may build near it."""
    STACKS = "stacks"
    """It can take a storey."""
    FIRES = "fires"
    """It has a `Weapon`."""
    DEFENDS = "defends"
    """It guards what stands near it."""
    SUPPLIES = "supplies"
    """It has `produces`."""
    CASTLE = "castle"
    """It is what seats hold and lose."""
    IMMUNE = "immune"
    """It takes no damage."""
    BLOCKS = "blocks"
    """Nothing can be built where this unit is."""
    UNIT = "unit"
    """It is a unit, and no building."""


class Behaviour(Mechanic):
    """One thing that a building or a unit does. It uses no time between its calls."""

    registry = "behaviours"

    roles: ClassVar[Collection[str]] = ()
    """The roles that it gives its entity."""
    hears: ClassVar[tuple[type[Event], ...]] = ()
    """The events that `on_event` gets."""
    hears_own: ClassVar[tuple[type[Event], ...]] = ()
    """The events that it gets only if they are its entity's own. That costs far less."""
    paced_by_budget: ClassVar[bool] = False
    """Internal: if so, `on_wake` waits while a tick is `busy`, and should `spend` its work."""
    needs_parts: ClassVar[tuple[str, ...]] = ()
    """The named parts that it moves. The validator warns of a model without them."""

    def state(self: Stateful[S_co], entity: "Entity") -> S_co:
        """This behaviour's `State` on an entity, to read and to write."""
        return view_of(self.State, entity._states[self.slot], entity._scope)

    def wake_at(self, entity: "Entity", match: "Match", tick: int | None) -> None:
        """Have `on_wake` called at a tick, the next at the earliest.

        A behaviour has one alarm on each entity: this replaces it, and None clears it.
        """
        match.state.set_alarm((WAKE, entity.id, self.slot), tick)

    def on_attached(self, entity: "Entity", match: "Match") -> None:
        """Called when the entity appears, or gains this behaviour in a reload."""

    def on_redefined(self, entity: "Entity", match: "Match") -> None:
        """Called when a reload or a status has changed this behaviour's parameters."""

    def on_detached(self, entity: "Entity", match: "Match") -> None:
        """Called just before the entity loses this behaviour, as when its status ends."""

    def watched_radius(self) -> int | None:
        """Internal: `on_wake` is called after anything so near comes, goes or changes hands."""
        return None

    def area_of_effect(self) -> "Targets | None":
        """What it acts on within a radius of its entity, if anything. The ghost shows it."""
        return None

    def influences(self, catalog: "Catalog") -> "Iterable[Influence]":
        """Roughly what it does to others besides firing, so that bots can judge it."""
        return ()

    def book_lines(self, catalog: "Catalog") -> Iterable[Text]:
        """Sentences that tell a player what it does. With none, the book lists its numbers."""
        return ()

    @classmethod
    def book_summary(cls) -> str:
        """Internal: the first paragraph of its docstring, which the book shows."""
        first = cleandoc(cls.__doc__ or "").split("\n\n")[0]
        return first.replace("\n", " ").replace("`", "")

    def needs_call(self, method: str) -> bool:
        """Internal: whether `show` or `controls` has anything to give with these parameters."""
        return getattr(type(self), method) is not getattr(Behaviour, method)

    def on_wake(self, entity: "Entity", match: "Match") -> None:
        """Called at the tick asked for with `wake_at`."""

    def on_event(self, entity: "Entity", match: "Match", event: Event) -> None:
        """Called for each event of a class in `hears`, wherever on the board it happened."""

    def soak(self, entity: "Entity", match: "Match", damage: int) -> float:
        """Return how much of the damage reaches the entity."""
        return damage

    def on_damaged(self, entity: "Entity", match: "Match", event: Damaged) -> None:
        """Called when the entity has survived a blow."""

    def on_removed(self, entity: "Entity", match: "Match", event: Removed) -> None:
        """Called when the entity has left the board. Its tiles are free again."""

    def show(self, entity: "Entity", match: "Match") -> Iterable[Mark]:
        """The marks to draw now. It may be called in every frame, and must change nothing."""
        return ()

    def controls(self, entity: "Entity", match: "Match") -> "Iterable[Control]":
        """The buttons that it gives its owner now, while it is working. It must change nothing.

        Their actions come to `judge` and `perform` here, and not to the rule set.
        """
        return ()

    def judge(self, entity: "Entity", match: "Match", command: "Command") -> Text | None:
        """Why this entity refuses one of its commands, or None. It must change nothing."""
        return None

    def perform(self, entity: "Entity", match: "Match", command: "Command") -> None:
        """Carry out one of its commands. Of a seat's entities, the oldest that allows it does."""


@dataclass(frozen=True, slots=True)
class Firepower:
    """What a weapon can do, for bots and the book. `reload` is in seconds, ranges in tiles.

    `slowdown` multiplies `reload` for each hit that the weapon's entity has survived.
    """

    damage: int
    reload: float
    min_range: float
    max_range: float
    projectile: str | None = None
    slowdown: float = 1.0
    """What each hit that the weapon survives multiplies `reload` by."""


class Weapon(Behaviour):
    """A behaviour that fires where its owner points. Write `firepower` and `fire`."""

    roles = (Role.FIRES,)

    class State(Behaviour.State):
        ready_at: int = 0

    def firepower(self) -> Firepower:
        """Return this weapon's damage, reload time and range."""
        raise NotImplementedError(f"{type(self).__name__} needs a firepower() method")

    def loaded(self, entity: "Entity", match: "Match") -> bool:
        """Whether it could fire now. By default, once the state's `ready_at` has come."""
        return self.state(entity).ready_at <= match.tick

    def reaches(self, entity: "Entity", match: "Match", tile: Tile) -> bool:
        """Whether a tile is in range."""
        power = self.firepower()
        away = distance(entity.position(match.tick), middle(tile))
        return power.min_range <= away <= power.max_range

    def fire(self, entity: "Entity", match: "Match", tile: Tile) -> None:
        """Fire and begin to reload. It is called only if working, loaded and in range."""
        raise NotImplementedError(f"{type(self).__name__} needs a fire() method")
