"""The hash of a match's state. `state_hash` is a method of `Match`."""

import json
from functools import partial
from hashlib import sha256
from operator import index
from typing import TYPE_CHECKING

from cannonade_core.sim.campaigns.levels import level_of
from cannonade_core.sim.content.digest import deciding_values
from cannonade_core.sim.snapshot import encoded

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def state_hash(match: "Match") -> str:
    """A digest of all that decides what happens next, bots aside. Equal on every platform.

    It covers the state, the seed, the code that is off, and the content's values but for text,
    looks and sounds. The order of a dict makes no difference, nor does a tuple for a list.
    """
    mode = match.mode
    parts = mode.rules, mode.buildings, mode.pieces, mode.triggers, mode.auras
    level = level_of(match.catalog, match.setup)
    in_play = partial(deciding_values, (*parts, level.goals) if level else parts)
    content = match.catalog.digest, match.cached("deciding values", in_play, stamp=id(mode))
    state = encoded(match, canonical=True)
    hashed = [match.setup.seed, content, state]
    text = json.dumps(hashed, sort_keys=True, default=index, check_circular=False)
    return sha256(text.encode()).hexdigest()[:32]
