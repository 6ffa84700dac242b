"""Classic's parameters and state."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Annotated

from pydantic import Field, field_validator

from cannonade_core.api import (
    BuildingDef,
    BuildingId,
    Catalog,
    Definition,
    Match,
    ModeDef,
    ModelId,
    Objection,
    PieceDef,
    PieceId,
    Role,
    RuleSet,
    SoundId,
    Tile,
)

Timer = Annotated[float, Field(gt=0, le=3600)]
Seconds = Annotated[float, Field(ge=0, le=3600)]
Count = Annotated[int, Field(ge=0, le=100)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]


class PhaseName(StrEnum):
    """The names of the phases. `READY` and `TALLY` are the banners between the others."""

    NOMINATION = "nomination"
    BATTLE = "battle"
    CEASE_FIRE = "cease_fire"
    BUILD = "build"
    GRACE = "grace"
    TALLY = "tally"
    CANNONS = "cannons"
    READY = "ready"


class ClassicSounds(Definition):
    """What Classic's events sound like."""

    build: SoundId = Field(default="bell", description="Building begins.")
    cannons: SoundId = Field(default="whistle", description="Placing cannons begins.")
    battle: SoundId = Field(default="horn", description="A battle begins.")
    cease_fire: SoundId = Field(default="cease_fire", description="A battle's timer runs out.")
    piece_placed: SoundId = Field(default="piece_placed", description="A piece is placed.")
    piece_turned: SoundId = Field(default="piece_turned", description="A piece is turned.")
    cannon_placed: SoundId = Field(default="gun_placed", description="A cannon is placed.")
    ring_closed: SoundId = Field(default="ring_closed", description="A piece encloses land.")
    castle_claimed: SoundId = Field(default="castle_claimed", description="A castle is gained.")
    castle_lost: SoundId = Field(default="castle_lost", description="A castle is lost.")
    bonus: SoundId = Field(default="bonus", description="A bonus square pays.")
    tally: SoundId = Field(default="tally", description="The score is paid.")
    eliminated: SoundId = Field(default="eliminated", description="A player is out.")


class ClassicParameters(RuleSet):
    """The parameters and the state of Classic, which each of its phases reads."""

    rounds: int = Field(default=8, ge=1, le=1000, description="The rounds of a match.")
    nomination_seconds: Timer = Field(default=10, description="Time to choose a home castle.")
    battle_seconds: Timer = Field(default=12, description="Time until the cease-fire.")
    build_seconds: Timer = Field(default=24, description="Time to build in round 1.")
    build_cut_seconds: Seconds = Field(default=2, description="How much less each round gives.")
    shortest_build_seconds: Timer = Field(default=10, description="The least time to build.")
    grace_seconds: Seconds = Field(default=4, description="Time for the last piece in hand.")
    cannon_seconds: Timer = Field(default=15, description="Time to place cannons.")
    ready_seconds: Seconds = Field(default=2, description="The banner before a phase.")
    tally_seconds: Seconds = Field(default=4, description="How long the score is shown.")

    wall: BuildingId = Field(default="wall", description="What pieces are made of.")
    cannon: BuildingId = Field(default="cannon", description="The gun that is granted.")
    rubble: BuildingId = Field(default="rubble", description="What a destroyed gun leaves.")
    ring: int = Field(default=8, ge=4, le=32, description="The side of the starting wall.")
    opening_cannons: Count = Field(default=3, description="The grant after nomination.")
    home_cannons: Count = Field(default=2, description="The grant for an enclosed home castle.")
    castle_cannons: Count = Field(default=1, description="The grant for each other one.")
    bags: Mapping[str, Mapping[PieceId, Count]] = Field(
        description="How many of each piece the bag holds, under `round_1`, `round_2` and so on. "
        "A round without a bag of its own uses the last one before it."
    )

    tile_points: Points = Field(default=1, description="The score for a tile of territory.")
    castle_points: tuple[Points, ...] = Field(
        default=(500, 700, 900, 1000, 1200),
        min_length=1,
        description="The score for 1, 2, 3 and more castles. The last holds for any more.",
    )
    home_counts_as: Count = Field(default=2, description="The castles that the home one scores as.")
    bonus_points: Points = Field(default=200, description="The score for a bonus square.")
    bonus_squares: Count = Field(default=3, description="How many lie on each player's ground.")
    bonus_model: ModelId = Field(default="bonus", description="The look of a bonus square.")
    sounds: ClassicSounds = Field(default=ClassicSounds(), description="The sounds of its events.")

    class State(RuleSet.State):
        """Each dict is by seat."""

        coming: str = ""
        """The phase that follows the present banner, tally or subclass's phase."""
        ready_seats: list[int] = []
        """The seats that have asked to end this phase."""
        cursors: dict[int, Tile] = {}
        homes: dict[int, int] = {}
        """The id of the home castle."""
        grants: dict[int, int] = {}
        """The cannons left to place."""
        bag: list[str] = []
        """This round's pieces in the order of drawing, as far as anyone has drawn."""
        drawn: dict[int, int] = {}
        bonuses: dict[int, list[Tile]] = {}
        last_sites: dict[int, int] = {}
        """The place in the list of sites of the latest bonus square."""
        tallies: dict[int, dict[str, int]] = {}
        """What the last settlement counted and paid."""

    @field_validator("bags")
    @classmethod
    def _by_round(cls, bags: Mapping[str, Mapping[str, int]]) -> Mapping[str, Mapping[str, int]]:
        for label, bag in bags.items():
            number = label.removeprefix("round_")
            if number == label or not (number.isascii() and number.isdigit()) or number[0] == "0":
                raise ValueError(f'"{label}" names no round\nwrite round_1, round_2 and so on')
            if not any(bag.values()):
                raise ValueError(f"the bag of {label} is empty\ngive it at least one piece")
        if "round_1" not in bags:
            raise ValueError("the first round has no bag\nadd [rules.bags.round_1]")
        return bags

    def bag_of(self, round: int) -> Mapping[str, int]:
        """How many of each piece a round's bag holds."""
        labels = (f"round_{number}" for number in range(round, 0, -1))
        return self.bags[next((label for label in labels if label in self.bags), "round_1")]

    def seconds_to_build(self, round: int) -> float:
        """The length of a round's Build phase, without the grace period."""
        cut = self.build_seconds - self.build_cut_seconds * (round - 1)
        return max(cut, min(self.shortest_build_seconds, self.build_seconds))

    def open_phase(self, match: Match, name: str, round: int) -> None:
        """Begin "battle", "build" or "cannons"."""
        raise NotImplementedError

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterator[Objection]:
        for field in ("wall", "rubble"):
            if catalog.get(BuildingDef, getattr(self, field)).size != 1:
                yield Objection(field, f"the {field} must be a building of size 1")
        for field, role in (("wall", Role.SEALS), ("cannon", Role.FIRES)):
            building = catalog.get(BuildingDef, getattr(self, field))
            if role not in building.roles:
                yield Objection(field, f"{building.id} has no behaviour that {role}")
        for label, bag in self.bags.items():
            for piece, count in bag.items():
                if count and not entry.pieces.admits(catalog.get(PieceDef, piece)):
                    yield Objection(
                        f"bags.{label}",
                        f"the bag holds {piece}, which the mode's [pieces] leave out",
                        "add it to their ids, or give it one of their tags",
                    )
