"""The effect `transfer`."""

from pydantic import Field

from cannonade_base_effects.effects.parameters import Lasting, Owner, seat_of
from cannonade_core.api import Catalog, Cause, Entity, Match, Text

# What bots take it to be worth, in points of damage.
_TAKEN = 80


class Transfer(Lasting):
    """Gives each target to another owner. With `seconds` or `rounds` it is a loan."""

    owner: Owner = Field(default="own", description="The bearer's owner, `other`'s, or nobody.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        if self.owner != "other" or cause.other is not None:
            owner = seat_of(self.owner, cause)
            match.transfer(entity, owner, seconds=self.seconds, rounds=self.rounds)

    def harm(self, catalog: Catalog) -> float:
        return _TAKEN if self.seconds is None and self.rounds is None else _TAKEN / 2

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        words = {
            "own": Text("takes over {whom}", whom=whom),
            "other": Text("hands over {whom}", whom=whom),
            "nobody": Text("sets {whom} free", whom=whom),
        }
        return self.for_its_time(words[self.owner])
