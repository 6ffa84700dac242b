"""Conquest's parameters and state."""

from typing import Annotated, Literal

from pydantic import Field

from cannonade_core.api import BuildingId, Definition, Match, RuleSet, SoundId

Seconds = Annotated[float, Field(ge=0, le=3600)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Scoring(Definition):
    """Points, and the round at which they decide the match."""

    last_round: int | None = Field(
        default=None,
        ge=1,
        le=1000,
        description="The match ends after this round's walls, and the highest score wins. "
        "If absent, there is no limit.",
    )
    tile_points: Points = Field(
        default=0, description="For each tile of closed ground, at a check."
    )
    castle_points: Points = Field(default=0, description="For each castle held, at a check.")
    wall_points: Points = Field(default=0, description="For each hit on an enemy's wall.")
    growth: float = Field(
        default=0,
        ge=0,
        le=100,
        description="Each round after the first, a check pays this share of its points more.",
    )

    @property
    def counts(self) -> bool:
        """Whether anything earns points."""
        return bool(self.tile_points or self.castle_points or self.wall_points)


class Pressure(Definition):
    """What changes with each round after the first."""

    wall_cut_seconds: Seconds = Field(default=0, description="The wall phase is this much shorter.")
    shortest_wall_seconds: float = Field(
        default=10, gt=0, le=3600, description="The cuts take it no lower than this."
    )
    battle_gain_seconds: Seconds = Field(default=0, description="The battle is this much longer.")
    longest_battle_seconds: float = Field(
        default=60, gt=0, le=3600, description="The gains take it no higher than this."
    )
    parts: int = Field(default=0, ge=0, le=1000, description="Every cap is this much higher.")
    piece_growth: float = Field(
        default=0,
        ge=0,
        le=10,
        description="Large pieces grow more common: for each block beyond its first, a piece's "
        "weight is multiplied by 1 plus this much a round.",
    )


class Comeback(Definition):
    """Help for a side that is losing."""

    behind: Share = Field(
        default=0.9, description="A side is behind while its score is under this share of the best."
    )
    parts: int = Field(default=0, ge=0, le=1000, description="Added to its cap.")
    easier_rounds: int = Field(
        default=0, ge=0, le=1000, description="It is dealt the pieces of so many rounds earlier."
    )
    rescues: int = Field(
        default=0,
        ge=0,
        le=1000,
        description="How often a seat that has walled in no castle is given a new ring. "
        "It scores nothing at that check.",
    )
    rescue_yard: int = Field(
        default=2, ge=0, le=16, description="The tiles between the castle and that ring."
    )


class Protection(Definition):
    """What keeps a side's guns and castles in the match."""

    armour: Share = Field(
        default=0,
        description="The share of each blow that a seat's buildings are spared, but for walls "
        "and castles.",
    )
    mend: bool = Field(default=False, description="Whether those are made whole at each check.")
    castles_burn: bool = Field(
        default=True,
        description="Whether a held castle on open ground burns at the check. If not, it becomes "
        "neutral, and can be taken again.",
    )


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
    """The parameters and the state of Conquest, which each of its modules reads."""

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
    first_phase: Literal["walls", "guns", "battle"] = Field(
        default="walls", description="Where the first round begins."
    )
    scoring: Scoring = Field(default=Scoring(), description="Points, and a last round.")
    pressure: Pressure = Field(default=Pressure(), description="What each round makes harder.")
    comeback: Comeback = Field(default=Comeback(), description="Help for a side that is losing.")
    protection: Protection = Field(default=Protection(), description="What lasts, and what burns.")
    sounds: ConquestSounds = Field(default=ConquestSounds(), description="Its sounds.")

    class State(RuleSet.State):
        caps: list[int] = []
        lull: bool = False
        coming_phase: str = ""
        """The phase that follows a subclass's own."""
        ready_seats: list[int] = []
        """The seats that have asked to end this phase."""
        seats_behind: list[int] = []
        """The seats that were behind at the last check."""
        rescue_rounds: dict[int, list[int]] = {}
        """By seat, the rounds in which it was given a new ring."""
        castle_fates: dict[int, str] = {}
        """By seat, how it last lost a castle at a check: "open" or "captured"."""
        seats_out: list[int] = []
        """The seats that were the last to be put out."""
        time_is_up: bool = False
        """Whether the check of the last round has been made."""

    def open_phase(self, match: Match, name: str, round: int) -> None:
        """Begin "walls", "guns" or "battle"."""
        raise NotImplementedError
