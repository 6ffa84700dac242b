"""Turns a model's mesh file into solids, in the game's axes and at the size of its square."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from cannonade_arcade.render.meshes.primitives import (
    MATERIALS,
    MOTIONS,
    Solid,
    Vertices,
    face_normals,
    pack,
)
from cannonade_arcade.render.meshes.surface import Surfaces
from cannonade_arcade.render.meshes.transforms import Floats, unit
from cannonade_core.frontend import ModelDef, Part, Primitive, plain_name

_TO_GAME = np.array([1.0, 1.0, -1.0])
"""glTF is right-handed with its front toward +z; the game is left-handed with it toward -z."""
_MEANT_FOR_A_TILE = (0.15, 1.6)
"""A mesh of such a width is left alone: it may be a shell, or a gun whose barrel sticks out."""
_GAMMA = 2.2


def import_mesh(model: ModelDef) -> tuple[list[Solid], Mapping[str, Part]]:
    """Return the solids of a model's file, and its parts, whose pivots have moved with them."""
    if model.mesh is None:
        return [], model.parts
    origin, scale = _fit(
        model, np.concatenate([p.points for p in model.mesh.primitives]) * _TO_GAME
    )
    surfaces, solids = Surfaces(), []
    for primitive in model.mesh.primitives:
        names = tuple(
            dict.fromkeys(n for node in primitive.nodes for n in (node, plain_name(node)))
        )
        vertices = _vertices(primitive, (primitive.points * _TO_GAME - origin) * scale)
        motions = (model.motion_of(name) for name in names)
        vertices["motion"] = MOTIONS.index(next((m for m in motions if m != "still"), "still"))
        solids.append(Solid(names, vertices, surfaces.of(primitive.material)))
    parts = {
        name: part.model_copy(update={"pivot": tuple(((part.pivot - origin) * scale).tolist())})
        for name, part in model.parts.items()
        if part.pivot
    }
    return solids, {**model.parts, **parts}


def _fit(model: ModelDef, points: Floats) -> tuple[Floats, float]:
    """Return the point of a mesh that stands in the middle of its square, and its scale."""
    origin = np.zeros(3)
    if model.shapes or "size" in model.model_fields_set:
        return origin, 1.0
    low, high = points.min(axis=0), points.max(axis=0)
    width = max(float((high - low)[::2].max()), float(high[1] - low[1]) / 16, 1e-9)
    fits = _MEANT_FOR_A_TILE[0] <= width <= _MEANT_FOR_A_TILE[1]
    middle = (low + high) / 2
    # Kits often have their origin at a corner, and a mesh may be left wherever it was modelled.
    if np.abs(middle[::2]).max() >= width * 0.45:
        origin = np.array([middle[0], low[1], middle[2]])
    return origin, 1.0 if fits else 1 / width


def _vertices(primitive: Primitive, points: Floats) -> Vertices:
    material, triangles = primitive.material, points.reshape(-1, 3, 3)
    team = plain_name(material.name) == "team"
    colours = np.tile(material.colour[:3], (len(points), 1))
    if primitive.colours is not None:
        colours = colours * primitive.colours
    colours = np.full_like(points, 0.5) if team else colours.clip(0, 1) ** (1 / _GAMMA)
    normals = None if primitive.normals is None else unit(primitive.normals * _TO_GAME)
    facing = np.repeat(face_normals(triangles), 3, axis=0)
    if normals is not None:
        normals = np.where(normals.any(axis=1, keepdims=True), normals, facing)
    vertices = pack(triangles, normals, _swell(points, facing), colours, team)
    vertices["surface"] = 0 if primitive.uvs is None else primitive.uvs
    vertices["material"] = MATERIALS.index("metal" if material.metal else "plain")
    return vertices


def _swell(points: Floats, facing: Floats) -> Floats:
    """Return the way that the outline grows: one way for each place, or it would tear at edges."""
    welded = np.unique(points.round(5), axis=0, return_inverse=True)[1].ravel()
    sums = np.zeros((welded.max() + 1, 3))
    np.add.at(sums, welded, facing)
    # The two sides of a sheet cancel out, and each then grows its own way.
    is_sheet = np.abs(sums[welded]).max(axis=1, keepdims=True) < 1e-3
    return np.where(is_sheet, facing, unit(sums)[welded])


def untextured(solid: Solid) -> Solid:
    """Return a solid with the colour of its surface in its vertices, one for each triangle."""
    if solid.surface is None:
        return solid
    vertices, material = solid.vertices.copy(), solid.surface.material
    middles = vertices["surface"].reshape(-1, 3, 2).mean(axis=1)
    colours = vertices["colour"] * np.repeat(solid.surface.colours_at(middles), 3, axis=0)
    glow = 0 if material.emission_texture else np.clip(material.emission, 0, 1) ** (1 / _GAMMA)
    vertices["colour"] = np.minimum(colours + glow * 255, 255)
    return replace(solid, vertices=vertices, surface=None)
