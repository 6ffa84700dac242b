"""The effect `count`."""

from pydantic import Field

from cannonade_base_effects.effects.parameters import Scaled
from cannonade_core.api import Catalog, Cause, Match, Text
from cannonade_core.unstable import CounterName, per_in_words


class Count(Scaled):
    """Adds to a counter of the bearer's owner, or of each owner of what `to` selects."""

    name: CounterName = Field(description="The counter. It starts at 0.")
    amount: int = Field(default=1, ge=-1_000_000, le=1_000_000, description="What to add.")
    reset: bool = Field(default=False, description="Put the counter back to 0 first.")

    def counts(self) -> tuple[str, ...]:
        return (self.name,)

    def on_seat(self, seat: int | None, cause: Cause, match: Match) -> None:
        before = 0 if self.reset else match.counter(seat, self.name)
        match.set_counter(seat, self.name, before + self.scaled(self.amount, cause, match))

    # Translators: what an effect does, in the book, after "it".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        name = Text(self.name.replace("_", " "))
        if self.reset:
            words = Text("sets {counter} to {amount}", counter=name, amount=self.amount)
        elif self.amount < 0:
            words = Text("costs {amount} {counter}", amount=-self.amount, counter=name)
        else:
            words = Text("gives {amount} {counter}", amount=self.amount, counter=name)
        return per_in_words(words, self.per, catalog)
