"""Builds the mesh for each appearance of a model once, and keeps it until the model changes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from cannonade_arcade.render.meshes.imported import import_mesh
from cannonade_arcade.render.meshes.mesh import Mesh, Shards, assemble, lump, shatter
from cannonade_arcade.render.meshes.primitives import Solid, Vertices, solids_of, transformed
from cannonade_arcade.render.meshes.transforms import lean
from cannonade_core.api import Problem, Tile
from cannonade_core.frontend import STAGES, ImageError, ModelDef, Part, Shape

AROUND: tuple[Tile, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The neighbours of a tile, anticlockwise from the near one."""

ALONE = (0,) * len(AROUND)
_MOST_KEPT = 200_000
"""The vertices of finished meshes that are kept for one model."""
_PREPARED_APPEARANCES = 4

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
        self._meshes: dict[Appearance, Mesh] = {}
        self._kept = 0
        self._shards: dict[Appearance, Shards] = {}

    def mesh(self, appearance: Appearance) -> Mesh:
        """Return the mesh of an appearance."""
        if appearance not in self._meshes:
            while self._kept > _MOST_KEPT:
                self._kept -= len(self._meshes.pop(next(iter(self._meshes))).vertices)
            solids = list(self._solids(appearance))
            self._meshes[appearance] = assemble(solids, self._parts, self.model.outline)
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

    def _each_way(self, label: str, shape: Shape) -> list[list[Vertices]]:
        """The shape's solids, for each side that it may be on."""
        if shape.colour in self.colours:
            shape = shape.model_copy(update={"colour": self.colours[shape.colour]})
        solids = solids_of(label, shape, self.model.motion_of(shape.part), self.model.outline)
        quarters = () if shape.side == "none" else (90, 180, 270)
        turned = [[transformed(solid, lean((0, q, 0))) for solid in solids] for q in quarters]
        return [solids, *turned]

    def _solids(self, appearance: Appearance) -> Iterator[Solid]:
        for storey in range(1, appearance.storeys + 1):
            solids = list(self._imported)
            for shape, ways in self._shapes:
                if _shows(shape, appearance, storey):
                    names: tuple[str, ...] = (shape.part,) if shape.part else ()
                    sides = _sides(shape, appearance, storey)
                    solids += [Solid(names, solid) for side in sides for solid in ways[side]]
            for solid in solids:
                if storey > 1:
                    solid = replace(solid, vertices=solid.vertices.copy())
                    solid.vertices["position"][:, 1] += (storey - 1) * self.model.storey_height
                yield solid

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


def _sides(shape: Shape, appearance: Appearance, storey: int) -> list[int]:
    if shape.side == "none":
        return [0]
    like = [storeys >= storey for storeys in appearance.beside * 2]
    if shape.side == "filled":
        return [side for side in range(4) if all(like[2 * side : 2 * side + 3])]
    return [side for side in range(4) if like[2 * side] == (shape.side == "joined")]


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
