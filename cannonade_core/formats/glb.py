"""The table of contents of a GLB file, read without a mesh library so that validation is quick."""

import json
import struct
from graphlib import CycleError, TopologicalSorter
from typing import Any

MAX_TRIANGLES = 50_000
_HEADER = struct.Struct("<4sIII4s")
_COMPRESSION = ("KHR_draco_mesh_compression", "EXT_meshopt_compression")


def node_names(data: bytes) -> frozenset[str]:
    """The names of a GLB's nodes. Raises ValueError, with advice, if the game cannot draw it."""
    contents = _contents(data)
    try:
        _check(contents)
        return frozenset(str(node["name"]) for node in contents["nodes"] if "name" in node)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("the GLB file holds no mesh that can be read\nexport it again") from error


def _contents(data: bytes) -> Any:
    if len(data) < _HEADER.size or not data.startswith(b"glTF"):
        raise ValueError('the file is not a GLB\nexport it as "glTF Binary (.glb)"')
    _, version, length, json_length, _ = _HEADER.unpack_from(data)
    if version != 2:
        raise ValueError(f"the file is glTF {version}\nexport it as glTF 2.0")
    if len(data) < length:
        raise ValueError("the GLB file is cut short\nexport it again")
    try:
        return json.loads(data[_HEADER.size : _HEADER.size + json_length])
    except (ValueError, RecursionError) as error:
        raise ValueError("the GLB file is damaged\nexport it again") from error


def _check(contents: Any) -> None:
    if any(name in _COMPRESSION for name in contents.get("extensionsRequired", ())):
        raise ValueError("the GLB file is compressed\nexport it with compression off")
    sources = (*contents["buffers"], *contents.get("images", ()))
    if any(not source.get("uri", "data:").startswith("data:") for source in sources):
        raise ValueError("the GLB file refers to another file\nexport it as one file")
    tree = {index: node.get("children", ()) for index, node in enumerate(contents["nodes"])}
    try:
        TopologicalSorter(tree).prepare()
    except CycleError:
        raise ValueError("a node of the GLB file is its own parent\nexport it again") from None
    triangles = sum(
        contents["accessors"][piece.get("indices", piece["attributes"]["POSITION"])]["count"] // 3
        for node in contents["nodes"]
        if "mesh" in node
        for piece in contents["meshes"][node["mesh"]]["primitives"]
    )
    if not 0 < triangles <= MAX_TRIANGLES:
        raise ValueError(
            f"a mesh may have 1 to {MAX_TRIANGLES:,} triangles; this has {triangles:,}"
        )
