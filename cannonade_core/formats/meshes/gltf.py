"""Reads the scene of a glTF 2.0 or GLB file: its nodes, and the triangles of each."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cannonade_core.formats.meshes.data import (
    Floats,
    MeshError,
    MeshFile,
    MeshMaterial,
    Primitive,
    check_size,
)
from cannonade_core.formats.meshes.gltf_file import GltfFile
from cannonade_core.formats.meshes.gltf_materials import read_material
from cannonade_core.sim.values.definition import Asset

_MAX_NODES = 5000
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_COMPRESSION = ("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_texture_basisu")
_SUPPORTED = (
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    # These hold nothing that the game's lighting could show.
    "KHR_lights_punctual",
    "KHR_materials_ior",
    "KHR_materials_specular",
    "KHR_xmp_json_ld",
)


class _Node(NamedTuple):
    """A node of the scene: its JSON, its name and its ancestors', and where it is in the world."""

    json: Any
    names: tuple[str, ...]
    matrix: Floats


def read(asset: Asset) -> MeshFile:
    """Read a file's default scene, with skinned meshes in their rest pose."""
    # Numbers that overflow are refused once they are in a `Primitive`.
    with np.errstate(all="ignore"):
        return _Reader(asset).read()


class _Reader:
    def __init__(self, asset: Asset) -> None:
        self._file = GltfFile(asset)
        self._json = self._file.json
        _check_extensions(asset.path, self._json.get("extensionsRequired", ()))
        self._nodes = dict(_scene_nodes(self._json))
        self._material = cache(partial(read_material, self._file))
        used = self._json.get("extensionsUsed", ())
        self._unsupported = [f"the extension {name}" for name in used if name not in _SUPPORTED]
        if self._json.get("animations"):
            self._unsupported.append("animations")

    def read(self) -> MeshFile:
        meshes = [
            (node, self._json["meshes"][node.json["mesh"]])
            for node in self._nodes.values()
            if "mesh" in node.json
        ]
        check_size(0, sum(len(mesh["primitives"]) for _, mesh in meshes))
        if any(any(node.json.get("weights", mesh.get("weights", ()))) for node, mesh in meshes):
            self._unsupported.append("shape keys")
        found = [(node, each) for node, mesh in meshes for each in mesh["primitives"]]
        counts = [self._triangle_count(each) for _, each in found]
        check_size(sum(counts), 0)
        primitives = [self._primitive(*each) for each, n in zip(found, counts, strict=True) if n]
        names = frozenset(node.names[0] for node in self._nodes.values() if node.names)
        return MeshFile(tuple(primitives), names, tuple(dict.fromkeys(self._unsupported)))

    def _triangle_count(self, primitive: Any) -> int:
        mode, attributes = primitive.get("mode", _TRIANGLES), primitive["attributes"]
        if mode not in (_TRIANGLES, _STRIP, _FAN) or "POSITION" not in attributes:
            self._unsupported.append("points and lines")
            return 0
        corners = self._json["accessors"][primitive.get("indices", attributes["POSITION"])]["count"]
        return max(int(corners // 3 if mode == _TRIANGLES else corners - 2), 0)

    def _primitive(self, node: _Node, primitive: Any) -> Primitive:
        attributes, corners = primitive["attributes"], self._corners(primitive)
        if "skin" not in node.json and np.linalg.det(node.matrix[:3, :3]) < 0:
            corners = corners[:, ::-1]

        def attribute(name: str, width: int) -> Floats | None:
            if name not in attributes:
                return None
            values = self._file.accessor(attributes[name])[corners.ravel(), :width]
            return values.astype(float).reshape(corners.size, width)

        matrices = node.matrix[None]
        joints, weights = attribute("JOINTS_0", 4), attribute("WEIGHTS_0", 4)
        if "skin" in node.json and joints is not None and weights is not None:
            bones = self._bones(self._json["skins"][node.json["skin"]])
            matrices = np.einsum("nj,njab->nab", weights, bones[joints.astype(int)])
        linear = matrices[:, :3, :3]
        points = (linear @ np.asarray(attribute("POSITION", 3))[..., None])[..., 0]
        normals = attribute("NORMAL", 3)
        material, uv_sets = MeshMaterial(), [0]
        if "material" in primitive:
            material, uv_sets = self._material(primitive["material"])
        if len(set(uv_sets)) > 1:
            self._unsupported.append("a second UV map in one material")
        return Primitive(
            node.names,
            material,
            points + matrices[:, :3, 3],
            None if normals is None else _turned_normals(normals, linear),
            attribute(f"TEXCOORD_{uv_sets[0]}", 2) if uv_sets else None,
            attribute("COLOR_0", 3),
        )

    def _corners(self, primitive: Any) -> NDArray[np.intp]:
        """Return the three vertex numbers of each triangle."""
        first = np.arange(self._triangle_count(primitive))
        odd = first % 2
        columns = {
            _TRIANGLES: (first * 3, first * 3 + 1, first * 3 + 2),
            _STRIP: (first, first + 1 + odd, first + 2 - odd),
            _FAN: (first + 1, first + 2, first * 0),
        }
        corners = np.column_stack(columns[primitive.get("mode", _TRIANGLES)])
        if "indices" in primitive:
            corners = self._file.accessor(primitive["indices"])[corners, 0].astype(np.intp)
        return corners

    def _bones(self, skin: Any) -> Floats:
        """Return the matrix by which each joint of a skin moves its vertices."""
        bones = np.array([self._nodes[joint].matrix for joint in skin["joints"][:_MAX_NODES]])
        if "inverseBindMatrices" in skin:
            columns = self._file.accessor(skin["inverseBindMatrices"])[: len(bones)]
            bones = bones @ columns.reshape(-1, 4, 4).transpose(0, 2, 1)
        return bones


def _check_extensions(path: str, required: Any) -> None:
    for name in required:
        if name in _COMPRESSION:
            raise MeshError(f"{path} is compressed ({name})", "export it with compression off")
        if name not in _SUPPORTED:
            raise MeshError(f"{path} needs the extension {name:.60}", "export it without that")


def _scene_nodes(contents: Any) -> Iterator[tuple[int, _Node]]:
    nodes = contents.get("nodes", ())
    if len(nodes) > _MAX_NODES:
        message = f"a mesh may have {_MAX_NODES:,} nodes; this has {len(nodes):,}"
        raise MeshError(message, "join the objects that never move apart")
    if contents.get("scenes"):
        roots = contents["scenes"][contents.get("scene", 0)].get("nodes", ())
    else:
        children = {child for node in nodes for child in node.get("children", ())}
        roots = [index for index in range(len(nodes)) if index not in children]
    pending = [(index, _Node(None, (), np.identity(4))) for index in reversed(roots)]
    seen = set()
    while pending:
        index, parent = pending.pop()
        if index in seen:
            raise MeshError("a node has two parents, or is its own parent", "export it again")
        seen.add(index)
        json = nodes[index]
        name = (str(json["name"]),) if json.get("name") else ()
        node = _Node(json, name + parent.names, parent.matrix @ _local_matrix(json))
        yield index, node
        pending += [(child, node) for child in reversed(json.get("children", ()))]


def _local_matrix(node: Any) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)], float)
    matrix = np.identity(4)
    matrix[:3, :3] += 2 * (w * cross + cross @ cross)
    matrix[:3, :3] *= node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def _turned_normals(normals: Floats, linear: Floats) -> Floats:
    """Transform normals by the cofactors, which unlike the inverse exist for a flattened node."""
    cofactors = np.cross(linear[:, [1, 2, 0]], linear[:, [2, 0, 1]])
    cofactors[np.linalg.det(linear) < 0] *= -1
    turned = (cofactors @ normals[..., None])[..., 0]
    unit: Floats = turned / np.maximum(np.linalg.norm(turned, axis=1, keepdims=True), 1e-300)
    return unit
