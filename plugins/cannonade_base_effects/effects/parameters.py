"""Parameters that several effects share."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from cannonade_core.api import Catalog, Cause, Effect, Match, Objection, Search, Text
from cannonade_core.unstable import Per

Owner = Literal["own", "other", "nobody"]


def seat_of(owner: Owner, cause: Cause) -> int | None:
    """The seat that an `owner` key means."""
    if owner == "other":
        return cause.other.owner if cause.other else None
    return cause.owner if owner == "own" else None


class Scaled(Effect):
    """An effect whose amount may grow with a number of the match."""

    per: Per | None = Field(
        default=None, description="Multiplies the amount by stacks, a counter or things found."
    )

    def scaled(self, amount: int, cause: Cause, match: Match) -> int:
        """An amount, multiplied as `per` says."""
        return amount if self.per is None else amount * Search(cause, match).times(self.per)


class Lasting(Effect):
    """An effect that may last for a time."""

    seconds: float | None = Field(default=None, gt=0, le=3600, description="How long it lasts.")
    rounds: int | None = Field(
        default=None, ge=1, le=1000, description="Or until this phase has come round so often."
    )

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        if self.seconds is not None and self.rounds is not None:
            yield Objection("rounds", "it has both seconds and rounds", "keep one of them")

    def for_its_time(self, words: Text) -> Text:
        """Some words, and how long the effect lasts."""
        return lasting(words, self.seconds, self.rounds)


# Translators: in the book. {words} is what an effect does, such as "makes itself Chilled".
def lasting(words: Text, seconds: float | None, rounds: int | None) -> Text:
    """Some words, and for how long they hold."""
    if seconds is not None:
        return Text("{words} for {seconds:g} s", words=words, seconds=seconds)
    if rounds is None:
        return words
    return Text.plural("{words} for a round", "{words} for {n} rounds", n=rounds, words=words)
