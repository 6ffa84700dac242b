"""Reads the meshes of a GLB file with trimesh, the extra `mesh`."""

from io import BytesIO
from typing import Any

import numpy as np

from cannonade_arcade.render.meshes.primitives import (
    MATERIALS,
    MOTIONS,
    Solid,
    Vertices,
    face_normals,
    pack,
)
from cannonade_arcade.render.meshes.transforms import Floats, unit
from cannonade_core.frontend import ModelDef

_GREY = (0.8, 0.8, 0.8)


def solids_in(data: bytes, model: ModelDef) -> list[Solid]:
    """Each mesh, with the names of its node and of the nodes above it, nearest first."""
    import trimesh  # It takes seconds to import, and most games have no use for it.

    scene: Any = trimesh.load_scene(BytesIO(data), file_type="glb", process=False)
    known = model.part_names or frozenset()
    solids = []
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        mesh = scene.geometry[name]
        if not isinstance(mesh, trimesh.Trimesh) or not len(mesh.faces):
            continue
        lineage = []
        while node is not None:
            lineage += [node] if node in known else []
            node = scene.graph.transforms.parents.get(node)
        solid = _solid(mesh, matrix)
        motions = [model.motion_of(part) for part in lineage]
        solid["motion"] = MOTIONS.index(next((m for m in motions if m != "still"), "still"))
        solids.append((tuple(lineage), solid))
    return solids


def _solid(mesh: Any, matrix: Floats) -> Vertices:
    # glTF is right-handed with its front toward +z; the game is left-handed with it toward -z.
    corners = (mesh.vertices @ matrix[:3, :3].T + matrix[:3, 3]) * (1, 1, -1)
    if not np.isfinite(corners).all():
        raise ValueError("a vertex is not a finite number")
    faces = mesh.faces if np.linalg.det(matrix[:3, :3]) > 0 else mesh.faces[:, ::-1]
    points = corners[faces]
    facing = np.repeat(face_normals(points), 3, axis=0)
    # An exporter splits the vertices at sharp edges. Normals keep those splits; the outline,
    # which would tear there, does not.
    welded = np.unique(corners.round(5), axis=0, return_inverse=True)[1].ravel()
    normals, swell = (_averaged(facing, shared.ravel()) for shared in (faces, welded[faces]))
    material = getattr(mesh.visual, "material", None)
    team = str(getattr(material, "name", "")).lower().partition(".")[0] == "team"
    colours = np.full((len(corners), 3), 0.5) if team else _colours(mesh, material)
    solid = pack(points, normals, swell, colours[faces], team)
    if (getattr(material, "metallicFactor", None) or 0) > 0.5:
        solid["material"] = MATERIALS.index("metal")
    if np.any(getattr(material, "emissiveFactor", None)):
        solid["material"] = MATERIALS.index("glow")
    return solid


def _averaged(facing: Floats, shared: Any) -> Floats:
    sums = np.zeros((shared.max() + 1, 3))
    np.add.at(sums, shared, facing)
    averages: Floats = unit(sums)[shared]
    return averages


def _colours(mesh: Any, material: Any) -> Floats:
    """A colour for each vertex. glTF's factors and vertex colours are linear; images are not."""
    count = len(mesh.vertices)
    if material is None:
        painted = mesh.visual.vertex_colors if mesh.visual.defined else None
    else:
        painted = getattr(mesh.visual, "vertex_attributes", {}).get("color")
    factor = getattr(material, "baseColorFactor", None)
    image = getattr(material, "baseColorTexture", None)
    if painted is None and factor is None and image is None:
        return np.tile(_GREY, (count, 1))
    colours = np.ones((count, 3))
    for linear in (painted, factor):
        if linear is not None:
            full = np.iinfo(linear.dtype).max if linear.dtype.kind in "iu" else 1
            colours *= (linear[..., :3] / full) ** (1 / 2.2)
    if image is not None and mesh.visual.uv is not None:
        pixels = np.asarray(image.convert("RGB"))
        u, v = (mesh.visual.uv * 0.9999 % 1).T
        rows = ((1 - v) * 0.9999 * len(pixels)).astype(int)
        colours *= pixels[rows, (u * pixels.shape[1]).astype(int)] / 255
    return colours
