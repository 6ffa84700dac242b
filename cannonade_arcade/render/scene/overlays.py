"""What is shown over the match for one frame: the marks of plugins, and each seat's hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import pi
from types import MappingProxyType

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import Decal, Stage
from cannonade_arcade.render.meshes.cache import AROUND
from cannonade_arcade.render.meshes.variants import Casting
from cannonade_arcade.render.scene.entities import Population
from cannonade_arcade.render.scene.mishaps import Mishaps, checked
from cannonade_arcade.render.scene.model_instance import WHOLE, Figure
from cannonade_arcade.render.scene.team_colours import Tint, emblem_index, livery
from cannonade_core.sim.content.entries import BuildingDef
from cannonade_core.sim.mechanics.display import Preview
from cannonade_core.sim.values.cues import Aim, Dome, Hide, Highlight, Mark, Prop, Ring
from cannonade_core.sim.values.space import Tile, middle

TONES: Mapping[str, Tint] = MappingProxyType(
    {
        "plain": (1.0, 0.97, 0.88),
        "good": (0.55, 1.0, 0.6),
        "warning": (1.0, 0.76, 0.2),
        "bad": (1.0, 0.22, 0.16),
    }
)


@dataclass(frozen=True)
class Hand:
    """A seat's cursor on a tile, with the ghost of what it holds or a crosshair."""

    seat: int
    tile: Tile
    preview: Preview | None = None


