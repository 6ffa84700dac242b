"""The effects `status` and `clear`."""

from typing import ClassVar

from pydantic import Field

from cannonade_base_effects.appraisal import harm_of_status
from cannonade_base_effects.bearer import lent_by
from cannonade_base_effects.effects.parameters import Lasting, lasting
from cannonade_core.api import Catalog, Cause, Effect, Entity, Match, StatusDef, StatusId, Text
from cannonade_core.unstable import name_of


class GiveStatus(Lasting):
    """Gives each target a stack of a status. `seconds` or `rounds` override the status's own."""

    leads_on: ClassVar[bool] = True

    id: StatusId = Field(description="The status.")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        # A status that spreads stays the work of whoever began it.
        by = cause.other if lent_by(self) and cause.other else cause.bearer
        match.apply_status(entity, self.id, by=by, seconds=self.seconds, rounds=self.rounds)

    def harm(self, catalog: Catalog) -> float:
        return harm_of_status(catalog.get(StatusDef, self.id), catalog, self.seconds)

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        status = catalog.get(StatusDef, self.id)
        words = Text("makes {whom} {status}", whom=whom, status=Text(status.name))
        time = status if self.seconds is None and self.rounds is None else self
        return lasting(words, time.seconds, time.rounds)


class ClearStatus(Effect):
    """Takes a status off each target, but for the stacks that an aura keeps up."""

    leads_on: ClassVar[bool] = True

    id: StatusId = Field(description="The status.")
    amount: int | None = Field(
        default=None, ge=1, le=100, description="How many stacks, oldest first; all if absent."
    )

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        match.clear_status(entity, self.id, stacks=self.amount)

    def harm(self, catalog: Catalog) -> float:
        return -harm_of_status(catalog.get(StatusDef, self.id), catalog)

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        status = name_of(StatusDef.folder, self.id, catalog)
        return Text("takes {status} off {whom}", status=status, whom=whom)
