"""The base class of the ways in which a projectile flies and lands."""

from dataclasses import dataclass
from math import isfinite
from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.mechanic import Mechanic, S_co, Stateful
from cannonade_core.sim.mechanics.state import view_of
from cannonade_core.sim.values.space import Tile, middle, square

if TYPE_CHECKING:
    from cannonade_core.sim.content.entries import ProjectileDef
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.shot import Shot


@dataclass(frozen=True, slots=True)
class Arc:
    """A flight: how many ticks it takes, and how far it bulges above the straight line."""

    ticks: int
    height: float = 0.0

    def __post_init__(self) -> None:
        # Found later, the fault would turn off the projectile's kind, and not the gun that erred.
        if not (hasattr(self.ticks, "__index__") and isfinite(self.height)):
            raise TypeError("an Arc takes whole ticks and a height: convert seconds with ticks()")


class ProjectileKind(Mechanic):
    """How a projectile flies and lands. By default it follows its gun's arc."""

    registry = "projectile_kinds"

    def state(self: Stateful[S_co], shot: "Shot") -> S_co:
        """This kind's `State` on a shot."""
        return view_of(self.State, shot._state, shot._scope)

    def on_launched(self, shot: "Shot", match: "Match", arc: Arc) -> None:
        """Set the shot off with `match.fly`. `arc` is the flight that its gun gave it."""
        match.fly(shot, middle(shot.target), arc)

    def on_arrival(self, shot: "Shot", match: "Match") -> None:
        """Called at the end of a stretch. Unless this calls `match.fly` again, the shot is gone.

        To bounce, call `match.land`, and then `match.fly` with a new `target`.
        """
        match.land(shot)

    def blast(self, projectile: "ProjectileDef") -> tuple[Tile, ...]:
        """The tiles that a landing hits, as offsets from its target."""
        reach = projectile.splash_range
        return tuple(square((-reach, -reach), 2 * reach + 1)) if reach else ((0, 0),)
