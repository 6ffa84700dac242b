"""A mod imports one that it requires as `cannonade_<id>`, and is reloaded with it."""

from cannonade_masonry import Mason

from cannonade_core.api import Behaviour, Damaged, Entity, Match, Role, Spawned, hookimpl


class MasterMason(Mason):
    """Mends as a mason does, and with nothing to mend adds storeys to walls."""

    hears = (Damaged, Spawned)

    def jobs(self, entity: Entity, match: Match) -> list[Entity]:
        near = match.entities.near(entity.centre, self.radius)
        low = [
            b for b in near if b.owner == entity.owner and Role.STACKS in b.roles and not b.storeys
        ]
        return super().jobs(entity, match) or low

    def work(self, building: Entity, match: Match) -> None:
        if building.health < building.definition.health:
            super().work(building, match)
        else:
            match.stack(building)


@hookimpl
def cannonade_behaviours() -> dict[str, type[Behaviour]]:
    return {"master_mason": MasterMason}
