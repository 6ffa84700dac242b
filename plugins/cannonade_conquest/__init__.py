"""The main rule set, its maps, and the sandbox's battles.

A mod that requires `conquest` may import and subclass what is named here.
"""

from cannonade_conquest.castle import Castle
from cannonade_conquest.maps.generators import Coast, Mirrored
from cannonade_conquest.phases import battle
from cannonade_conquest.rules import Conquest
from cannonade_conquest.sandbox.rules import Sandbox
from cannonade_conquest.waves import Waves
from cannonade_core.api import Behaviour, Entity, MapGenerator, Match, RuleSet, hookimpl

__all__ = ["Castle", "Coast", "Conquest", "Mirrored", "Sandbox", "Waves"]


@hookimpl
def cannonade_behaviours() -> dict[str, type[Behaviour]]:
    return {"castle": Castle}


@hookimpl
def cannonade_rulesets() -> dict[str, type[RuleSet]]:
    return {"conquest": Conquest, "sandbox": Sandbox, "waves": Waves}


@hookimpl
def cannonade_map_generators() -> dict[str, type[MapGenerator]]:
    return {"coast": Coast, "mirrored": Mirrored}


@hookimpl
def cannonade_damage(
    match: Match, entity: Entity, damage: int, attacker: int | None
) -> float | None:
    rules = match.rules
    # A failing `isinstance` is slow on a pydantic class, and the lab strikes many blows.
    if type(rules) is not Sandbox and isinstance(rules, Conquest):
        return battle.take_blow(rules, entity, damage, attacker, match)
    return None
