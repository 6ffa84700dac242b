"""The effect `count`."""

from pydantic import Field

from cannonade_core.api import Cause, CounterName, Effect, Match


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
