"""The particles, debris and animations with which each event of a match is shown."""

from math import sqrt

import numpy as np

from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.scene.entities import EntityModels
from cannonade_arcade.render.scene.projectiles import Projectiles
from cannonade_arcade.render.scene.visual_effects.collapses import Collapses
from cannonade_arcade.render.scene.visual_effects.debris import Debris
from cannonade_arcade.render.scene.visual_effects.particles import Particles
from cannonade_arcade.render.team_colours import colours_of, tint_of
from cannonade_core.api import (
    Beam,
    Burst,
    Damaged,
    Downed,
    Eliminated,
    Event,
    Finished,
    Landed,
    Match,
    ProjectileDef,
    Recoil,
    Removed,
    Role,
    Spawned,
    Stacked,
    Terrain,
    Transferred,
    middle,
)

_USUAL_DAMAGE = 10
_SMOULDER_SECONDS = 0.25
_MOST_FIRES = 40
_MOST_FANFARES = 6


class EventEffects:
    """Shows events in two steps: `before` the instances follow the match, and `after`."""

    def __init__(
        self,
        draw_list: DrawList,
        debris: Debris,
        entity_models: EntityModels,
        projectiles: Projectiles,
    ) -> None:
        self._draw_list, self._entity_models = draw_list, entity_models
        self._projectiles = projectiles
        self.particles = Particles(draw_list)
        self.debris = debris
        self.collapses = Collapses(draw_list, self.particles, debris)
        self._recoils: dict[tuple[int, str], tuple[bool, float]] = {}
        self._smouldered = 0.0
        self._beat = 0

    def before(self, event: Event, match: Match) -> None:
        """Show the part of an event that needs an instance as it was."""
        match event:
            case Removed():
                self._removed(event, match)
            case Damaged():
                self._damaged(event)
            case Landed():
                self._landed(event, match)
            case Downed():
                self.particles.burst("airburst", event.at)
            case Burst():
                tint = tint_of(event.colour) if event.colour else None
                self.particles.burst(event.style, event.at, event.size, tint)
            case Beam():
                self.particles.beam(event)

    def after(self, event: Event, match: Match) -> None:
        """Show the part of an event that needs an instance as it has become."""
        time = self.particles.time
        match event:
            case Spawned() | Stacked():
                if instance := self._entity_models.wake(event.entity):
                    pose = instance.pose
                    wet = match.board.terrain[int(pose.place[0]), int(pose.place[2])]
                    self.particles.burst("splash" if wet else "dust", pose.place, pose.size)
                    if pose.seat is not None:
                        instance.drop(time)
            case Transferred():
                if instance := self._entity_models.wake(event.entity):
                    instance.flash(time)
                    pose = instance.pose
                    style = "fanfare" if pose.size > 1.5 else "sparkle"
                    self.particles.burst(style, pose.place, pose.size, colours_of(event.owner).tint)
            case Recoil():
                self._recoils[event.entity, event.part] = (event.flash, time)
            case Eliminated():
                self._over_holdings(match, event.seat, "smoke")
            case Finished():
                for seat in event.winners:
                    self._over_holdings(match, seat, "fanfare")

    def fire_guns(self) -> None:
        """Show the waiting recoils, once the frame's marks have aimed the barrels."""
        for (id, part), (flash, time) in self._recoils.items():
            if instance := self._entity_models.wake(id):
                mouth, (x, y, z) = instance.recoil(part, time)
                instance.write_poses()
                if flash:
                    self.particles.time, size = time, instance.pose.size**0.7
                    way = (x * size * 5, y * size * 5, z * size * 5)
                    self.particles.burst("muzzle", mouth, size, toward=way)
        self._recoils.clear()

    def smoulder(self, match: Match) -> None:
        """Keeps up flames on burning tiles, smoke over the badly damaged, and ships' wakes."""
        now, particles = self._draw_list.now, self.particles
        instances = self._entity_models.instances
        if now < self._smouldered + _SMOULDER_SECONDS:
            return
        self._smouldered = particles.time = now
        self._beat += 1
        fires = np.argwhere(match.board.burning > match.tick)
        if len(fires) > _MOST_FIRES:
            fires = particles.random.choice(fires, _MOST_FIRES, replace=False)
        for tile in zip(fires[:, 0].tolist(), fires[:, 1].tolist(), strict=True):
            particles.burst("flicker", middle(tile, 0.15 + self._entity_models.walls.get(tile, 0)))
        for id, stage in list(self._entity_models.worn.items())[:_MOST_FIRES]:
            (x, top, z), size = instances[id].top, sqrt(instances[id].pose.size)
            if stage >= 2 and (self._beat + id) % (5 - stage) == 0:
                particles.burst("wisp", (x, top * 0.6, z), size)
            if stage >= 3:
                particles.burst("flicker", (x, top * 0.6, z), size * 0.7)
        for unit in match.entities.units()[:_MOST_FIRES]:
            afloat = match.board.terrain.item(unit.tile) == Terrain.WATER
            if afloat and (self._beat + unit.id) % 3 == 0:
                particles.burst("wake", unit.position(match.tick))

    def _removed(self, event: Removed, match: Match) -> None:
        instance = self._entity_models.instances.get(event.entity)
        if instance is None:
            return
        particles, (x, top, z), size = self.particles, instance.top, instance.pose.size
        heart = (x, top * 0.3, z)
        if event.cause == "fused":
            particles.burst("sparkle", heart, size)
        elif event.cause == "erased":
            particles.burst("dust", instance.pose.place, size)
        elif Role.CASTLE in event.roles:
            self.collapses.fall(instance)
        elif event.tile in match.board and match.board.terrain.item(event.tile) == Terrain.WATER:
            self.collapses.sink(instance)
            self.debris.shatter(instance, particles.time, event.origin)
        elif event.cause == "burned":
            self.debris.shatter(instance, particles.time, None, burnt=True)
            particles.burst("fire", heart, size * 1.15)
        else:
            self.debris.shatter(instance, particles.time, event.origin)
            particles.burst("dust", instance.pose.place, size * 1.3)
            if instance.pose.seat is not None and not instance.meshes.joins:
                particles.burst("blast", heart, 0.7 + 0.55 * size)
                self._draw_list.tremor = min(max(self._draw_list.tremor, (size - 1) / 2), 1)

    def _damaged(self, event: Damaged) -> None:
        if event.storey and (instance := self._entity_models.instances.get(event.entity)):
            self.debris.shatter(instance, self.particles.time, event.origin)
        elif instance := self._entity_models.wake(event.entity):
            instance.flash(self.particles.time)

    def _landed(self, event: Landed, match: Match) -> None:
        damage = self._projectiles.damage_of(event.shot)
        projectile = match.catalog.of(ProjectileDef).get(event.projectile)
        size = min(max((damage or _USUAL_DAMAGE) / _USUAL_DAMAGE, 0.3) ** 0.3, 2.0)
        size += 0.3 * projectile.splash_range if projectile else 0
        struck = self._entity_models.instances.get(event.struck[0]) if event.struck else None
        if event.tile in match.board and match.board.terrain.item(event.tile) == Terrain.WATER:
            self.particles.burst("splash", middle(event.tile), size)
        elif not event.struck:
            self.particles.burst("plume", middle(event.tile), size)
            self.particles.burst("blast", middle(event.tile), size * 0.6)
        if event.struck:
            height = min(struck.top[1] * 0.7, 1.5) if struck else 0.5
            self.particles.burst("blast", middle(event.tile, height), size)

    def _over_holdings(self, match: Match, seat: int, style: str) -> None:
        """A burst over a seat's largest buildings."""
        holdings = sorted(match.entities.owned_by(seat), key=lambda entity: -entity.size)
        tint = colours_of(seat).tint if style == "fanfare" else None
        for entity in holdings[:_MOST_FANFARES]:
            if entity.size == holdings[0].size:
                self.particles.burst(style, entity.position(match.tick, 0.2), entity.size, tint)
