"""The parameters and the memory that all ring bots share."""

from typing import Annotated, Literal

from pydantic import Field

from cannonade_core.api import HUMAN, Command, Match, Strategy, Tile

BuildInterval = Annotated[
    float, Field(gt=0, le=60, description="Seconds between two placements or discards.")
]
FireInterval = Annotated[float, Field(gt=0, le=60, description="Seconds between two shots.")]
Accuracy = Annotated[
    float, Field(ge=0, le=1, description="The share of its shots that go where it means them to.")
]
Targets = Annotated[
    Literal["auto", "walls", "guns", "castles", "supply", "random"],
    Field(description="What it shoots at. With none of that kind left, walls."),
]
Claims = Annotated[
    int, Field(ge=0, le=8, description="How many of the nearest free castles it considers taking.")
]
Besieges = Annotated[
    bool, Field(description="Whether it rings an enemy's outpost, to take it by a breach.")
]
Joins = Annotated[
    bool,
    Field(
        description="Where castles are immune, whether it takes a neutral castle together with "
        "the ground between it and home, if there is time."
    ),
]

Step = tuple[str, Tile]
Project = tuple[str, list[Step]]
"""A building to make, and what to place where to make it."""


class RingBot(Strategy):
    """The parameters and state of a bot that walls in castles: its pace, its aim and its goals."""

    build_interval: BuildInterval = 1
    fire_interval: FireInterval = 0.5
    accuracy: Accuracy = 1
    scatter: int = Field(
        default=1, ge=1, le=16, description="A shot that misses strays by up to this many tiles."
    )
    targets: Targets = "auto"
    claims: Claims = 3
    joins: Joins = True
    besieges: Besieges = True
    margin: int = Field(
        default=2, ge=0, le=4, description="Tiles that it leaves for guns round a new castle."
    )

    class State(Strategy.State):
        phase: tuple[str, int] = ("", -1)
        built: bool = False
        """Whether this match has had a wall phase."""
        ready: bool = False
        """Whether it has offered to end this phase."""
        castles: list[int] = []
        """The castles that anyone stood to lose when the last battle began."""

        goal: str = ""
        goal_tiles: list[Tile] = []
        gaps: list[Tile] = []
        in_time: bool = False
        """Whether it expected to finish this ring when it chose it."""
        rings: dict[str, list[Tile]] = {}
        """The rings worked out so far for a choice that takes several ticks."""
        shelved: list[str] = []
        """The goals given up for this phase."""
        parts: int | None = None
        """The parts that it may spend, as first asked in this wall phase."""
        misses: int = 0
        careful: bool = False
        away: float | None = None
        """How far off the gap was that it last walked toward."""

        projects: list[Project] = []

        walls_decide: bool = False
        """Whether every castle was immune when it first fired in this battle."""
        strategic_targets: list[int] | None = None
        planned_shots: list[int] = []
        """The walls that it means to shoot at, the next one last, each as often as it takes."""
        volley: list[tuple[int, int, int]] = []
        """Its shots at defended targets: the shot, the target, and the target's health then."""
        thwarted: dict[int, int] = {}

    def _offer_to_end_phase(self, seat: int, match: Match) -> bool:
        """Say once that it has done what it must, so that no person waits. It may build on."""
        state = self.state(seat, match)
        if state.ready or not any(s.player == HUMAN and not s.out for s in match.seats):
            return False
        state.ready = True
        return match.command(Command(seat, "ready")) is None
