"""How a unit's model moves: it faces its way, trots on land, and lunges as it strikes."""

from dataclasses import dataclass
from math import atan2, cos, exp, hypot, pi, sin, tau

from cannonade_arcade.render.scene.model_instance import ModelInstance
from cannonade_core.api import TICKS_PER_SECOND, Entity, Point

_SLOWEST_STEERING = 4.0
_STEERING_BY_SPEED = 6.0
_STEPS_A_TILE = 2
_HOP, _SWAY = 0.09, 0.11
# What is taller than this, as whatever flies is, glides.
_TALLEST_TROTTER = 1.6
_LUNGE_TILES, _LUNGE_TICKS = 0.3, 9


@dataclass(frozen=True, slots=True)
class Blow:
    """A unit's last blow at close quarters: when it fell, and where."""

    tick: int
    at: Point


def pose_unit(
    instance: ModelInstance,
    unit: Entity,
    tick: float,
    seconds: float,
    *,
    afloat: bool,
    blow: Blow | None,
) -> None:
    """Put a unit's model where it is at a tick, `seconds` after it was last posed."""
    pose, motion = instance.pose, unit.motion
    x, y, z = unit.position(tick)
    dx, dz = unit.tile[0] + 0.5 - x, unit.tile[1] + 0.5 - z
    left, is_lively = hypot(dx, dz), not instance.draw_list.reduced_motion
    pose.tilt = 0.0
    if motion is not None and left > 1e-3:
        speed = left * TICKS_PER_SECOND / (motion.arrives - tick)
        _turn(instance, dx, dz, max(_SLOWEST_STEERING, _STEERING_BY_SPEED * speed) * seconds)
        if is_lively and not afloat and instance.mesh.height * instance.scale < _TALLEST_TROTTER:
            stride = sin(pi * _STEPS_A_TILE * left)
            y, pose.tilt = _HOP * abs(stride), _SWAY * stride
    elif blow is not None and 0 <= (share := (tick - blow.tick) / _LUNGE_TICKS) < 1:
        _turn(instance, blow.at[0] - x, blow.at[2] - z, 5 * _SLOWEST_STEERING * seconds)
        lunge = _LUNGE_TILES * sin(pi * share) * is_lively
        x, z = x + sin(pose.yaw) * lunge, z - cos(pose.yaw) * lunge
    pose.place = x, y, z
    instance.write_poses()


def _turn(instance: ModelInstance, dx: float, dz: float, amount: float) -> None:
    rest = (atan2(dx, -dz) - instance.pose.yaw + pi) % tau - pi
    instance.pose.yaw += rest * (1 - exp(-amount))
