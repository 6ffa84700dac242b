"""The keys of conditions and selections. search.py evaluates them.

A selection has conditions, and the condition `there` has a selection. The nesting stops after one
round, so that no data can ask for a search within a search within a search.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cannonade_core.sim.values.definition import Definition, StatusId
from cannonade_core.sim.values.text import WordKey

Around = Literal["self", "other", "tile", "board"]
ActivityName = Literal["wait", "choose", "build", "arm", "battle"]
CounterName = Annotated[WordKey, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=64)]

LARGEST_COUNT = 1_000_000_000


class Bounds(Definition):
    """A range of whole numbers. With neither end, it is 1 or more."""

    at_least: int | None = Field(
        default=None, ge=-LARGEST_COUNT, le=LARGEST_COUNT, description="The lowest that fits."
    )
    at_most: int | None = Field(
        default=None, ge=-LARGEST_COUNT, le=LARGEST_COUNT, description="The highest that fits."
    )

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError(
                f"no number is at least {self.at_least} and at most {self.at_most}\nswap the two"
            )
        return self

    def fits(self, number: int) -> bool:
        """Whether a number lies in the range."""
        if self.at_most is None:
            return number >= (1 if self.at_least is None else self.at_least)
        return number <= self.at_most and (self.at_least is None or number >= self.at_least)

    def clamp(self, number: int) -> int:
        """The nearest number that passes neither of the ends that are written."""
        number = number if self.at_least is None else max(number, self.at_least)
        return number if self.at_most is None else min(number, self.at_most)


class StatusBounds(Bounds):
    """How many stacks of a status something has."""

    id: StatusId = Field(description="The status.")


class CounterBounds(Bounds):
    """The value of one of its owner's counters."""

    name: CounterName = Field(description="The counter, or a statistic such as `walls_lost`.")


class CounterTest(CounterBounds):
    """The value of one of its owner's counters, and how it compares with the enemies'."""

    rank: Literal["first", "last"] | None = Field(
        default=None,
        description="It is higher, or lower, than that of every enemy who is still in. A tie is "
        "neither. With this and no bounds, any value fits.",
    )

    def fits(self, number: int) -> bool:
        """Whether a number lies in the range, whatever its rank."""
        return self.clamp(number) == number if self.rank else super().fits(number)


class SimpleConditions(Definition):
    """Tests of one entity or tile, and of the match."""

    activity: ActivityName | tuple[ActivityName, ...] | None = Field(
        default=None, description="What players do in this phase: one, or a list of several."
    )
    round: Bounds | None = Field(default=None, description="The number of the round, from 1.")
    enclosed: bool | None = Field(
        default=None, description="Whether it stands on ground that a seat has walled in."
    )
    health_below: float | None = Field(
        default=None, gt=0, le=1, description="A share of its full health: 1 means damaged."
    )
    status: StatusBounds | None = Field(default=None, description="Its stacks of a status.")
    counter: CounterTest | None = Field(default=None, description="A counter of its owner.")
    chance: float | None = Field(default=None, ge=0, le=1, description="How often this holds.")


class Filter(Definition):
    """Which entities or tiles to look at."""

    around: Around | None = Field(
        default=None,
        description="Where to look: the bearer (`self`), the `other` entity in the event, the "
        "`tile` where it happened, or the whole `board`. A projectile's default is `tile`, a "
        "mode's `board`, and otherwise `self`.",
    )
    radius: int | None = Field(
        default=None,
        ge=0,
        le=512,
        description="Everything within so many tiles of that, edge to edge, but the bearer.",
    )
    side: Literal["any", "own", "ally", "enemy", "neutral"] = Field(
        default="any", description="Whose, as the bearer sees it. `ally` includes its own."
    )
    tags: tuple[WordKey, ...] = Field(default=(), description="Only those with all of these tags.")
    roles: tuple[str, ...] = Field(default=(), description="Only those with all of these roles.")
    tiles: Literal["land", "water", "shore"] | None = Field(
        default=None, description="Select tiles of this sort, and not entities."
    )
    zone: WordKey | None = Field(default=None, description="Only within this zone of the map.")
    when: SimpleConditions | None = Field(default=None, description="Each must pass all of these.")
    unless: SimpleConditions | None = Field(default=None, description="And none of these.")


class There(Filter, Bounds):
    """How many things a selection finds. With no `around` or `radius` it looks everywhere."""


class Conditions(SimpleConditions):
    """Tests. Under `when` all must hold, and under `unless` none may."""

    there: There | None = Field(default=None, description="How many things a selection finds.")


class Per(Definition):
    """A number by which an amount is multiplied. Its `at_least` and `at_most` limit the number."""

    status: StatusBounds | None = Field(default=None, description="The bearer's stacks of it.")
    counter: CounterBounds | None = Field(default=None, description="A counter of its owner.")
    there: There | None = Field(default=None, description="How many things a selection finds.")
    each: int = Field(
        default=1, ge=1, le=LARGEST_COUNT, description="So many count as one; the rest is dropped."
    )

    @model_validator(mode="after")
    def _names_one_number(self) -> Self:
        if [self.status, self.counter, self.there].count(None) != 2:
            raise ValueError(
                "per takes exactly one of status, counter and there\n"
                'such as per.counter = { name = "gold" }'
            )
        return self


class Targets(Filter):
    """A selection of entities or tiles."""

    when: Conditions | None = Field(default=None, description="Each must pass all of these.")
    unless: Conditions | None = Field(default=None, description="And none of these.")
    count: int | None = Field(default=None, ge=1, le=10_000, description="At most so many.")
    pick: Literal["nearest", "random", "weakest"] = Field(
        default="nearest", description="Which come first. Of equals, the oldest does."
    )
