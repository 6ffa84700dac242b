"""Keeps a draw list in step with a match. It needs no GL."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cannonade_arcade.render.gl import chores
from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.meshes.cache import PLAIN_SHOT, MeshCache
from cannonade_arcade.render.meshes.transforms import Mask
from cannonade_arcade.render.scene.decorations import Decorations, species
from cannonade_arcade.render.scene.entities import EntityModels
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_arcade.render.scene.overlays import Cursor, Overlays
from cannonade_arcade.render.scene.projectiles import Projectiles
from cannonade_arcade.render.scene.reaches import stamp_reaches
from cannonade_arcade.render.scene.visual_effects.debris import Debris
from cannonade_arcade.render.scene.visual_effects.event_effects import EventEffects
from cannonade_arcade.render.scene.visual_effects.status_looks import StatusLooks
from cannonade_arcade.render.terrain.ground_maps import GroundMaps
from cannonade_core.api import (
    NOBODY,
    Activity,
    BuildingDef,
    Damaged,
    Event,
    Mark,
    Match,
    ProjectileDef,
    Recoil,
    Removed,
    Spawned,
    Stacked,
    Terrain,
    Tile,
    Transferred,
    square,
)
from cannonade_core.frontend import ThemeDef

_CHANGES = (Spawned, Damaged, Removed, Stacked, Transferred)
_MOST_PREPARED = 64
_MOST_FELLED = 3
_MOST_UNDONE = 12
_LONGEST_SMOOTH_FRAME = 0.1
"""With longer frames, what is put off would be seen to be late."""
_MOST_EVENTS = 400
"""More at once means that time was skipped, and they are not played."""


class MatchScene:
    """Everything that is drawn of a match. A board of another size or shore needs a new one."""

    def __init__(
        self, mesh_cache: MeshCache, match: Match, theme: ThemeDef, decorated: bool
    ) -> None:
        self._mesh_cache, self._match = mesh_cache, match
        self._picker = ModelPicker(mesh_cache, match.catalog, theme, match.setup.seed)
        self._sea = not match.rules.water_seals
        self.ground = GroundMaps(_water(match), self._sea, match.setup.seed)
        self.draw_list = DrawList(self.ground)
        self.draw_list.theme = theme
        self.entity_models = EntityModels(self.draw_list, self.ground)
        self.projectiles = Projectiles(self.draw_list)
        self.event_effects = EventEffects(
            self.draw_list,
            Debris(self.draw_list, self.ground),
            self.entity_models,
            self.projectiles,
        )
        self.status_looks = StatusLooks(self.entity_models, self.event_effects.particles)
        self._overlays = Overlays(self.draw_list, self.entity_models, self._picker)
        self._revision = match.board.revision
        self._fresh, self._ground_waits = True, False
        self._focus: Tile | None = None
        self._catch_up(match)
        self.ground.hold(match.ground(), 0, None)
        self._paint_ground(match, 0)
        self.decorations = self._grow(match) if decorated else None
        self._prepare(match)

    def suits(self, match: Match) -> bool:
        """Return whether a match has the size and the water that this scene was built for."""
        if match is self._match and match.board.revision == self._revision:
            return True
        return (
            match.board.shape == self.ground.size
            and self._sea != match.rules.water_seals
            and _water(match).tobytes() == self.ground.water.tobytes()
        )

    def update(
        self, match: Match, seconds: float, events: Sequence[Event], fraction: float
    ) -> None:
        """Follow the match by `seconds` of game time, and show their events."""
        draw_list, event_effects = self.draw_list, self.event_effects
        draw_list.advance(seconds)
        event_effects.particles.time = draw_list.now - seconds / 2
        played = events if len(events) <= _MOST_EVENTS else ()
        is_smooth = 0 < seconds <= _LONGEST_SMOOTH_FRAME
        draw_list.chores.begin_frame(_cost_of(played) if is_smooth else None)
        is_replaced = match is not self._match
        goes_on = is_replaced and 0 < self._match.tick <= match.tick
        if self._fresh or (is_replaced and not goes_on):
            # The map was there from the start, and does not fall into place.
            played = [event for event in played if not isinstance(event, Spawned | Transferred)]
        for event in played:
            event_effects.before(event, match)
            self.entity_models.note_blow(event, match)
        if goes_on:
            played = self._take_over(match, played)
        # The dust of a blow hides the walls beside it for longer than they have to wait.
        hurried = seconds > 0 and match.phase.activity == Activity.BATTLE
        self._follow(match, played, len(events) > _MOST_EVENTS, hurried)
        for event in played:
            event_effects.after(event, match)
        self._ground_waits |= match.board.revision != self._revision
        self._focus = _focus(played) or self._focus
        may_wait = hurried and not any(isinstance(event, Spawned) for event in played)
        if not (may_wait and self._ground_waits) or draw_list.chores.take(chores.GROUND):
            self._follow_ground(match, seconds, seen=bool(played) or hurried)
        self._match, self._revision, self._fresh = match, match.board.revision, False
        self.entity_models.animate(match, match.tick + fraction, seconds)
        self.projectiles.follow(match, self._picker, match.tick + fraction)
        event_effects.collapses.animate()
        event_effects.debris.sweep()
        event_effects.smoulder(match)
        self.status_looks.follow(match, draw_list.now)

    def compose(self, marks: Iterable[Mark], cursors: Iterable[Cursor]) -> None:
        """Add what lasts for one frame: marks, cursors and the shadows of shots."""
        self.draw_list.decals.clear()
        self.draw_list.hidden_decals.clear()
        self.draw_list.domes.clear()
        self.projectiles.cast_shadows()
        cursors = list(cursors)
        stamp_reaches(self.draw_list, self.entity_models, self._match, cursors)
        self._overlays.show(marks, cursors)
        self.event_effects.fire_guns()
        if self.decorations is not None:
            for x, z in self._overlays.new_props:
                self.decorations.fell(square((x - 1, z - 1), 3))

    def _prepare(self, match: Match) -> None:
        """Builds now the meshes that would otherwise hold up a frame of the battle."""
        catalog, picker = match.catalog, self._picker
        for projectile in list(catalog.of(ProjectileDef).values())[:_MOST_PREPARED]:
            picker.meshes(projectile.model, PLAIN_SHOT)
        buildings = list(catalog.of(BuildingDef).values())[:_MOST_PREPARED]
        models = [building.model for building in buildings]
        for meshes in [*map(picker.meshes, models), *(each.meshes for each in species(picker))]:
            meshes.prepare()

    def _take_over(self, match: Match, events: Sequence[Event]) -> list[Event]:
        """Keep the models for a match that corrects the last one, as a guest's prediction does.

        Returns the events, with the ids that new buildings have in this match.
        """
        removed = {event.entity for event in events if isinstance(event, Removed)}
        gone = self.entity_models.renumber(match)
        undone = [instance for id, instance in gone.items() if id not in removed]
        for instance in undone if len(undone) <= _MOST_UNDONE else ():
            self.event_effects.particles.burst("dust", instance.pose.place, instance.pose.size)
        return [_renumbered(event, match) for event in events]

    def _follow(self, match: Match, events: Sequence[Event], skipped: bool, hurried: bool) -> None:
        entity_models = self.entity_models
        changed = [event.entity for event in events if isinstance(event, _CHANGES)]
        picker = self._picker
        reloaded = match.catalog is not picker.catalog or self.draw_list.theme is not picker.theme
        if reloaded:
            self._use_picker(match)
        unexplained = match.board.revision != self._revision and not changed
        changed += entity_models.healed(match)
        entity_models.follow(match, self._picker, changed, hurried=hurried)
        miscounted = len(entity_models.instances) != len(match.entities)
        if reloaded or skipped or unexplained or miscounted or match is not self._match:
            self._catch_up(match)

    def _catch_up(self, match: Match) -> None:
        self.entity_models.follow(
            match, self._picker, self.entity_models.differences(match, self._picker)
        )

    def _use_picker(self, match: Match) -> None:
        theme, seed = self.draw_list.theme, self._picker.seed
        self._picker = ModelPicker(self._mesh_cache, match.catalog, theme, seed)
        self._overlays.use_picker(self._picker)
        if self.decorations is not None and not self.decorations.suit(self._picker):
            self.decorations.fell(list(self.decorations.instances))
            self.decorations = self._grow(match)

    def _follow_ground(self, match: Match, seconds: float, *, seen: bool) -> None:
        # While paused, paving cannot spread.
        source = (self._focus or (0, 0)) if seconds else None
        self.ground.hold(match.ground(), self.event_effects.particles.time, source)
        if self._paint_ground(match, seconds) or self._ground_waits:
            self._clear_scenery(match, seen)
        self._ground_waits, self._focus = False, None

    def _paint_ground(self, match: Match, seconds: float) -> bool:
        boxes = self.ground.scar(match.board, match.tick)
        boxes += self.ground.spread(self.draw_list.now, seconds)
        for box in boxes:
            self.draw_list.change(box)
        return bool(boxes)

    def _grow(self, match: Match) -> Decorations:
        return Decorations(self.draw_list, self.ground, self._picker, self._taken(match))

    def _clear_scenery(self, match: Match, seen: bool) -> None:
        if self.decorations is not None:
            for instance in self.decorations.give_way(self._taken(match))[: _MOST_FELLED * seen]:
                self.event_effects.debris.shatter(instance, self.event_effects.particles.time, None)

    def _taken(self, match: Match) -> Mask:
        board = match.board
        struck = (board.scars > 0) | (board.terrain == Terrain.HOLE)
        taken: Mask = (board.occupant > 0) | struck | self.ground.paved
        # A tree would hide the wall or the gun behind it.
        taken[:, :-1] |= board.owners[:, 1:] != NOBODY
        return taken


def _renumbered(event: Event, match: Match) -> Event:
    if isinstance(event, Spawned) and (there := match.entities.at(event.tile)):
        named = match.entities.get(event.entity)
        if named is None or not (named.is_unit or named.tile == event.tile):
            return replace(event, entity=there.id)
    return event


def _water(match: Match) -> Mask:
    water: Mask = match.board.terrain == Terrain.WATER
    return water


def _focus(events: Sequence[Event]) -> Tile | None:
    """Where paving spreads from: the last block laid or lost."""
    tiles = (event.tile for event in reversed(events) if isinstance(event, Spawned | Removed))
    return next(tiles, None)


def _cost_of(events: Sequence[Event]) -> int:
    """What it costs to show some events, counted as for a `Chore`."""
    return sum(
        7 if isinstance(event, _CHANGES) else isinstance(event, Recoil) * 2 for event in events
    )
