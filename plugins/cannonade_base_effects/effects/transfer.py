"""The effect `transfer`."""

from pydantic import Field

from cannonade_base_effects.effects.parameters import Lasting, Owner, seat_of
from cannonade_core.api import Cause, Entity, Match


class Transfer(Lasting):
    """Gives each target to another owner. With `seconds` or `rounds` it is a loan."""

    owner: Owner = Field(default="own", description="The bearer's owner, `other`'s, or nobody.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        if self.owner != "other" or cause.other is not None:
            owner = seat_of(self.owner, cause)
            match.transfer(entity, owner, seconds=self.seconds, rounds=self.rounds)
