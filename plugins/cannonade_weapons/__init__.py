"""Guns, defences, walls, ships, and the ways in which projectiles fly.

A mod that requires `weapons` may import and subclass what is named here.
"""

from cannonade_core.api import Behaviour, ProjectileKind, hookimpl
from cannonade_weapons.cannon import Cannon
from cannonade_weapons.flak import Flak
from cannonade_weapons.flights import Ballistic, Cluster, Plunging, Straight
from cannonade_weapons.passive import Immune, Wall
from cannonade_weapons.raider import Raider
from cannonade_weapons.rocket import Rocket
from cannonade_weapons.shield import Shield

__all__ = [
    "Ballistic",
    "Cannon",
    "Cluster",
    "Flak",
    "Immune",
    "Plunging",
    "Raider",
    "Rocket",
    "Shield",
    "Straight",
    "Wall",
]


@hookimpl
def cannonade_behaviours() -> dict[str, type[Behaviour]]:
    return {
        "cannon": Cannon,
        "flak": Flak,
        "immune": Immune,
        "raider": Raider,
        "rocket": Rocket,
        "shield": Shield,
        "wall": Wall,
    }


@hookimpl
def cannonade_projectile_kinds() -> dict[str, type[ProjectileKind]]:
    return {"ballistic": Ballistic, "cluster": Cluster, "plunging": Plunging, "straight": Straight}
