"""The kind of entry in statuses/."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.values.definition import Colour, Cosmetic, Definition, Entry, PlayerText
from cannonade_core.sim.values.text import WordKey


class Modifier(Definition):
    """A change to a number: the base, times every `times`, plus every `plus`."""

    times: float = Field(default=1, ge=0, le=1000, description="A factor.")
    plus: float = Field(default=0, ge=-1e6, le=1e6, description="Added after all factors.")


class StatusDef(Entry):
    """A state that a building or a unit can be in for a while, such as chilled or burning."""

    folder = "statuses"

    name: str = Field(min_length=1, description="What players call it.")
    description: str = Field(default="", description="A sentence for the book and tooltips.")
    seconds: float | None = Field(default=None, gt=0, le=3600, description="How long it lasts.")
    rounds: int | None = Field(
        default=None,
        ge=1,
        le=1000,
        description="Or until the phase in which it was given has come round so often. "
        "With neither, it lasts until it is cleared.",
    )
    stacks: int = Field(
        default=1, ge=1, le=100, description="How many count at once. One more renews the oldest."
    )
    modifiers: Mapping[WordKey, Modifier | Mapping[WordKey, Modifier]] = Field(
        default={},
        description="By the name of a number of its bearer's behaviours (`reload`, or "
        "`cannon.reload` for one slot), or `health`, or `damage_taken`.",
    )
    behaviours: Mapping[str, Behaviour] = Field(
        default={}, max_length=16, description="What it lends its bearer while it lasts."
    )
    idles: bool = Field(default=False, description="Whether its bearer stops working.")
    tint: Colour | None = Field(default=None, description="A colour over its bearer.")
    particles: Annotated[
        Literal["smoke", "dust", "splash", "fire", "sparkle"] | None, Cosmetic()
    ] = Field(default=None, description="What rises from its bearer.")
    badge: PlayerText | None = Field(
        default=None,
        max_length=24,
        description='The words over its bearer: its name if absent, and none if "".',
    )

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if self.seconds is not None and self.rounds is not None:
            raise ValueError("it has both seconds and rounds\nkeep one of them")
        return self