class Signs:
    """Props and ghosts are figures, which are kept for as long as each frame asks for them."""

    def __init__(self, stage: Stage, population: Population, casting: Casting) -> None:
        self._stage, self._population, self._casting = stage, population, casting
        self._figures: dict[object, list[Figure]] = {}
        self._stale: dict[object, list[Figure]] = {}
        self.new_props: list[Tile] = []
        """The tiles on which a prop appeared in the last frame."""
        self._aims: dict[int, Aim] = {}
        self._hidden: defaultdict[int, set[str]] = defaultdict(set)

    def recast(self, casting: Casting) -> None:
        """Has props and ghosts built again, from reloaded models."""
        self._casting = casting
        self._stale, self._figures = self._figures, {}
        self._remove_stale()

    def show(self, marks: Iterable[Mark], hands: Iterable[Hand], mishaps: Mishaps) -> None:
        hidden_before, self._hidden = self._hidden, defaultdict(set)
        self._stale, self._figures, self._aims = self._figures, {}, {}
        self.new_props.clear()
        mishaps.each(marks, self._mark)
        mishaps.each(self._aims.values(), self._aim)
        mishaps.each(hands, self._hand)
        self._remove_stale()
        for id in hidden_before.keys() | self._hidden.keys():
            if figure := self._population.figures.get(id):
                figure.hide(frozenset(self._hidden.get(id, ())))

    def _mark(self, mark: Mark) -> None:
        figures = self._population.figures
        if isinstance(mark, Aim):
            self._aims[mark.entity] = mark
        elif isinstance(mark, Ring) and (figure := figures.get(mark.entity)):
            stance, colour = figure.stance, (*TONES[mark.tone], 0.95)
            radius = stance.size / 2 + 0.16
            self._stage.stamp(Decal.RING, stance.place, radius, colour, float(mark.progress))
        elif isinstance(mark, Dome) and (figure := figures.get(mark.entity)):
            stance, charge = figure.stance, min(max(float(mark.charge), 0), 1)
            tint = livery(stance.seat).tint
            self._stage.domes.append((*stance.place, float(mark.radius), *tint, charge))
        elif isinstance(mark, Hide):
            self._hidden[mark.entity].add(mark.part)
        elif isinstance(mark, Highlight):
            for tile in mark.tiles:
                self._stamp_tile(tile, TONES[mark.tone], fill=0.5)
        elif isinstance(mark, Prop) and not self._keeps(mark):
            kit = self._casting.kit(mark.model)
            form, stance = self._casting.cast(kit, mark.seat, mark.tile)
            self._figures[mark] = [Figure(self._stage, kit, form, stance)]
            self.new_props.append(mark.tile)

    def _aim(self, aim: Aim) -> None:
        if figure := self._population.stir(aim.entity):
            figure.aim(tuple(aim.parts), checked(aim.toward))

    def _hand(self, hand: Hand) -> None:
        preview, tint = hand.preview or Preview((hand.tile,)), livery(hand.seat).tint
        refused = preview.reason is not None
        buildings = self._casting.catalog.of(BuildingDef)
        if preview.style == "aim":
            self._stamp_crosshair(hand, preview)
        elif preview.building is None or preview.building not in buildings:
            for tile in preview.tiles or (hand.tile,):
                self._stamp_tile(tile, TONES["bad"] if refused else tint, fill=0.5, above=True)
                self._stamp_tile(tile, TONES["plain"], fill=0, above=True)
        elif preview.fusion and preview.fusion.product in buildings and not refused:
            # The product shows in place of what it would use up.
            for id in preview.fusion.consumed:
                self._hidden[id].add(WHOLE)
            product = replace(preview, tiles=(preview.fusion.tile,))
            self._show_ghost(hand.seat, product, buildings[preview.fusion.product], "warning")
            for tile in preview.tiles:
                self._stamp_tile(tile, TONES["plain"], fill=0, above=True)
        else:
            tone = "bad" if refused else "plain"
            self._show_ghost(hand.seat, preview, buildings[preview.building], tone)

    def _show_ghost(self, seat: int, preview: Preview, building: BuildingDef, tone: str) -> None:
        size = building.size
        floors = {tile: self._deck(tile) if preview.storey else 0.0 for tile in preview.tiles}
        for (x, z), floor in floors.items():
            centre = (x + size / 2, floor, z + size / 2)
            self._stage.stamp(Decal.TILE, centre, size / 2 + 0.14, (*TONES[tone], 0.95), 0.5)
        key = (seat, building.id, tone, preview.turns, *floors.items())
        if self._keeps(key):
            return
        kit = self._casting.kit(building.model)
        ghosts = self._figures[key] = []
        for (x, z), floor in floors.items():
            form, stance = self._casting.cast(kit, seat, (x, z), size)
            if kit.joins:
                beside = ((x + dx * size, z + dz * size) in floors for dx, dz in AROUND)
                form = form._replace(beside=tuple(map(int, beside)))
            else:
                stance.yaw -= preview.turns * pi / 2
            # A little proud of whatever stands there already.
            stance.place = (stance.place[0], floor + 0.03, stance.place[2])
            stance.size *= 1.01
            stance.glow = -0.8 if tone == "bad" else 0.04
            ghosts.append(Figure(self._stage, kit, form, stance, vertex_batch.GHOST))
            if self._stage.ground is not None:
                ghosts[-1].stand_guard(self._stage.ground.size)

    def _stamp_crosshair(self, hand: Hand, preview: Preview) -> None:
        tint, strength = livery(hand.seat).tint, 1 if preview.reason is None else 0.55
        if len(preview.tiles) > 1:
            for tile in preview.tiles:
                self._stamp_tile(tile, tint, fill=0.25, above=True)
        centre, emblem = middle(hand.tile, self._deck(hand.tile)), emblem_index(hand.seat)
        self._stage.stamp(Decal.CROSSHAIR, centre, 1, (*tint, strength), emblem=emblem, above=True)

    def _stamp_tile(self, tile: Tile, tint: Tint, *, fill: float, above: bool = False) -> None:
        # Hatching tells a bad tile from a red seat's, and from a good one without colour.
        kind = Decal.HATCHED_TILE if tint == TONES["bad"] else Decal.TILE
        centre = middle(tile, self._deck(tile))
        self._stage.stamp(kind, centre, 0.5, (*tint, 0.9), fill, above=above)

    def _deck(self, tile: Tile) -> float:
        return self._population.walls.get(tile, 0.0)

    def _keeps(self, key: object) -> bool:
        """Whether there are figures for a key already. If so they last for another frame."""
        if key in self._stale:
            self._figures[key] = self._stale.pop(key)
        return key in self._figures

    def _remove_stale(self) -> None:
        while self._stale:
            for figure in self._stale.popitem()[1]:
                figure.remove()
