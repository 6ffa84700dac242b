"""The effects `status` and `clear`."""

from pydantic import Field

from cannonade_base_effects.bearer import lent_by
from cannonade_base_effects.effects.parameters import Lasting
from cannonade_core.api import Cause, Effect, Entity, Match, StatusId


class GiveStatus(Lasting):
    """Gives each target a stack of a status. `seconds` or `rounds` override the status's own."""

    id: StatusId = Field(description="The status.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        # A status that spreads stays the work of whoever began it.
        by = cause.other if lent_by(self) and cause.other else cause.bearer
        match.apply_status(entity, self.id, by=by, seconds=self.seconds, rounds=self.rounds)


class ClearStatus(Effect):
    """Takes a status off each target, but for the stacks that an aura keeps up."""

    id: StatusId = Field(description="The status.")
    amount: int | None = Field(
        default=None, ge=1, le=100, description="How many stacks, oldest first; all if absent."
    )

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        match.clear_status(entity, self.id, stacks=self.amount)
