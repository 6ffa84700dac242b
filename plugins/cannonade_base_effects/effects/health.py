"""The effects `damage`, `heal`, `stack` and `destroy`."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from pydantic import Field

from cannonade_base_effects.bearer import lent_by
from cannonade_base_effects.effects.parameters import Scaled
from cannonade_core.api import Catalog, Cause, Effect, Entity, Match, Objection, Role, Text, middle
from cannonade_core.unstable import per_in_words

# What bots take these to be worth, in points of damage.
_A_HIT, _A_BUILDING = 10, 40
_MOST_POINTS = 1_000_000_000


class HealthChange(Scaled):
    """An effect that takes or gives health: an amount, a share of the target's, or both."""

    amount: int | None = Field(default=None, ge=0, le=1_000_000, description="Points of health.")
    share: float | None = Field(
        default=None, gt=0, le=1, description="A share of the target's full health, rounded up."
    )

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        if self.amount is None and self.share is None:
            hint = "add amount = 10, or share = 0.25"
            yield Objection("", "it does not say how much", hint, "missing-key")

    def _points(self, full_health: int) -> int:
        # The margin keeps 0.1 of 30, which floats store a hair over 3, from rounding up.
        return (self.amount or 0) + ceil((self.share or 0) * full_health - 1e-9)

    def _points_for(self, entity: Entity, cause: Cause, match: Match) -> int:
        return min(self.scaled(self._points(entity.definition.health), cause, match), _MOST_POINTS)

    # Translators: so many points of damage or healing, and a share of full health.
    def _points_in_words(self) -> Text:
        if self.share is None:
            return Text("{amount}", amount=self.amount or 0)
        share = Text("{share:g}%", share=100 * self.share)
        return (
            Text("{amount} and {share}", amount=self.amount, share=share) if self.amount else share
        )


class Damage(HealthChange):
    """Strikes each target, as a shell would."""

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        # A status that harms its bearer does so for whoever gave it.
        is_lent = entity.id == cause.bearer.entity and lent_by(self)
        by = cause.other if is_lent and cause.other else cause.bearer
        origin = middle(cause.tile) if cause.tile else None
        points = self._points_for(entity, cause, match)
        if points or self.per is None:
            match.damage(entity, points, attacker=by.owner, origin=origin, source=by.entity)

    def harm(self, catalog: Catalog) -> float:
        return self._points(_A_BUILDING)

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        words = Text("deals {amount} damage to {whom}", amount=self._points_in_words(), whom=whom)
        return per_in_words(words, self.per, catalog)


class Heal(HealthChange):
    """Gives each target health back, up to its full amount."""

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        match.heal(entity, self._points_for(entity, cause, match))

    def harm(self, catalog: Catalog) -> float:
        return -self._points(_A_BUILDING)

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        words = Text("heals {whom} by {amount}", whom=whom, amount=self._points_in_words())
        return per_in_words(words, self.per, catalog)


class Stack(Effect):
    """Adds a storey, which soaks one whole hit, to each building."""

    at_most: int = Field(default=1, ge=1, le=8, description="The most storeys that it builds up.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        if not entity.is_unit and entity.storeys < self.at_most:
            match.stack(entity)

    def harm(self, catalog: Catalog) -> float:
        return -_A_HIT

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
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

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("destroys {whom}", whom=whom)
