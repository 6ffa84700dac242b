"""What each event of a match looks like."""

from math import sqrt

import numpy as np

from cannonade_arcade.render.gl.draw_list import Stage
from cannonade_arcade.render.scene.debris import Debris
from cannonade_arcade.render.scene.entities import Population
from cannonade_arcade.render.scene.mishaps import checked
from cannonade_arcade.render.scene.particles import Effects
from cannonade_arcade.render.scene.projectiles import Salvo
from cannonade_arcade.render.scene.team_colours import livery, tint_of
from cannonade_core.sim.content.entries import ProjectileDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.state.board import Terrain
from cannonade_core.sim.values.cues import Beam, Burst, Recoil
from cannonade_core.sim.values.events import (
    Damaged,
    Downed,
    Eliminated,
    Event,
    Finished,
    Landed,
    Removed,
    Spawned,
    Stacked,
    Transferred,
)
from cannonade_core.sim.values.space import middle

_USUAL_DAMAGE = 10
_SMOULDER_SECONDS = 0.25
_MOST_FIRES = 40
_MOST_FANFARES = 6


class Drama:
    """Plays events in two halves: `before` the figures follow the match, and `after`."""

    def __init__(self, stage: Stage, debris: Debris, population: Population, salvo: Salvo) -> None:
        self._stage, self._population, self._salvo = stage, population, salvo
        self.effects = Effects(stage)
        self.debris = debris
        self._recoils: dict[tuple[int, str], tuple[bool, float]] = {}
        self._smouldered = 0.0
        self._beat = 0

    def before(self, event: Event, match: Match) -> None:
        """What needs a figure as it was."""
        match event:
            case Removed():
                self._removed(event)
            case Damaged():
                self._damaged(event)
            case Landed():
                self._landed(event, match)
            case Downed():
                self.effects.burst("airburst", event.at)
            case Burst():
                tint = tint_of(event.colour) if event.colour else None
                self.effects.burst(event.style, checked(event.at), event.size, tint)
            case Beam():
                self.effects.beam(event)

    def after(self, event: Event, match: Match) -> None:
        """What needs a figure as it has become."""
        time = self.effects.time
        match event:
            case Spawned() | Stacked():
                if figure := self._population.stir(event.entity):
                    stance = figure.stance
                    wet = match.board.terrain[int(stance.place[0]), int(stance.place[2])]
                    self.effects.burst("splash" if wet else "dust", stance.place, stance.size)
                    if stance.seat is not None:
                        figure.drop(time)
            case Transferred():
                if figure := self._population.stir(event.entity):
                    figure.flash(time)
                    stance = figure.stance
                    style = "fanfare" if stance.size > 1.5 else "sparkle"
                    self.effects.burst(style, stance.place, stance.size, livery(event.owner).tint)
            case Recoil():
                self._recoils[event.entity, event.part] = (event.flash, time)
            case Eliminated():
                self._over_holdings(match, event.seat, "smoke")
            case Finished():
                for seat in event.winners:
                    self._over_holdings(match, seat, "fanfare")

    def fire_guns(self) -> None:
        """A recoil waits for the frame's marks, which say where the barrel points."""
        for (id, part), (flash, time) in self._recoils.items():
            if figure := self._population.stir(id):
                mouth, (x, y, z) = figure.recoil(part, time)
                figure.pose()
                if flash:
                    self.effects.time, size = time, figure.stance.size**0.7
                    way = (x * size * 5, y * size * 5, z * size * 5)
                    self.effects.burst("muzzle", mouth, size, toward=way)
        self._recoils.clear()

    def smoulder(self, match: Match) -> None:
        """Keeps up flames on burning tiles, smoke over the badly damaged, and ships' wakes."""
        now, effects, figures = self._stage.now, self.effects, self._population.figures
        if now < self._smouldered + _SMOULDER_SECONDS:
            return
        self._smouldered = effects.time = now
        self._beat += 1
        fires = np.argwhere(match.board.burning > match.tick)
        if len(fires) > _MOST_FIRES:
            fires = effects.random.choice(fires, _MOST_FIRES, replace=False)
        for tile in zip(fires[:, 0].tolist(), fires[:, 1].tolist(), strict=True):
            effects.burst("flicker", middle(tile, 0.15 + self._population.walls.get(tile, 0)))
        for id, stage in list(self._population.worn.items())[:_MOST_FIRES]:
            (x, top, z), size = figures[id].top, sqrt(figures[id].stance.size)
            if stage >= 2 and (self._beat + id) % (5 - stage) == 0:
                effects.burst("wisp", (x, top * 0.6, z), size)
            if stage >= 3:
                effects.burst("flicker", (x, top * 0.6, z), size * 0.7)
        for unit in match.entities.units()[:_MOST_FIRES]:
            afloat = match.board.terrain.item(unit.tile) == Terrain.WATER
            if afloat and (self._beat + unit.id) % 3 == 0:
                effects.burst("wake", unit.position(match.tick))

    def _removed(self, event: Removed) -> None:
        figure = self._population.figures.get(event.entity)
        if figure is None:
            return
        effects, (x, top, z), size = self.effects, figure.top, figure.stance.size
        heart = (x, top * 0.3, z)
        if event.cause == "fused":
            effects.burst("sparkle", heart, size)
        elif event.cause == "erased":
            effects.burst("dust", figure.stance.place, size)
        elif event.cause == "burned":
            self.debris.shatter(figure, effects.time, None, burnt=True)
            effects.burst("fire", heart, size * 1.15)
        else:
            self.debris.shatter(figure, effects.time, event.origin)
            effects.burst("dust", figure.stance.place, size * 1.3)
            if figure.stance.seat is not None and not figure.kit.joins:
                effects.burst("blast", heart, 0.7 + 0.55 * size)
                self._stage.tremor = min(max(self._stage.tremor, (size - 1) / 2), 1)

    def _damaged(self, event: Damaged) -> None:
        if event.storey and (figure := self._population.figures.get(event.entity)):
            self.debris.shatter(figure, self.effects.time, event.origin)
        elif figure := self._population.stir(event.entity):
            figure.flash(self.effects.time)

    def _landed(self, event: Landed, match: Match) -> None:
        damage = self._salvo.damage_of(event.shot)
        projectile = match.catalog.of(ProjectileDef).get(event.projectile)
        size = min(max((damage or _USUAL_DAMAGE) / _USUAL_DAMAGE, 0.3) ** 0.3, 2.0)
        size += 0.3 * projectile.splash_range if projectile else 0
        struck = self._population.figures.get(event.struck[0]) if event.struck else None
        if event.tile in match.board and match.board.terrain.item(event.tile) == Terrain.WATER:
            self.effects.burst("splash", middle(event.tile), size)
        elif not event.struck:
            self.effects.burst("plume", middle(event.tile), size)
            self.effects.burst("blast", middle(event.tile), size * 0.6)
        if event.struck:
            height = min(struck.top[1] * 0.7, 1.5) if struck else 0.5
            self.effects.burst("blast", middle(event.tile, height), size)

    def _over_holdings(self, match: Match, seat: int, style: str) -> None:
        """A burst over a seat's largest buildings."""
        holdings = sorted(match.entities.owned_by(seat), key=lambda entity: -entity.size)
        tint = livery(seat).tint if style == "fanfare" else None
        for entity in holdings[:_MOST_FANFARES]:
            if entity.size == holdings[0].size:
                self.effects.burst(style, entity.position(match.tick, 0.2), entity.size, tint)
