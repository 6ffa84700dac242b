"""A projectile in the air."""

from dataclasses import dataclass, field

from cannonade_core.sim.content.entries import ProjectileDef
from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.state.checked import Checked
from cannonade_core.sim.values.limits import MOST_DAMAGE
from cannonade_core.sim.values.space import Point, Tile


@dataclass(slots=True, eq=False)
class Shot(Checked):
    """A projectile in the air, on a parabola from `start` at `departs` to `end` at `arrives`.

    At `due`, which is `arrives` unless the stretch was cut short, its kind decides what follows.
    `source` is the id of the entity that fired it.
    """

    id: int
    definition: "ProjectileDef"
    owner: int | None
    source: int | None
    damage: int
    target: Tile
    start: Point
    end: Point
    departs: int
    arrives: int
    due: int
    height: float = 0.0
    _state: Stored = field(default_factory=dict)
    _landed: bool = False

    _ranges = {"damage": range(MOST_DAMAGE + 1)}

    def position(self, tick: float) -> Point:
        """Where it is at a tick, which may be a fraction."""
        share = (tick - self.departs) / (self.arrives - self.departs)
        share = 0.0 if share <= 0 else share if share < 1 else 1.0
        (x, y, z), (end_x, end_y, end_z) = self.start, self.end
        return (
            x + (end_x - x) * share,
            y + (end_y - y) * share + 4 * self.height * share * (1 - share),
            z + (end_z - z) * share,
        )


new_shot = Shot._builder()
"""Makes a shot from a scope and its fields."""
