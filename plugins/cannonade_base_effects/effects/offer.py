"""The effect `offer`."""

from collections.abc import Mapping

from pydantic import Field

from cannonade_core.api import (
    Catalog,
    Cause,
    Choice,
    Effect,
    Match,
    PlayerText,
    Search,
    Text,
)

_MOST_SHOWN = 5


class MakeOffer(Effect):
    """Lets a seat take one of several choices. The match goes on while it decides."""

    title: PlayerText = Field(
        default="Choose one", max_length=80, description="The words above them."
    )
    choices: Mapping[str, Choice] = Field(
        min_length=1, max_length=64, description="What can be offered, by label."
    )
    pick_from: int = Field(
        default=_MOST_SHOWN,
        ge=1,
        le=_MOST_SHOWN,
        description="How many are shown. If there are more, they are drawn at random.",
    )
    seconds: float = Field(
        default=15, gt=0, le=3600, description="After so long, the first is taken."
    )

    def on_seat(self, seat: int | None, cause: Cause, match: Match) -> None:
        if seat is None:
            return
        search = Search(cause, match)
        labels = [label for label, c in self.choices.items() if search.passes(c.when, c.unless)]
        if len(labels) > self.pick_from:
            drawn = match.random(f"base_effects/offer/{seat}").shuffled(labels)[: self.pick_from]
            labels = [label for label in labels if label in drawn]
        if labels:
            match.make_offer(seat, self, labels, cause, self.seconds)

    # Translators: what an effect does, in the book, after "it".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("offers a choice")
