"""Keeps a stage in step with a match. It needs no GL."""

from collections.abc import Iterable, Sequence

from cannonade_arcade.render.gl.draw_list import Stage
from cannonade_arcade.render.meshes.cache import PLAIN_SHOT, Kits
from cannonade_arcade.render.meshes.transforms import Mask
from cannonade_arcade.render.meshes.variants import Casting
from cannonade_arcade.render.scene.debris import Debris
from cannonade_arcade.render.scene.entities import Population
from cannonade_arcade.render.scene.event_effects import Drama
from cannonade_arcade.render.scene.mishaps import Mishaps
from cannonade_arcade.render.scene.overlays import Hand, Signs
from cannonade_arcade.render.scene.projectiles import Salvo
from cannonade_arcade.render.terrain.decorations import Scenery, decorations
from cannonade_arcade.render.terrain.ground_maps import Ground
from cannonade_core.sim.content.entries import BuildingDef, ProjectileDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.state.board import NOBODY, Terrain
from cannonade_core.sim.values.cues import Mark
from cannonade_core.sim.values.events import Damaged, Event, Removed, Spawned, Stacked, Transferred
from cannonade_core.sim.values.space import Tile, square

_CHANGES = (Spawned, Damaged, Removed, Stacked, Transferred)
_MOST_REHEARSED = 64
_MOST_FELLED = 3
_MOST_EVENTS = 400
"""More at once means that time was skipped, and they are not played."""


class Diorama:
    """Everything on one lie of the land. A board of another size or shore needs a new one."""

    def __init__(self, kits: Kits, match: Match, decorated: bool) -> None:
        self.mishaps = Mishaps()
        self._kits, self._match = kits, match
        self._casting = Casting(kits, match.catalog, match.setup.seed)
        self._sea = not match.rules.water_seals
        self.ground = Ground(_water(match), self._sea, match.setup.seed)
        self.stage = Stage(self.ground)
        self.population = Population(self.stage, self.ground)
        self.salvo = Salvo(self.stage)
        self.drama = Drama(self.stage, Debris(self.stage, self.ground), self.population, self.salvo)
        self._signs = Signs(self.stage, self.population, self._casting)
        self._revision = match.board.revision
        self._fresh = True
        self._catch_up(match)
        self.ground.hold(match.ground(), 0, None)
        self._paint_ground(match, 0)
        self.scenery = self._grow(match) if decorated else None
        self._rehearse(match)

    def suits(self, match: Match) -> bool:
        if match is self._match and match.board.revision == self._revision:
            return True
        return (
            match.board.shape == self.ground.size
            and self._sea != match.rules.water_seals
            and bool((_water(match) == self.ground.water).all())
        )

    def update(
        self, match: Match, seconds: float, events: Sequence[Event], fraction: float
    ) -> None:
        stage, drama = self.stage, self.drama
        stage.advance(seconds)
        drama.effects.time = stage.now - seconds / 2
        played = events if len(events) <= _MOST_EVENTS else ()
        if self._fresh or match is not self._match:
            # The map was there from the start, and does not fall into place.
            played = [event for event in played if not isinstance(event, Spawned | Transferred)]
        self.mishaps.each(played, lambda event: drama.before(event, match))
        self._follow(match, played, skipped=len(events) > _MOST_EVENTS)
        self.mishaps.each(played, lambda event: drama.after(event, match))
        self.ground.hold(match.ground(), drama.effects.time, _focus(played, seconds))
        if self._paint_ground(match, seconds) or match.board.revision != self._revision:
            self._clear_scenery(match, bool(played))
        self._match, self._revision, self._fresh = match, match.board.revision, False
        self.population.animate(match, match.tick + fraction, seconds)
        self.salvo.follow(match, self._casting, match.tick + fraction)
        drama.debris.sweep()
        drama.smoulder(match)

    def compose(self, marks: Iterable[Mark], hands: Iterable[Hand]) -> None:
        """Sets out what lasts for one frame."""
        self.stage.decals.clear()
        self.stage.domes.clear()
        self.salvo.cast_shadows()
        self._signs.show(marks, hands, self.mishaps)
        self.drama.fire_guns()
        if self.scenery is not None:
            for x, z in self._signs.new_props:
                self.scenery.fell(square((x - 1, z - 1), 3))

    def _rehearse(self, match: Match) -> None:
        """Builds now the meshes that would otherwise hold up a frame of the battle."""
        catalog, casting = match.catalog, self._casting
        for projectile in list(catalog.of(ProjectileDef).values())[:_MOST_REHEARSED]:
            casting.kit(projectile.model, PLAIN_SHOT)
        buildings = list(catalog.of(BuildingDef).values())[:_MOST_REHEARSED]
        models = [building.model for building in buildings]
        for model in models + [model.id for model in decorations(casting)]:
            casting.kit(model).rehearse()

    def _follow(self, match: Match, events: Sequence[Event], skipped: bool) -> None:
        population = self.population
        changed = [event.entity for event in events if isinstance(event, _CHANGES)]
        reloaded = match.catalog is not self._casting.catalog
        if reloaded:
            self._recast(match)
        unexplained = match.board.revision != self._revision and not changed
        if changed := changed + population.healed(match):
            population.follow(match, self._casting, changed)
        miscounted = len(population.figures) != len(match.entities)
        if reloaded or skipped or unexplained or miscounted or match is not self._match:
            self._catch_up(match)

    def _catch_up(self, match: Match) -> None:
        self.population.follow(
            match, self._casting, self.population.differences(match, self._casting)
        )

    def _recast(self, match: Match) -> None:
        self._casting = Casting(self._kits, match.catalog, self._casting.seed)
        self._signs.recast(self._casting)
        self.mishaps.problems.clear()
        if self.scenery is not None and self.scenery.models != decorations(self._casting):
            self.scenery.fell(list(self.scenery.figures))
            self.scenery = self._grow(match)

    def _paint_ground(self, match: Match, seconds: float) -> bool:
        boxes = self.ground.scar(match.board, match.tick)
        boxes += self.ground.spread(self.stage.now, seconds)
        for box in boxes:
            self.stage.change(box)
        return bool(boxes)

    def _grow(self, match: Match) -> Scenery:
        return Scenery(self.stage, self.ground, self._casting, self._taken(match))

    def _clear_scenery(self, match: Match, seen: bool) -> None:
        if self.scenery is not None:
            for figure in self.scenery.give_way(self._taken(match))[: _MOST_FELLED * seen]:
                self.drama.debris.shatter(figure, self.drama.effects.time, None)

    def _taken(self, match: Match) -> Mask:
        board = match.board
        struck = (board.scars > 0) | (board.terrain == Terrain.HOLE)
        taken: Mask = (board.occupant > 0) | struck | self.ground.paved
        # A tree would hide the wall or the gun behind it.
        taken[:, :-1] |= board.owners[:, 1:] != NOBODY
        return taken


def _water(match: Match) -> Mask:
    water: Mask = match.board.terrain == Terrain.WATER
    return water


def _focus(events: Sequence[Event], seconds: float) -> Tile | None:
    """Where paving spreads from: the last block laid or lost. While paused it cannot spread."""
    if not seconds:
        return None
    tiles = (event.tile for event in reversed(events) if isinstance(event, Spawned | Removed))
    return next(tiles, (0, 0))
