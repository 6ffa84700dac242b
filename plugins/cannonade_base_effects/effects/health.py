"""The effects `damage`, `heal`, `stack` and `destroy`."""

from pydantic import Field

from cannonade_base_effects.bearer import lent_by
from cannonade_core.api import Catalog, Cause, Effect, Entity, Match, Role, Text, middle

# What bots take these to be worth, in points of damage.
_A_HIT, _A_BUILDING = 10, 40


class Damage(Effect):
    """Strikes each target, as a shell would."""

    amount: int = Field(ge=0, le=1_000_000, description="The damage.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        # A status that harms its bearer does so for whoever gave it.
        is_lent = entity.id == cause.bearer.entity and lent_by(self)
        by = cause.other if is_lent and cause.other else cause.bearer
        origin = middle(cause.tile) if cause.tile else None
        match.damage(entity, self.amount, attacker=by.owner, origin=origin, source=by.entity)

    def harm(self, catalog: Catalog) -> float:
        return self.amount

    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("deals {amount} damage to {whom}", amount=self.amount, whom=whom)


class Heal(Effect):
    """Gives each target health back, up to its full amount."""

    amount: int = Field(ge=0, le=1_000_000, description="The health.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        match.heal(entity, self.amount)

    def harm(self, catalog: Catalog) -> float:
        return -self.amount

    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("heals {whom} by {amount}", whom=whom, amount=self.amount)


class Stack(Effect):
    """Adds a storey, which soaks one whole hit, to each building."""

    at_most: int = Field(default=1, ge=1, le=8, description="The most storeys that it builds up.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        if not entity.is_unit and entity.storeys < self.at_most:
            match.stack(entity)

    def harm(self, catalog: Catalog) -> float:
        return -_A_HIT

    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("adds a storey to {whom}", whom=whom)


class Destroy(Effect):
    """Destroys each target, whatever its health. What is immune is spared, but for the bearer."""

    quietly: bool = Field(
        default=False, description="It only vanishes: no debris, no loss counted, no trigger."
    )

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        why = "erased" if self.quietly else "destroyed"
        if entity.id == cause.bearer.entity:
            match.remove(entity, why)
        elif Role.IMMUNE not in entity.roles:
            match.remove(entity, why, attacker=cause.owner, source=cause.bearer.entity)

    def harm(self, catalog: Catalog) -> float:
        return _A_BUILDING

    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("destroys {whom}", whom=whom)
