"""What is shown over the match for one frame: the marks of plugins, and each seat's hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from cannonade_arcade.render import batch
from cannonade_arcade.render.casting import Casting
from cannonade_arcade.render.figure import Figure
from cannonade_arcade.render.kit import AROUND
from cannonade_arcade.render.liveries import Tint, emblem_index, livery
from cannonade_arcade.render.population import Population
from cannonade_arcade.render.stage import Decal, Stage
from cannonade_core.sim.cues import Aim, Dome, Hide, Highlight, Mark, Prop, Ring
from cannonade_core.sim.display import Preview
from cannonade_core.sim.entries import BuildingDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.space import Tile, middle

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
    def __init__(self, stage: Stage, population: Population) -> None:
        self._stage, self._population = stage, population
        self._props: dict[Prop, Figure] = {}
        self._ghosts: dict[object, list[Figure]] = {}
        self._hiding: set[int] = set()

    def forget_models(self) -> None:
        """Has props and ghosts built again, from reloaded models."""
        for figure in [*self._props.values(), *(f for fs in self._ghosts.values() for f in fs)]:
            figure.remove()
        self._props, self._ghosts = {}, {}

    def show_marks(self, marks: Iterable[Mark], casting: Casting) -> None:
        props: list[Prop] = []
        aims: dict[int, Aim] = {}
        hidden: defaultdict[int, set[str]] = defaultdict(set)
        figures = self._population.figures
        for mark in marks:
            if isinstance(mark, Aim):
                aims[mark.entity] = mark
            elif isinstance(mark, Ring) and (figure := figures.get(mark.entity)):
                stance, colour = figure.stance, (*_tone(mark.tone), 0.95)
                radius = stance.size / 2 + 0.16
                self._stage.stamp(Decal.RING, stance.place, radius, colour, mark.progress)
            elif isinstance(mark, Dome) and (figure := figures.get(mark.entity)):
                stance, charge = figure.stance, min(max(mark.charge, 0), 1)
                tint = livery(stance.seat).tint
                self._stage.domes.append((*stance.place, mark.radius, *tint, charge))
            elif isinstance(mark, Hide):
                hidden[mark.entity].add(mark.part)
            elif isinstance(mark, Highlight):
                for tile in mark.tiles:
                    self._stamp_tile(tile, (*_tone(mark.tone), 0.85), 0.4)
            elif isinstance(mark, Prop):
                props.append(mark)
        for id, aim in aims.items():
            if figure := self._population.stir(id):
                figure.aim(aim.parts, aim.toward)
        for id in (self._hiding | hidden.keys()) & figures.keys():
            figures[id].hide(frozenset(hidden.get(id, ())))
        self._hiding = set(hidden)
        self._show_props(props, casting)

    def show_hands(self, hands: Iterable[Hand], match: Match, casting: Casting) -> None:
        stale, self._ghosts = self._ghosts, {}
        for hand in hands:
            preview = hand.preview
            refused = preview is not None and preview.reason is not None
            if preview is not None and preview.style == "aim":
                self._stamp_crosshair(hand, refused)
            elif preview is None:
                self._stamp_tile(hand.tile, (*livery(hand.seat).tint, 1), 0.2, above=True)
            elif preview.building not in match.catalog.of(BuildingDef):
                tint = TONES["bad"] if refused else livery(hand.seat).tint
                for tile in preview.tiles or (hand.tile,):
                    self._stamp_tile(tile, (*tint, 1), 0.35, above=True)
            else:
                self._stamp_footprint(preview, match)
                under = preview.storey and tuple(map(self._deck, preview.tiles))
                key = (hand.seat, preview.tiles, preview.building, preview.fusion, refused, under)
                if key not in self._ghosts:
                    ghost = stale.pop(key, None) or self._ghost(hand.seat, preview, match, casting)
                    self._ghosts[key] = ghost
        for ghost in stale.values():
            for figure in ghost:
                figure.remove()

    def _show_props(self, props: list[Prop], casting: Casting) -> None:
        for prop in self._props.keys() - props:
            self._props.pop(prop).remove()
        for prop in props:
            if prop not in self._props:
                kit = casting.kit(prop.model)
                self._props[prop] = Figure(
                    self._stage, kit, *casting.cast(kit, prop.seat, prop.tile)
                )

    def _ghost(self, seat: int, preview: Preview, match: Match, casting: Casting) -> list[Figure]:
        building, tiles = _placed(preview, match)
        kit, size = casting.kit(building.model), building.size
        figures = []
        for x, z in tiles:
            form, stance = casting.cast(kit, seat, (x, z), size)
            if kit.joins:
                beside = ((x + dx * size, z + dz * size) in tiles for dx, dz in AROUND)
                form = form._replace(beside=tuple(map(int, beside)))
            # A little proud of whatever stands there already.
            height = self._deck((x, z)) if preview.storey else 0
            stance.place = (stance.place[0], height + 0.03, stance.place[2])
            stance.size *= 1.01
            figure = Figure(self._stage, kit, form, stance, batch.GHOST)
            figure.glow = 0.12 if preview.reason is None else -0.8
            figure.pose()
            figures.append(figure)
        return figures

    def _stamp_footprint(self, preview: Preview, match: Match) -> None:
        building, tiles = _placed(preview, match)
        tone = "bad" if preview.reason else "warning" if preview.fusion else "plain"
        for x, z in tiles:
            half = building.size / 2
            centre = (x + half, self._deck((x, z)) if preview.storey else 0, z + half)
            self._stage.stamp(Decal.TILE, centre, half + 0.14, (*TONES[tone], 0.95), 0.5)
        if preview.fusion:
            for tile in preview.tiles:
                self._stamp_tile(tile, (*TONES["plain"], 0.9), 0, above=True)

    def _stamp_crosshair(self, hand: Hand, refused: bool) -> None:
        colour = (*livery(hand.seat).tint, 0.55 if refused else 1)
        centre = middle(hand.tile, self._deck(hand.tile))
        emblem = emblem_index(hand.seat)
        self._stage.stamp(Decal.CROSSHAIR, centre, 1.0, colour, emblem=emblem, above=True)
        if hand.preview is not None and len(hand.preview.tiles) > 1:
            for tile in hand.preview.tiles:
                self._stamp_tile(tile, (*colour[:3], 0.6), 0.3, above=True)

    def _stamp_tile(
        self,
        tile: Tile,
        colour: tuple[float, float, float, float],
        fill: float,
        *,
        above: bool = False,
    ) -> None:
        self._stage.stamp(
            Decal.TILE, middle(tile, self._deck(tile)), 0.5, colour, fill, above=above
        )

    def _deck(self, tile: Tile) -> float:
        return self._population.walls.get(tile, 0.0)


def _tone(name: str) -> Tint:
    return TONES.get(name, TONES["plain"])


def _placed(preview: Preview, match: Match) -> tuple[BuildingDef, tuple[Tile, ...]]:
    """What would stand where, once any fusion has happened."""
    buildings = match.catalog.of(BuildingDef)
    if preview.fusion and preview.fusion.product in buildings:
        return buildings[preview.fusion.product], (preview.fusion.tile,)
    return buildings[preview.building or ""], preview.tiles
