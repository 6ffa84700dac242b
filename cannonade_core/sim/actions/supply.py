"""Handing what a seat produces to what consumes it."""

from collections import Counter
from collections.abc import Iterable

from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity


def share_out(entities: Iterable[Entity]) -> dict[int | None, Counter[str]]:
    """Set what each entity lacks, serving the oldest first, and give each owner's leftovers.

    One left short takes nothing and produces nothing. Chains work in any order of building.
    """
    pools: dict[int | None, Counter[str]] = {}
    waiting = []
    for entity in entities:
        set_unchecked(entity, "lacks", None)
        pool = pools.setdefault(entity.owner, Counter())
        if any(entity.definition.consumes.values()):
            waiting.append(entity)
        else:
            pool.update(entity.definition.produces)
    position = 0
    while position < len(waiting):
        entity = waiting[position]
        pool, needs = pools[entity.owner], entity.definition.consumes
        set_unchecked(entity, "lacks", next((n for n in needs if pool[n] < needs[n]), None))
        if entity.lacks is not None:
            position += 1
            continue
        pool.subtract(needs)
        pool.update(entity.definition.produces)
        del waiting[position]
        if entity.definition.produces:
            position = 0
    return pools
