"""Setting off statuses and effects in a skirmish, where they might otherwise never run."""

from collections.abc import Mapping
from typing import cast

from cannonade_core.api import Cause, Definition, Effect, Entity, Match, Role
from cannonade_core.sim.values.definition import Address


class Stimuli(Definition):
    """What a skirmish sets off every few seconds, for each side.

    `tables` are the addresses of tables of effects, and `kinds` are effects to run with their
    defaults. They run on the side's entity of the definition `bearer`.
    """

    bearer: str = ""
    statuses: tuple[str, ...] = ()
    tables: tuple[Address, ...] = ()
    kinds: tuple[str, ...] = ()

    def set_off(self, match: Match) -> None:
        """Give the statuses and run the effects, once."""
        for seat in range(len(match.seats)):
            own = match.entities.owned_by(seat)
            enemy = next((e for e in match.entities if match.is_enemy(seat, e)), None)
            walls = [entity for entity in own if Role.SEALS in entity.roles]
            for status in self.statuses:
                for entity in [entity for entity in own if entity not in walls[1:]]:
                    match.apply_status(entity, status, by=enemy)
            if bearer := next((e for e in own if e.definition.id == self.bearer), None):
                self._run(bearer, enemy, match)

    def _run(self, bearer: Entity, enemy: Entity | None, match: Match) -> None:
        cause = Cause.of(bearer, match, enemy, enemy.centre if enemy else None)
        for address in self.tables:
            match.run_effects(cast("Mapping[str, Effect]", match.catalog.at(address)), cause)
        for kind in self.kinds:
            effect = cast("Effect", match.catalog.mechanics[Effect.registry][kind]())
            if bearer.alive:
                effect.on_entity(bearer, cause, match)
            effect.on_tile(bearer.centre, cause, match)
            effect.on_seat(bearer.owner, cause, match)
