"""What is drawn over the match for one frame: the marks of plugins, and each seat's cursor."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import pi
from types import MappingProxyType

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, DrawList
from cannonade_arcade.render.meshes.cache import AROUND
from cannonade_arcade.render.scene.entities import EntityModels
from cannonade_arcade.render.scene.model_instance import WHOLE, ModelInstance
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_arcade.render.team_colours import Tint, colours_of, emblem_index
from cannonade_core.api import (
    Aim,
    BuildingDef,
    Dome,
    Hide,
    Highlight,
    Mark,
    Preview,
    Prop,
    Ring,
    Tile,
    middle,
)

TONES: Mapping[str, Tint] = MappingProxyType(
    {
        "plain": (1.0, 0.97, 0.88),
        "good": (0.55, 1.0, 0.6),
        "warning": (1.0, 0.76, 0.2),
        "bad": (1.0, 0.22, 0.16),
    }
)


@dataclass(frozen=True)
class Cursor:
    """A seat's cursor on a tile, with the ghost of what it holds or a crosshair."""

    seat: int
    tile: Tile
    preview: Preview | None = None


class Overlays:
    """Draws marks and cursors. Props and ghosts are kept for as long as each frame has them."""

    def __init__(
        self, draw_list: DrawList, entity_models: EntityModels, picker: ModelPicker
    ) -> None:
        self._draw_list, self._entity_models, self._picker = draw_list, entity_models, picker
        self._instances: dict[object, list[ModelInstance]] = {}
        self._stale: dict[object, list[ModelInstance]] = {}
        self.new_props: list[Tile] = []
        """The tiles on which a prop appeared in the last frame."""
        self._aims: dict[int, Aim] = {}
        self._hidden: defaultdict[int, set[str]] = defaultdict(set)

    def use_picker(self, picker: ModelPicker) -> None:
        """Has props and ghosts built again, from reloaded models."""
        self._picker = picker
        self._stale, self._instances = self._instances, {}
        self._remove_stale()

    def show(self, marks: Iterable[Mark], cursors: Iterable[Cursor]) -> None:
        """Replace the last frame's marks and cursors."""
        hidden_before, self._hidden = self._hidden, defaultdict(set)
        self._stale, self._instances, self._aims = self._instances, {}, {}
        self.new_props.clear()
        for mark in marks:
            self._mark(mark)
        for aim in self._aims.values():
            self._aim(aim)
        for cursor in cursors:
            self._cursor(cursor)
        self._remove_stale()
        for id in hidden_before.keys() | self._hidden.keys():
            if instance := self._entity_models.instances.get(id):
                instance.hide(frozenset(self._hidden.get(id, ())))

    def _mark(self, mark: Mark) -> None:
        instances = self._entity_models.instances
        if isinstance(mark, Aim):
            self._aims[mark.entity] = mark
        elif isinstance(mark, Ring) and (instance := instances.get(mark.entity)):
            pose, colour = instance.pose, (*TONES[mark.tone], 0.95)
            radius = pose.size / 2 + 0.16
            self._draw_list.stamp(Decal.RING, pose.place, radius, colour, mark.progress)
        elif isinstance(mark, Dome) and (instance := instances.get(mark.entity)):
            pose, charge = instance.pose, min(max(mark.charge, 0), 1)
            tint = colours_of(pose.seat).tint
            self._draw_list.domes.append((*pose.place, mark.radius, *tint, charge))
        elif isinstance(mark, Hide):
            self._hidden[mark.entity].add(mark.part)
        elif isinstance(mark, Highlight):
            for tile in mark.tiles:
                self._stamp_tile(tile, TONES[mark.tone], fill=0.5, above=mark.through)
                if mark.through:
                    self._stamp_tile(tile, TONES["plain"], fill=0, above=True)
        elif isinstance(mark, Prop) and not self._keeps(mark):
            meshes = self._picker.meshes(mark.model)
            appearance, pose = self._picker.pick(meshes, mark.seat, mark.tile)
            self._instances[mark] = [ModelInstance(self._draw_list, meshes, appearance, pose)]
            self.new_props.append(mark.tile)

    def _aim(self, aim: Aim) -> None:
        if instance := self._entity_models.instances.get(aim.entity):
            instance.aim(aim.parts, aim.toward)
            if instance.busy:
                self._entity_models.wake(aim.entity)

    def _cursor(self, cursor: Cursor) -> None:
        preview, tint = cursor.preview or Preview((cursor.tile,)), colours_of(cursor.seat).tint
        refused = preview.reason is not None
        buildings = self._picker.catalog.of(BuildingDef)
        if preview.style == "aim":
            self._stamp_crosshair(cursor, preview)
        elif preview.building is None or preview.building not in buildings:
            for tile in preview.tiles or (cursor.tile,):
                self._stamp_tile(tile, TONES["bad"] if refused else tint, fill=0.5, above=True)
                self._stamp_tile(tile, TONES["plain"], fill=0, above=True)
        elif preview.fusion and preview.fusion.product in buildings and not refused:
            # The product shows in place of what it would use up.
            for id in preview.fusion.consumed:
                self._hidden[id].add(WHOLE)
            product = replace(preview, tiles=(preview.fusion.tile,))
            self._show_ghost(cursor.seat, product, buildings[preview.fusion.product], "warning")
            for tile in preview.tiles:
                self._stamp_tile(tile, TONES["plain"], fill=0, above=True)
        else:
            tone = "bad" if refused else "plain"
            self._show_ghost(cursor.seat, preview, buildings[preview.building], tone)

    def _show_ghost(self, seat: int, preview: Preview, building: BuildingDef, tone: str) -> None:
        size = building.size
        floors = {tile: self._deck(tile) if preview.storey else 0.0 for tile in preview.tiles}
        for (x, z), floor in floors.items():
            centre = (x + size / 2, floor, z + size / 2)
            self._draw_list.stamp(Decal.TILE, centre, size / 2 + 0.14, (*TONES[tone], 0.95), 0.5)
            # Its outline shows through a castle that stands in front of it.
            colour = (*TONES[tone], 0.7)
            self._draw_list.stamp(Decal.TILE, centre, size / 2 + 0.14, colour, hidden=True)
        key = (seat, building.id, tone, preview.turns, *floors.items())
        if self._keeps(key):
            return
        meshes = self._picker.meshes(building.model)
        ghosts = self._instances[key] = []
        for (x, z), floor in floors.items():
            appearance, pose = self._picker.pick(meshes, seat, (x, z), size)
            if meshes.joins:
                beside = ((x + dx * size, z + dz * size) in floors for dx, dz in AROUND)
                appearance = appearance._replace(beside=tuple(map(int, beside)))
            else:
                pose.yaw -= preview.turns * pi / 2
            # A little proud of whatever stands there already.
            pose.place = (pose.place[0], floor + 0.03, pose.place[2])
            pose.size *= 1.01
            pose.glow = -0.8 if tone == "bad" else 0.04
            ghosts.append(
                ModelInstance(self._draw_list, meshes, appearance, pose, vertex_batch.GHOST)
            )
            if self._draw_list.ground is not None:
                ghosts[-1].aim_across(self._draw_list.ground.size)

    def _stamp_crosshair(self, cursor: Cursor, preview: Preview) -> None:
        tint, strength = colours_of(cursor.seat).tint, 1 if preview.reason is None else 0.55
        if len(preview.tiles) > 1:
            for tile in preview.tiles:
                self._stamp_tile(tile, tint, fill=0.25, above=True)
        centre, emblem = middle(cursor.tile, self._deck(cursor.tile)), emblem_index(cursor.seat)
        self._draw_list.stamp(
            Decal.CROSSHAIR, centre, 1, (*tint, strength), emblem=emblem, above=True
        )

    def _stamp_tile(self, tile: Tile, tint: Tint, *, fill: float, above: bool = False) -> None:
        # Hatching tells a bad tile from a red seat's, and from a good one without colour.
        kind = Decal.HATCHED_TILE if tint == TONES["bad"] else Decal.TILE
        centre = middle(tile, self._deck(tile))
        self._draw_list.stamp(kind, centre, 0.5, (*tint, 0.9), fill, above=above)

    def _deck(self, tile: Tile) -> float:
        return self._entity_models.walls.get(tile, 0.0)

    def _keeps(self, key: object) -> bool:
        """Whether a key has instances already. If so they last for another frame."""
        if key in self._stale:
            self._instances[key] = self._stale.pop(key)
        return key in self._instances

    def _remove_stale(self) -> None:
        while self._stale:
            for instance in self._stale.popitem()[1]:
                instance.remove()
