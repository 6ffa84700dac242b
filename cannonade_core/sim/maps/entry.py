"""A map as a mod writes it: a drawing, its legend, and what happens on it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from cannonade_core.sim.content.entries import Auras, CounterDef, Triggers
from cannonade_core.sim.effects.vocabulary import CounterName
from cannonade_core.sim.maps.drawing import WALLS, Drawing, in_both_cases, owner_of
from cannonade_core.sim.maps.mirror import Mirror, MirrorName
from cannonade_core.sim.values.cues import Tone
from cannonade_core.sim.values.definition import BuildingId, Definition, Entry, Ref, ThemeId, UnitId

ZoneName = Annotated[str, Field(min_length=1, max_length=64)]
SeatNumber = Annotated[int, Field(ge=0, le=7)]


class Symbol(Definition):
    """What a character of a drawing stands for: ground, and at most one thing on it."""

    building: BuildingId | None = Field(default=None, description="It fills its square.")
    unit: UnitId | None = Field(default=None, description="It starts on this tile.")
    role: Literal["castle", "wall"] | None = Field(
        default=None,
        description="The mode's own castle or wall. A castle that is smaller than its square "
        "stands at the square's low corner.",
    )
    seat: SeatNumber | Literal["nobody"] | None = Field(
        default=None,
        description='Its owner, from 0, or "nobody". If absent, a lower-case letter is seat 0\'s, '
        "its capital seat 1's, and any other sign nobody's.",
    )
    turns: int = Field(default=0, ge=0, le=3, description="Quarter turns clockwise, for looks.")
    terrain: Literal["land", "water", "hole"] | None = Field(
        default=None,
        description="The ground. If absent, land; or water under a unit that has more water "
        "than land beside it.",
    )
    zone: ZoneName | tuple[ZoneName, ...] = Field(
        default=(), description="The zone that the tile is in, or a list of several."
    )
    home: SeatNumber | None = Field(
        default=None, description="The seat whose home ground the tile is, in Classic."
    )

    @model_validator(mode="after")
    def _one_thing_on_land(self) -> Self:
        things = [key for key in ("building", "unit", "role") if getattr(self, key)]
        if len(things) > 1:
            raise ValueError(f"a tile holds one thing, and this has {' and '.join(things)}")
        if (self.building or self.role) and self.terrain not in (None, "land"):
            raise ValueError(f"a building stands on land, not on {self.terrain}")
        if self.seat is not None and not things:
            raise ValueError("there is nothing here for the seat to own\nfor ground, write home")
        return self

    @property
    def is_figure(self) -> bool:
        """Whether a building or a unit stands on the tile."""
        return bool(self.building or self.unit or self.role)

    @property
    def zones(self) -> tuple[str, ...]:
        """The zones that the tile is in."""
        return (self.zone,) if isinstance(self.zone, str) else self.zone

    def owner(self, symbol: str) -> int | None:
        """The owner of the figure, if this is what a symbol stands for."""
        if self.seat is None:
            return owner_of(symbol) if self.is_figure else None
        return None if self.seat == "nobody" else self.seat


class ZoneDef(Definition):
    """How a zone is marked on the ground."""

    tone: Tone = Field(default="warning", description="The colour of its mark.")
    hidden: bool = Field(default=False, description="Players are not shown where it is.")


class MapDef(Entry):
    """A board that is drawn as text. It serves every mode that it fits."""

    folder = "maps"

    name: str = Field(min_length=1, description="What players call it.")
    description: str = Field(default="", description="A sentence for the set-up screen.")
    order: int = Field(default=100, description="Its place in the list of maps, lowest first.")
    listed: bool = Field(default=True, description="Whether the set-up screen offers it.")
    modes: tuple[Annotated[str, Ref("modes")], ...] = Field(
        default=(),
        description="The modes that it is offered in, and checked against. If absent, all that "
        "it fits.",
    )
    theme: ThemeId | None = Field(default=None, description="How it looks, in place of the mode's.")
    drawing: str = Field(
        description="A character for each tile, in rows as they are seen on screen: `.` land, "
        "`~` water, `_` a hole, `#` and `%` the walls of seats 0 and 1. Spaces are ignored."
    )
    legend: Mapping[str, BuildingId | Symbol] = Field(
        default={},
        max_length=256,
        description="What the other characters stand for: a building's name, or a table.",
    )
    mirror: MirrorName | None = Field(
        default=None,
        description='Repeats the drawing for the next seats: "x" to its right, "z" above it, '
        '"xz" both. "turn_x" and "turn_z" turn the copy about, in place of mirroring it.',
    )
    zones: Mapping[str, ZoneDef] = Field(default={}, description="How zones are marked, by name.")
    triggers: Triggers = Field(
        default={}, max_length=256, description="Triggers that join those of the mode."
    )
    auras: Auras = Field(default={}, max_length=256, description="Auras that join the mode's.")
    counters: Mapping[CounterName, CounterDef] = Field(
        default={}, max_length=8, description="Counters that players see, beside the mode's."
    )

    @field_validator("legend", mode="before")
    @classmethod
    def _single_characters(cls, legend: object) -> object:
        for symbol in legend if isinstance(legend, Mapping) else ():
            if len(symbol) != 1 or symbol.isspace():
                raise ValueError(f'a symbol is one character and no space, not "{symbol}"')
        return legend

    @cached_property
    def picture(self) -> Drawing:
        """The drawing, read. Raises `DrawingError` for a map that the validator refuses."""
        drawing = Drawing(self.drawing)
        drawing.require_known(self.meanings)
        return drawing

    @cached_property
    def meanings(self) -> Mapping[str, Symbol]:
        """The whole legend: with the signs of walls, and with letters in both cases."""
        legend = {
            s: Symbol(building=m) if isinstance(m, str) else m for s, m in self.legend.items()
        }
        walls = dict.fromkeys(WALLS, Symbol(role="wall"))
        return walls | in_both_cases(legend, lambda m: m.is_figure and m.seat is None)

    @cached_property
    def used(self) -> Mapping[str, Symbol]:
        """The part of `meanings` that the drawing uses."""
        return {s: self.meanings[s] for s in self.picture.symbols if s in self.meanings}

    @cached_property
    def copies(self) -> Mirror:
        """How the drawing is repeated over the board."""
        seats = [seat for s, m in self.used.items() for seat in (m.owner(s), m.home)]
        drawn = 1 + max((seat for seat in seats if seat is not None), default=-1)
        return Mirror(self.mirror, self.picture.width, self.picture.depth, drawn)

    @property
    def seats(self) -> int:
        """The number of seats that have something on the board."""
        return self.copies.seats * len(self.copies.parts)

    @property
    def zone_names(self) -> list[str]:
        """The zones that are drawn."""
        used = (meaning for symbol, meaning in self.meanings.items() if symbol in self.drawing)
        return sorted({zone for meaning in used for zone in meaning.zones})
