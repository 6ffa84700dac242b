"""Builds the mesh for each appearance of a model once, and keeps it until the model changes."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from cannonade_arcade.render.meshes.imported import import_mesh
from cannonade_arcade.render.meshes.mesh import Mesh, Shards, assemble, lump, shatter
from cannonade_arcade.render.meshes.primitives import (
    Extent,
    Solid,
    Vertices,
    solids_of,
    transformed,
)
from cannonade_arcade.render.meshes.transforms import lean
from cannonade_core.api import Problem, Tile
from cannonade_core.frontend import STAGES, ImageError, ModelDef, Part, Shape

AROUND: tuple[Tile, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The neighbours of a tile, anticlockwise from the near one."""

ALONE = (0,) * len(AROUND)
_MOST_KEPT = 200_000
"""The vertices of finished meshes that are kept for one model."""
_PREPARED_APPEARANCES = 4
_SMALL_SOLID = 1000
"""In vertices. The copies of such a solid for upper storeys are kept."""

_Ways = list[list[Solid]]
"""A shape's solids, for each side that it may be on."""

PLAIN_BUILDING = ModelDef(
    id="plain building",
    shapes={
        "base": Shape(size=(0.9, 0.1, 0.9), colour="dark_stone"),
        "walls": Shape(size=(0.72, 0.5, 0.72), at=(0, 0.1, 0), material="brick"),
        "roof": Shape(
            size=(0.86, 0.28, 0.86), at=(0, 0.6, 0), taper=0.3, colour="team", material="tile"
        ),
    },
)
PLAIN_SHOT = ModelDef(
    id="plain shot",
    shapes={"ball": Shape(shape="sphere", size=(0.36,) * 3, at=(0, -0.18, 0), colour="iron")},
)


class Appearance(NamedTuple):
    """Which of a model's shapes show. `beside` counts the storeys of each like neighbour."""

    look: str = ""
    variant: str = ""
    stage: int = 0
    storeys: int = 1
    beside: tuple[int, ...] = ALONE


class ModelMeshes:
    """One model's meshes and debris, built on demand for each `Appearance`.

    `colours` are the values that a theme gives to named colours.
    """

    def __init__(self, model: ModelDef, stone: Vertices, colours: Mapping[str, str]) -> None:
        self.model, self.colours = model, colours
        self.problem: Problem | None = None
        shapes = model.shapes.values()
        self.looks = tuple(dict.fromkeys(name for shape in shapes for name in shape.looks))
        self.variants = tuple(dict.fromkeys(name for shape in shapes for name in shape.variants))
        self.staged = any(shape.stages for shape in shapes)
        self.joins = any(shape.side != "none" for shape in shapes)
        self._stone = stone
        self._imported, self._parts = self._import()
        if self.problem and not model.shapes:
            model = PLAIN_BUILDING
        self._shapes = [
            (shape, self._each_way(label, shape)) for label, shape in model.shapes.items()
        ]
        self._showing: dict[Hashable, list[tuple[str, _Ways]]] = {}
        self._upper: dict[tuple[Solid, int], Solid] = {}
        self._meshes: dict[Appearance, Mesh] = {}
        self._kept = 0
        self._shards: dict[Appearance, Shards] = {}

    def mesh(self, appearance: Appearance) -> Mesh:
        """Return the mesh of an appearance."""
        if appearance not in self._meshes:
            while self._kept > _MOST_KEPT:
                self._kept -= len(self._meshes.pop(next(iter(self._meshes))).vertices)
            solids = list(self._solids(appearance))
            # What joins is built anew whenever a neighbour goes, of solids that are measured once.
            extents = [solid.extent for solid in solids] if self.joins else []
            extent = Extent(*map(max, zip(*extents, strict=True))) if extents else None
            self._meshes[appearance] = assemble(solids, self._parts, self.model.outline, extent)
            self._kept += len(self._meshes[appearance].vertices)
        return self._meshes[appearance]

    def shards(self, appearance: Appearance) -> Shards:
        """Return the debris of one storey, whatever stood beside it."""
        appearance = Appearance(appearance.look, appearance.variant, appearance.stage)
        if appearance not in self._shards:
            self._shards[appearance] = shatter(list(self._solids(appearance)), self._stone)
        return self._shards[appearance]

    def stand_in(self, mesh: Mesh) -> Mesh:
        """Return a plain block, in place of a mesh of which there are too many copies to hold."""
        self._report(
            f"the model {self.model.id}, of {len(mesh.vertices) // 3:,} triangles, is too detailed "
            "to draw so many times, and some copies are blocks",
            "give it fewer shapes, sides or triangles",
        )
        side = self.model.size * 0.8
        block = Shape.model_construct(size=(side, max(mesh.height, 0.1), side), colour="team")
        return assemble([Solid((), solids_of("block", block, "still", True)[0])], {}, outline=True)

    def prepare(self) -> None:
        """Build ahead of time the debris that it is likely to need."""
        for look in (self.looks or [""])[:_PREPARED_APPEARANCES]:
            for variant in (self.variants or [""])[:_PREPARED_APPEARANCES]:
                self.shards(Appearance(look, variant, STAGES - 1 if self.staged else 0))

    def _each_way(self, label: str, shape: Shape) -> _Ways:
        if shape.colour in self.colours:
            shape = shape.model_copy(update={"colour": self.colours[shape.colour]})
        solids = solids_of(label, shape, self.model.motion_of(shape.part), self.model.outline)
        quarters = () if shape.side == "none" else (90, 180, 270)
        turned = [[transformed(solid, lean((0, q, 0))) for solid in solids] for q in quarters]
        names = (shape.part,) if shape.part else ()
        return [[Solid(names, solid) for solid in way] for way in (solids, *turned)]

    def _solids(self, appearance: Appearance) -> Iterator[Solid]:
        for storey in range(1, appearance.storeys + 1):
            sides = _sides(appearance, storey)
            yield from (self._raised(solid, storey) for solid in self._imported)
            for side, ways in self._shown(appearance, storey):
                for way in sides[side]:
                    yield from (self._raised(solid, storey) for solid in ways[way])

    def _shown(self, appearance: Appearance, storey: int) -> list[tuple[str, _Ways]]:
        """The `side` and the solids of each shape that may show, whatever stands beside it."""
        key = (appearance.look, appearance.variant, appearance.stage, appearance.storeys, storey)
        if key not in self._showing:
            self._showing[key] = [
                (shape.side, ways)
                for shape, ways in self._shapes
                if _shows(shape, appearance, storey)
            ]
        return self._showing[key]

    def _raised(self, solid: Solid, storey: int) -> Solid:
        if storey == 1:
            return solid
        if (raised := self._upper.get((solid, storey))) is None:
            raised = replace(solid, vertices=solid.vertices.copy())
            raised.vertices["position"][:, 1] += (storey - 1) * self.model.storey_height
            if self.joins and len(solid.vertices) <= _SMALL_SOLID:
                self._upper[solid, storey] = raised
        return raised

    def _import(self) -> tuple[list[Solid], Mapping[str, Part]]:
        try:
            return import_mesh(self.model)
        # Validation decodes no pixels, so it misses some damage to them.
        except ImageError as error:
            self._report(f"a texture of the model {self.model.id} {error}", error.hint)
            return [], self.model.parts

    def _report(self, message: str, hint: str) -> None:
        mod = self.model.id.partition(":")[0]
        self.problem = self.problem or Problem("warning", "mesh", message, hint, mod)


