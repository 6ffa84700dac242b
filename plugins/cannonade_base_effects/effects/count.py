"""The effect `count`."""

from pydantic import Field

from cannonade_core.api import Catalog, Cause, CounterName, Effect, Match, Text


class Count(Effect):
    """Adds to a counter of the bearer's owner, or of each owner of what `to` selects."""

    name: CounterName = Field(description="The counter. It starts at 0.")
    amount: int = Field(default=1, ge=-1_000_000, le=1_000_000, description="What to add.")
    reset: bool = Field(default=False, description="Put the counter back to 0 first.")

    def counts(self) -> tuple[str, ...]:
        return (self.name,)

    def on_seat(self, seat: int | None, cause: Cause, match: Match) -> None:
        before = 0 if self.reset else match.counter(seat, self.name)
        match.set_counter(seat, self.name, before + self.amount)

    # Translators: what an effect does, in the book, after "it".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        name = Text(self.name.replace("_", " "))
        if self.reset:
            return Text("sets {counter} to {amount}", counter=name, amount=self.amount)
        if self.amount < 0:
            return Text("costs {amount} {counter}", amount=-self.amount, counter=name)
        return Text("gives {amount} {counter}", amount=self.amount, counter=name)
