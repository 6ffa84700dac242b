"""A campaign as a mod writes it: levels in order, their goals and stars, and upgrades."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from cannonade_core.sim.content.entries import Auras, CounterDef, SeatDef, Triggers
from cannonade_core.sim.effects.vocabulary import Conditions, CounterName
from cannonade_core.sim.values.definition import Definition, Entry, PlayerText, Ref, ThemeId
from cannonade_core.sim.values.text import LabelKey, key_as_label

MOST_STARS = 3
PLAYER = 0
"""The seat from whose side a level is played."""


class Goal(Definition):
    """Something that the player is asked to do. Once met, it stays met."""

    text: PlayerText = Field(min_length=1, max_length=120, description="Its line on the HUD.")
    when: Conditions | None = Field(
        default=None,
        description="It is met as soon as these hold for the first seat. If absent, it is met by "
        "winning under the mode's own rules, or by a `win`.",
    )
    after: str | None = Field(
        default=None, description="The label of an earlier goal that must be met first."
    )
    hint: PlayerText = Field(
        default="", max_length=300, description="How to do it, shown while it is the next goal."
    )


class Star(Definition):
    """A star for winning well."""

    text: PlayerText = Field(
        default="", max_length=120, description="What earns it. If absent, `when` in words."
    )
    when: Conditions = Field(description="They must hold for the first seat as the level is won.")


class Upgrade(Definition):
    """A reward to choose. Taking it adds 1 to the counter of its label, in all later levels."""

    name: PlayerText = Field(min_length=1, max_length=40, description="What its card is called.")
    description: PlayerText = Field(default="", max_length=200, description="What it does.")


class Level(Definition):
    """One match of a campaign, played from the first seat."""

    name: PlayerText = Field(default="", max_length=60, description="If absent, its label.")
    mode: Annotated[str, Ref("modes")] = Field(description="The mode that it is played in.")
    map: Annotated[str, Ref("maps")] | None = Field(
        default=None, description="A drawn map, in place of the mode's own."
    )
    theme: ThemeId | None = Field(default=None, description="How it looks, in place of the map's.")
    briefing: PlayerText = Field(default="", max_length=2000, description="Read before it.")
    epilogue: PlayerText = Field(default="", max_length=2000, description="Read once it is won.")
    rules: Mapping[str, Any] = Field(
        default={}, description="Values in place of those of the mode's `rules`."
    )
    seats: Mapping[str, SeatDef] = Field(
        default={}, description="Values in place of those of the mode's seats, by their labels."
    )
    triggers: Triggers = Field(
        default={}, max_length=256, description="Triggers that join those of the mode."
    )
    auras: Auras = Field(default={}, max_length=256, description="Auras that join the mode's.")
    counters: Mapping[CounterName, CounterDef] = Field(
        default={}, max_length=8, description="Counters that players see, beside the mode's."
    )
    goals: Mapping[str, Goal] = Field(
        default={}, max_length=6, description="The level is won once all of these are met."
    )
    stars: Mapping[str, Star] = Field(
        default={},
        max_length=MOST_STARS,
        description="Winning is the first star, unless there are three of these.",
    )
    carry: tuple[CounterName, ...] = Field(
        default=(), max_length=64, description="Counters whose values later levels start with."
    )
    rewards: tuple[CounterName, ...] = Field(
        default=(), max_length=3, description="Upgrades, of which a winner takes one."
    )

    def title(self, label: str) -> str:
        """What players call it."""
        return self.name or key_as_label(label)

    @property
    def most_stars(self) -> int:
        """The stars of a perfect win."""
        return min(MOST_STARS, 1 + len(self.stars))


class CampaignDef(Entry):
    """Levels that are played in order. Each opens when the one before it is won."""

    folder = "campaigns"

    name: str = Field(min_length=1, description="What the menu calls it.")
    description: str = Field(default="", description="A sentence for the menu.")
    order: int = Field(default=100, description="Its place in the menu, lowest first.")
    listed: bool = Field(default=True, description="Whether the menu offers it.")
    levels: Mapping[LabelKey, Level] = Field(
        min_length=1,
        max_length=200,
        description="The levels, in order. Players' progress is kept by their labels.",
    )
    upgrades: Mapping[CounterName, Upgrade] = Field(
        default={}, max_length=64, description="What the levels' `rewards` can name."
    )
    triggers: Triggers = Field(default={}, max_length=256, description="Triggers of every level.")
    auras: Auras = Field(default={}, max_length=256, description="Auras of every level.")
