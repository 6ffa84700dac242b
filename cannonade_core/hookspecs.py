"""Every hook that a plugin can implement. Hooks run in load order; wrappers are refused.

An implementation may leave out arguments that it does not need.
"""

from collections.abc import Iterable, Mapping

import pluggy

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.effects.effect import Effect
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.map_generator import MapGenerator
from cannonade_core.sim.mechanics.recipe import Recipe
from cannonade_core.sim.mechanics.rule_set import RuleSet
from cannonade_core.sim.mechanics.shot import ProjectileKind
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.problem import Finding

PROJECT = "cannonade"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def cannonade_behaviours() -> Mapping[str, type[Behaviour]]:
    """Register behaviours by name, for `[behaviours.<name>]` in a building or a unit."""


@hookspec
def cannonade_effects() -> Mapping[str, type[Effect]]:
    """Register effects by name, for `effects.<name>` in a trigger or a projectile."""


@hookspec
def cannonade_named_events() -> Mapping[str, type[Event]]:
    """Name events of your own, so that a trigger can have `on = "<name>"`.

    The event's field `entity` holds the id of the entity whose triggers hear it. It may have the
    fields `other`, another id, and `tile`.
    """


@hookspec
def cannonade_projectile_kinds() -> Mapping[str, type[ProjectileKind]]:
    """Register ways to fly by name, for `kind` under `[flight]` in a projectile."""


@hookspec
def cannonade_recipes() -> Mapping[str, type[Recipe]]:
    """Register kinds of recipe by name, for `[recipes.<name>]` in a building."""


@hookspec
def cannonade_strategies() -> Mapping[str, type[Strategy]]:
    """Register strategies by name. Each is a bot at once; a file in bots/ can vary it."""


@hookspec
def cannonade_rulesets() -> Mapping[str, type[RuleSet]]:
    """Register rule sets by name, for `kind` under `[rules]` in a mode."""


@hookspec
def cannonade_map_generators() -> Mapping[str, type[MapGenerator]]:
    """Register map generators by name, for `kind` under `[map]` in a mode."""


@hookspec
def cannonade_entry_kinds() -> Iterable[type[Entry]]:
    """Register new folders of data, each an `Entry` subclass that names its `folder`.

    Any mod may then have that folder, with inheritance, patches and validation as for buildings.
    Read the entries with `catalog.of(TheClass)`.
    """


@hookspec
def cannonade_checks(catalog: Catalog) -> Iterable[Finding]:
    """Report mistakes across entries. Called on every load, once all entries are read."""


@hookspec
def cannonade_event(match: Match, event: Event) -> None:
    """Hear every event of every match, after the rule set and before the behaviours."""


@hookspec
def cannonade_damage(
    match: Match, entity: Entity, damage: int, attacker: int | None
) -> float | None:
    """Alter a blow before it lands: return the damage to do, or None to leave it.

    Each hook gets the result of the one before. `attacker` is a seat.
    """
