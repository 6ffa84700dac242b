"""Helpers that the game's own plugins share with the core. They may change in any release.

A name moves to `cannonade_core.api` once a mod needs it, and is promised from then on.
"""

from cannonade_core.sim.effects.effect import effects_in_words
from cannonade_core.sim.effects.vocabulary import ActivityName, CounterName, Filter, Per
from cannonade_core.sim.effects.wording import (
    conditions_in_words,
    name_of,
    per_in_words,
    selection_in_words,
)
from cannonade_core.sim.mechanics.rule_set import PRIZES
from cannonade_core.sim.screen.key_names import hint_for_button
from cannonade_core.sim.state.bit_grid import BitGrid
from cannonade_core.sim.state.flood import grown, tiles_of
from cannonade_core.sim.values.conventions import HOME_LAYER, zone_layer
from cannonade_core.sim.values.definition import Translatable
from cannonade_core.sim.values.space import gap
from cannonade_core.spelling import suggestion

__all__ = [
    "HOME_LAYER",
    "PRIZES",
    "ActivityName",
    "BitGrid",
    "CounterName",
    "Filter",
    "Per",
    "Translatable",
    "conditions_in_words",
    "effects_in_words",
    "gap",
    "grown",
    "hint_for_button",
    "name_of",
    "per_in_words",
    "selection_in_words",
    "suggestion",
    "tiles_of",
    "zone_layer",
]
