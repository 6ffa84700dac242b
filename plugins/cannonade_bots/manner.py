"""The parameters and the memory that all ring bots share."""

from typing import Literal

from pydantic import Field

from cannonade_core.api import Strategy, Tile

Targets = Literal["auto", "walls", "guns", "castles", "supply", "random"]
Step = tuple[str, Tile]
Project = tuple[str, list[Step]]
"""A building to make, and what to place where to make it."""


class Manner(Strategy):
    """A ring bot's pace, aim and appetite."""

    build_interval: float = Field(
        default=1, gt=0, le=60, description="Seconds between two placements or discards."
    )
    fire_interval: float = Field(default=0.5, gt=0, le=60, description="Seconds between two shots.")
    accuracy: float = Field(
        default=1, ge=0, le=1, description="The share of its shots that go where it means them to."
    )
    scatter: int = Field(
        default=1, ge=1, le=16, description="The others stray by up to this many tiles."
    )
    targets: Targets = Field(
        default="auto", description="What it shoots at. With none of that kind left, walls."
    )
    claims: int = Field(
        default=3, ge=0, le=8, description="How many of the nearest castles it considers taking."
    )
    besieges: bool = Field(
        default=True, description="Whether it rings an enemy's outpost, to take it by a breach."
    )
    margin: int = Field(
        default=2, ge=0, le=4, description="Tiles that it leaves for guns round a new castle."
    )

    class State(Strategy.State):
        phase: tuple[str, int] = ("", -1)
        goal: str = ""
        goal_tiles: list[Tile] = []
        gaps: list[Tile] = []
        drafts: dict[str, list[Tile] | None] = {}
        shelved: list[str] = []
        in_time: bool = False
        careful: bool = False
        misses: int = 0
        away: float = 0.0
        built: bool = False
        projects: list[Project] = []
        errands: list[int] | None = None
        volley: list[tuple[int, int, int]] = []
        thwarted: dict[int, int] = {}
