"""The computer's players, and the planner that they share with other mods' bots."""

from cannonade_bots.ladder import Dormant, Knight, Squire, Warlord
from cannonade_core.api import Strategy, hookimpl

__all__ = ["Dormant", "Knight", "Squire", "Warlord"]


@hookimpl
def cannonade_strategies() -> dict[str, type[Strategy]]:
    return {"dormant": Dormant, "squire": Squire, "knight": Knight, "warlord": Warlord}
