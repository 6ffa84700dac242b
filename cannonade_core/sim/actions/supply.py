"""Handing what a seat produces to what consumes it."""

from collections.abc import Iterable, Mapping

from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.entity import Entity

Pool = dict[str, int]


def share_out(entities: Iterable[Entity]) -> dict[int | None, Pool]:
    """Set what each entity lacks, serving the oldest first, and give each owner's leftovers.

    One left short takes nothing and produces nothing. Chains work in any order of building.
    """
    pools: dict[int | None, Pool] = {}
    waiting = []
    for entity in entities:
        set_unchecked(entity, "lacks", None)
        pool = pools.setdefault(entity.owner, {})
        if any(entity.definition.consumes.values()):
            waiting.append(entity)
        else:
            _add(pool, entity.definition.produces, 1)
    position = 0
    while position < len(waiting):
        entity = waiting[position]
        pool, needs = pools[entity.owner], entity.definition.consumes
        short = [name for name in needs if pool.get(name, 0) < needs[name]]
        set_unchecked(entity, "lacks", short[0] if short else None)
        if short:
            position += 1
            continue
        _add(pool, needs, -1)
        _add(pool, entity.definition.produces, 1)
        del waiting[position]
        if entity.definition.produces:
            position = 0
    return pools


def _add(pool: Pool, amounts: Mapping[str, int], times: int) -> None:
    for name, amount in amounts.items():
        pool[name] = pool.get(name, 0) + times * amount
