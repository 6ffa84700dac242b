"""Conquest's parameters and state."""

from typing import Annotated

from pydantic import Field

from cannonade_core.api import BuildingId, Definition, RuleSet, SoundId


class ConquestSounds(Definition):
    """The sounds of Conquest."""

    walls: SoundId = Field(default="bell", description="The wall phase begins.")
    guns: SoundId = Field(default="whistle", description="The cannon phase begins.")
    battle: SoundId = Field(default="horn", description="The battle begins.")
    cease_fire: SoundId = Field(default="cease_fire", description="Its time is up.")
    piece: SoundId = Field(default="piece_placed", description="A piece is placed.")
    storey: SoundId = Field(default="piece_stacked", description="A piece is stacked.")
    turn: SoundId = Field(default="piece_turned", description="A piece is turned.")
    discard: SoundId = Field(default="discard", description="What is in hand is thrown away.")
    building: SoundId = Field(default="gun_placed", description="A building is placed.")
    fusion: SoundId = Field(default="fuse", description="Buildings fuse.")
    ring: SoundId = Field(default="ring_closed", description="A ring closes.")
    burn: SoundId = Field(default="burn", description="Something burns at the check.")
    claimed: SoundId = Field(default="castle_claimed", description="A seat gains a castle.")
    lost: SoundId = Field(default="castle_lost", description="A seat loses one at the check.")
    out: SoundId = Field(default="eliminated", description="A seat is out.")


class ConquestParameters(RuleSet):
    """Kept apart from the rules, so that the files which carry those out can name the type."""

    wall: BuildingId = Field(default="wall", description="The block that pieces are made of.")
    wall_seconds: float = Field(default=45, gt=0, le=3600, description="The wall phase.")
    gun_seconds: float | None = Field(
        default=None,
        gt=0,
        le=3600,
        description="The cannon phase. If absent, a second for each free part of the seat with "
        "the most, plus one, and at least 3 if anyone has a part.",
    )
    guns_end_early: bool = Field(
        default=False, description="Whether the cannon phase ends once nobody has a free part."
    )
    battle_seconds: float = Field(default=30, gt=0, le=3600, description="The battle.")
    ready_seconds: float = Field(
        default=2, ge=0, le=60, description="The banner before each phase; 0 for none."
    )
    lull_seconds: float = Field(
        default=2, ge=0, le=60, description="How long a phase lasts once nothing is left to do."
    )
    piece_discard_seconds: float = Field(
        default=3, ge=0, le=60, description="The wait for the next piece after a discard."
    )
    gun_discard_seconds: float = Field(
        default=0.3, ge=0, le=60, description="The wait for the next building after a discard."
    )
    caps: tuple[Annotated[int, Field(ge=0, le=100_000)], ...] = Field(
        default=(6, 10, 13, 15, 17),
        min_length=1,
        description="The parts allowed with 1, 2, 3, ... castles. The last holds for any more.",
    )
    practice: bool = Field(
        default=False, description="No clock: Enter steps the phase, K wins and L loses."
    )
    sounds: ConquestSounds = Field(default=ConquestSounds(), description="Its sounds.")

    class State(RuleSet.State):
        caps: list[int] = []
        lull: bool = False
