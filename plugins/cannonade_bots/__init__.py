"""The computer's players, and the planner that they share with other mods' bots."""

from cannonade_bots.planner.breach import cheapest_breach
from cannonade_bots.planner.pieces import Move, best_placement, piece_in_hand
from cannonade_bots.planner.rings import cheapest_ring
from cannonade_bots.planner.survey import Survey
from cannonade_bots.strategies import Dormant, Knight, Squire, Warlord
from cannonade_core.api import Strategy, hookimpl

__all__ = [
    "Dormant",
    "Knight",
    "Move",
    "Squire",
    "Survey",
    "Warlord",
    "best_placement",
    "cheapest_breach",
    "cheapest_ring",
    "piece_in_hand",
]


@hookimpl
def cannonade_strategies() -> dict[str, type[Strategy]]:
    return {"dormant": Dormant, "squire": Squire, "knight": Knight, "warlord": Warlord}
