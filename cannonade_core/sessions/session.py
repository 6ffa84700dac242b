"""The interface through which a screen shows a match and takes part in it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from cannonade_core.loading import Content
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text


class Session(ABC):
    """A running match, wherever its commands come from and whoever keeps its time.

    In each frame a screen calls `advance` and `take_events`, and then reads `match`, `seats` and
    `fraction` afresh. It changes the match only by `command`.
    """

    speed = 1.0
    """How many times faster than usual the match runs. Set it only if `can_change_speed`."""

    paused = False
    """Whether `advance` lets no time pass. Set it only if `can_pause`."""

    used_workbench = False
    """Whether the workbench was ever opened in it. Such a match earns no progress."""

    ticks_between_points = 0
    """How long a screen waits between commands that only follow a cursor."""

    @property
    @abstractmethod
    def match(self) -> Match:
        """The match to show. Any call may replace it by another, at an earlier or a later tick."""

    @property
    @abstractmethod
    def seats(self) -> Sequence[int]:
        """The seats that the people at this screen play. There are none if they only watch."""

    @property
    @abstractmethod
    def fraction(self) -> float:
        """How much of the next tick has passed, from 0 to 1, for smooth movement."""

    @property
    @abstractmethod
    def can_pause(self) -> bool:
        """Whether the match may wait for the people at this screen."""

    @property
    @abstractmethod
    def can_change_speed(self) -> bool:
        """Whether the people at this screen may set the match's pace."""

    @property
    def problems(self) -> Sequence[Problem]:
        """What has gone wrong in the match, or in keeping it running."""
        return self.match.problems

    @abstractmethod
    def advance(self, seconds: float) -> float:
        """Let real time pass, and return the game seconds that did. Call it while paused too."""

    @abstractmethod
    def command(self, command: Command) -> Text | None:
        """Give a command for one of `seats`. Return why it is refused, or None."""

    @abstractmethod
    def take_events(self) -> Sequence[Event]:
        """Return what has happened since the last call. No event is returned twice."""

    @abstractmethod
    def offer(self, content: Content) -> None:
        """Tell the session that this machine's mods were reloaded. It may keep its own content."""

    def point(self, seat: int, tile: Tile | None) -> None:  # noqa: B027
        """Say where the cursor of one of `seats` is, for those at other screens."""

    def cursor(self, seat: int) -> Tile | None:
        """Return where a seat that is not at this screen is pointing, if that is known."""
        return self.match.bot_cursor(seat)

    def close(self) -> None:  # noqa: B027
        """Release whatever the session holds open."""
