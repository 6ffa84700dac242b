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


class StatusBounds(Bounds):
    """How many stacks of a status something has."""

    id: StatusId = Field(description="The status.")


class CounterBounds(Bounds):
    """The value of one of its owner's counters."""

    name: CounterName = Field(description="The counter, or a statistic such as `walls_lost`.")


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
    counter: CounterBounds | None = Field(default=None, description="A counter of its owner.")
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


class Targets(Filter):
    """A selection of entities or tiles."""

    when: Conditions | None = Field(default=None, description="Each must pass all of these.")
    unless: Conditions | None = Field(default=None, description="And none of these.")
    count: int | None = Field(default=None, ge=1, le=10_000, description="At most so many.")
    pick: Literal["nearest", "random", "weakest"] = Field(
        default="nearest", description="Which come first. Of equals, the oldest does."
    )
