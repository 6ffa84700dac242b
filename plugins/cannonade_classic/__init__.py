"""Classic: two banks, a river, and eight rounds of battle and repair."""

from cannonade_classic.bombard import Bombard, Plus
from cannonade_classic.keep import Keep
from cannonade_classic.river import River
from cannonade_classic.rules import Classic
from cannonade_core.api import Behaviour, MapGenerator, ProjectileKind, RuleSet, hookimpl

__all__ = ["Bombard", "Classic", "Keep", "Plus", "River"]


@hookimpl
def cannonade_rulesets() -> dict[str, type[RuleSet]]:
    return {"classic": Classic}


@hookimpl
def cannonade_map_generators() -> dict[str, type[MapGenerator]]:
    return {"river": River}


@hookimpl
def cannonade_behaviours() -> dict[str, type[Behaviour]]:
    return {"bombard": Bombard, "keep": Keep}


@hookimpl
def cannonade_projectile_kinds() -> dict[str, type[ProjectileKind]]:
    return {"plus": Plus}