def _shows(shape: Shape, appearance: Appearance, storey: int) -> bool:
    storeys = {"ground": storey == 1, "upper": storey > 1, "top": storey == appearance.storeys}
    return (
        (not shape.looks or appearance.look in shape.looks)
        and (not shape.variants or appearance.variant in shape.variants)
        and (not shape.stages or appearance.stage in shape.stages)
        and storeys.get(shape.storey, True)
    )


def _sides(appearance: Appearance, storey: int) -> dict[str, list[int]]:
    """For each value of a shape's `side`, the sides on which such a shape shows."""
    like = [storeys >= storey for storeys in appearance.beside * 2]
    sides: dict[str, list[int]] = {"none": [0], "filled": [], "joined": [], "open": []}
    for side in range(4):
        sides["joined" if like[2 * side] else "open"].append(side)
        if all(like[2 * side : 2 * side + 3]):
            sides["filled"].append(side)
    return sides


def _is_same(old: ModelDef, new: ModelDef) -> bool:
    """A key counts even if it is set to its default: an unset `size` is measured."""
    return old is new or (old == new and old.model_fields_set == new.model_fields_set)


class MeshCache:
    """The `ModelMeshes` of every model that has been drawn: plain, and as last recoloured."""

    def __init__(self) -> None:
        self._by_id: dict[tuple[str, bool], ModelMeshes] = {}
        self._stone = lump()

    @property
    def problems(self) -> list[Problem]:
        """The models that are not drawn as they should be."""
        return list(dict.fromkeys(each.problem for each in self._by_id.values() if each.problem))

    def of(self, model: ModelDef, colours: Mapping[str, str] = MappingProxyType({})) -> ModelMeshes:
        """Return a model's meshes: the same object for as long as it and its colours stay equal."""
        used = {name: colours[name] for name in colours.keys() & model.colour_names}
        key = (model.id, bool(used))
        meshes = self._by_id.get(key)
        if meshes is None or not _is_same(meshes.model, model) or meshes.colours != used:
            meshes = self._by_id[key] = ModelMeshes(model, self._stone, used)
        meshes.model = model
        return meshes

    def keep_only(self, models: Mapping[str, ModelDef]) -> None:
        """Forgets the models that a reload has removed."""
        plain = (PLAIN_BUILDING.id, PLAIN_SHOT.id)
        self._by_id = {
            key: each for key, each in self._by_id.items() if key[0] in models or key[0] in plain
        }
