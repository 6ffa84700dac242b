"""What goes down slowly: a castle that falls in on itself, and a ship that sinks."""

from dataclasses import dataclass, replace
from math import cos, sin

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.scene.model_instance import ModelInstance
from cannonade_arcade.render.scene.visual_effects.debris import Debris
from cannonade_arcade.render.scene.visual_effects.particles import Particles
from cannonade_core.api import Point

CASTLE_SECONDS, SHIP_SECONDS = 2.8, 2.2
_MOST_AT_ONCE = 12
_BLASTS = (0.0, 0.22, 0.4, 0.65, 0.85, 1.15, 1.5)
_DEBRIS = (0.0, 1.7)
_STANDS_FOR = 0.2
"""The share of its time for which a thing only shudders, before it starts to go down."""


@dataclass
class _Collapse:
    instance: ModelInstance
    place: Point
    shade: float
    began: float
    seconds: float
    tilt: float
    shudder: float
    debris: list[float]
    """The seconds at which it has yet to throw out debris."""


class Collapses:
    """Copies of models whose entities are gone, each kept until it has sunk out of sight."""

    def __init__(self, draw_list: DrawList, particles: Particles, debris: Debris) -> None:
        self._draw_list, self._particles, self._debris = draw_list, particles, debris
        self._running: list[_Collapse] = []

    def fall(self, castle: ModelInstance) -> None:
        """Have blasts run round a building as it leans and sinks into its own dust."""
        particles, (x, top, z), size = self._particles, castle.top, castle.pose.size
        self._begin(castle, CASTLE_SECONDS, tilt=0.4, shudder=0.02 * size, debris=list(_DEBRIS))
        particles.burst("shock", castle.pose.place, size)
        for number, delay in enumerate(_BLASTS):
            angle, reach = number * 2.4, 0.42 * size * (number > 0)
            at = (x + reach * cos(angle), top * (0.5 - 0.06 * number), z + reach * sin(angle))
            particles.burst("blast", at, size * (0.24 if number else 0.55), delay=delay)
        particles.burst("billow", castle.pose.place, size, delay=CASTLE_SECONDS * 0.55)
        particles.burst("shock", castle.pose.place, size * 1.4, delay=CASTLE_SECONDS * 0.85)
        particles.burst("pyre", (x, 0.3, z), size, delay=CASTLE_SECONDS * 0.8)

    def sink(self, ship: ModelInstance) -> None:
        """Have a ship roll over and go under."""
        self._begin(ship, SHIP_SECONDS, tilt=1.1, shudder=0, debris=[])
        self._particles.burst("splash", ship.pose.place, ship.pose.size, delay=SHIP_SECONDS * 0.7)

    def animate(self) -> None:
        """Move each one on to the draw list's time."""
        now, calm = self._draw_list.now, self._draw_list.reduced_motion
        for each in list(self._running):
            age, instance, (x, y, z) = now - each.began, each.instance, each.place
            share = age / each.seconds
            if share >= 1:
                instance.remove()
                self._running.remove(each)
                continue
            down = (max(share - _STANDS_FOR, 0) / (1 - _STANDS_FOR)) ** 2
            shudder = 0 if calm else each.shudder
            height = instance.mesh.height * instance.scale
            instance.pose.place = (
                x + shudder * sin(age * 47),
                y - down * height,
                z + shudder * sin(age * 61),
            )
            instance.pose.tilt = each.tilt * down**0.6
            instance.pose.shade = each.shade * (1 - 0.45 * share)
            instance.pose.glow = 0 if calm else max(0.6 - 3 * age, 0)
            instance.write_poses()
            if each.debris and age >= each.debris[0]:
                self._debris.shatter(instance, each.began + each.debris.pop(0), None)
                self._draw_list.tremor = 1.0

    def _begin(
        self, old: ModelInstance, seconds: float, tilt: float, shudder: float, debris: list[float]
    ) -> None:
        if len(self._running) < _MOST_AT_ONCE:
            pose, now = replace(old.pose), self._particles.time
            copy = ModelInstance(
                self._draw_list, old.meshes, old.appearance, pose, vertex_batch.MOVING
            )
            tilt *= self._particles.random.choice((-1, 1))
            self._running.append(
                _Collapse(copy, pose.place, pose.shade, now, seconds, tilt, shudder, debris)
            )
