"""Triggers, auras, walkers and the effects with which data makes new ideas."""

from cannonade_base_effects.aura import Aura
from cannonade_base_effects.effects import (
    count,
    cues,
    each,
    endings,
    health,
    launch,
    offer,
    push,
    spawn,
    statuses,
    terrain,
    transfer,
)
from cannonade_base_effects.trigger import Trigger
from cannonade_base_effects.walker import Walker
from cannonade_core.api import Behaviour, Effect, hookimpl

__all__: list[str] = []


@hookimpl
def cannonade_behaviours() -> dict[str, type[Behaviour]]:
    return {"aura": Aura, "trigger": Trigger, "walker": Walker}


@hookimpl
def cannonade_effects() -> dict[str, type[Effect]]:
    return {
        "beam": cues.ShowBeam,
        "burst": cues.ShowBurst,
        "clear": statuses.ClearStatus,
        "count": count.Count,
        "damage": health.Damage,
        "destroy": health.Destroy,
        "each": each.Each,
        "heal": health.Heal,
        "launch": launch.Launch,
        "lose": endings.Lose,
        "offer": offer.MakeOffer,
        "push": push.Push,
        "say": cues.Say,
        "sound": cues.PlaySound,
        "spawn": spawn.Spawn,
        "stack": health.Stack,
        "status": statuses.GiveStatus,
        "terrain": terrain.ChangeTerrain,
        "transfer": transfer.Transfer,
        "win": endings.Win,
    }
