"""Reads a Wavefront OBJ file, with its MTL files of materials."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cannonade_core.formats.meshes.data import (
    MAX_TRIANGLES,
    Floats,
    MeshError,
    MeshFile,
    MeshMaterial,
    Primitive,
    Texture,
    check_size,
)
from cannonade_core.formats.meshes.links import linked_file
from cannonade_core.formats.meshes.polygons import triangulate
from cannonade_core.formats.text import decode
from cannonade_core.sim.values.definition import Asset

_MOST_LINES = 20 * MAX_TRIANGLES
_MOST_CORNERS = 1000
_LINK = re.compile(r"^[ \t]*(mtllib|map_Kd|map_Ke)[ \t]+(.*\S)", re.MULTILINE | re.IGNORECASE)
_MAP_OPTION = re.compile(r"-(\w+)((?:\s+(?:[-+.\d]+|on|off|[rgbmlz])(?=\s))*)\s+")
_GAMMA = 2.2

_Corner = tuple[int, int, int]
"""The numbers of a position, a UV and a normal. They count from 1, and 0 is none."""


def linked_names(file: Asset) -> list[str]:
    """Return the other files that an OBJ or an MTL file names."""
    return [_split_options(rest)[1] for _, rest in _LINK.findall(_text(file))]


def read(file: Asset) -> MeshFile:
    """Read an OBJ file. Each object and each group is a node."""
    rows: dict[str, list[list[float]]] = {"v": [[0] * 6], "vt": [[0] * 2], "vn": [[0] * 3]}
    faces: defaultdict[tuple[tuple[str, ...], str], list[list[_Corner]]] = defaultdict(list)
    materials: dict[str, MeshMaterial] = {}
    libraries, unsupported = set(), set()
    names, triangles = {"g": "", "o": "", "usemtl": ""}, 0
    for number, word, rest in _statements(file):
        try:
            if word in rows:
                rows[word].append(_row(word, rest))
            elif word == "f":
                face = [_corner(corner, rows) for corner in rest.partition("#")[0].split()]
                if not 3 <= len(face) <= _MOST_CORNERS:
                    raise ValueError
                nodes = tuple(filter(None, (names["g"], names["o"])))
                faces[nodes, names["usemtl"]].append(face)
                triangles += len(face) - 2
        except ValueError:
            raise MeshError(f"line {number} of {file.path} is damaged", "export it again") from None
        if word in names:
            names |= {"g": "", "o": rest} if word == "o" else {word: rest}
        elif word == "mtllib" and rest not in libraries:
            libraries.add(rest)
            materials |= _materials(file, linked_file(file, rest, file.path))
        elif word in ("l", "p", "curv", "surf"):
            unsupported.add("points, lines and curves")
    check_size(triangles, len(faces))
    arrays = [np.array(each, float) for each in rows.values()]
    primitives = tuple(
        _primitive(nodes, materials.get(material) or MeshMaterial(material), polygons, arrays)
        for (nodes, material), polygons in faces.items()
    )
    return MeshFile(primitives, frozenset(n for nodes, _ in faces for n in nodes), (*unsupported,))


def _text(file: Asset) -> str:
    decoded = decode(file.read())
    return decoded.text if decoded else ""


def _statements(file: Asset) -> Iterator[tuple[int, str, str]]:
    """Yield each line's number, its first word in lower case, and the rest."""
    text = _text(file)
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise MeshError(f"{file.path} has over {_MOST_LINES:,} lines", "simplify the mesh")
    for number, line in enumerate(re.sub(r"\\\r?\n", " ", text).splitlines(), 1):
        if words := line.split(maxsplit=1):
            yield number, words[0].lower(), words[-1].strip() if len(words) > 1 else ""


def _row(word: str, rest: str) -> list[float]:
    """Return a UV, a normal, or a position and its colour, which some exporters add."""
    values = [float(value) for value in rest.partition("#")[0].split()]
    if word == "vt":
        u, v, *_ = *values, 0.0
        return [u, 1 - v]
    x, y, z, *more = values
    return [x, y, z] if word == "vn" else [x, y, z, *(more[:3] if len(more) > 2 else (1, 1, 1))]


def _corner(text: str, rows: dict[str, list[list[float]]]) -> _Corner:
    numbers = [int(part or 0) for part in f"{text}//".split("/")[:3]]
    lengths = [len(each) for each in rows.values()]
    if not numbers[0] or any(abs(n) >= length for n, length in zip(numbers, lengths, strict=True)):
        raise ValueError
    # A number below 0 counts back from the latest.
    position, uv, normal = (n % length for n, length in zip(numbers, lengths, strict=True))
    return position, uv, normal


def _primitive(
    nodes: tuple[str, ...], material: MeshMaterial, faces: list[list[_Corner]], arrays: list[Floats]
) -> Primitive:
    vertices, uvs, normals = arrays
    corners = []
    for face in faces:
        outline = vertices[[corner[0] for corner in face], :3].tolist() if len(face) > 3 else None
        corners += [face[i] for i in triangulate(outline)] if outline else face
    position, uv, normal = np.array(corners).T
    return Primitive(
        nodes,
        material,
        vertices[position, :3],
        normals[normal] if normal.all() else None,
        uvs[uv] if uv.any() else None,
        vertices[position, 3:].clip(0, 1) ** _GAMMA,
    )


def _materials(mesh: Asset, library: Asset) -> dict[str, MeshMaterial]:
    tables: dict[str, dict[str, str]] = {}
    table: dict[str, str] = {}
    for _, word, rest in _statements(library):
        if word == "newmtl":
            table = tables[rest] = {}
        table[word] = rest
    return {name: _material(mesh, library, table) for name, table in tables.items()}


def _material(mesh: Asset, library: Asset, table: dict[str, str]) -> MeshMaterial:
    def colour(key: str, default: str) -> tuple[float, ...]:
        # A texture takes the place of the colour, which exporters leave at any value.
        values = "1" if f"map_{key}" in table else table.get(key, default).partition("#")[0]
        red, green, blue = (max(float(value), 0) ** _GAMMA for value in (values.split() * 3)[:3])
        return red, green, blue

    def texture(key: str) -> Texture | None:
        if not table.get(key):
            return None
        options, name = _split_options(table[key])
        wide, high = map(float, [*options.get("s", ()), 1, 1][:2])
        u, v = map(float, [*options.get("o", ()), 0, 0][:2])
        image = linked_file(mesh, name, library.path).read()
        result = Texture(name, image, transform=(wide, 0, u, 0, high, 1 - high - v))
        return (
            replace(result, wrap=("clamp", "clamp")) if options.get("clamp") == ["on"] else result
        )

    opacity = float(table.get("d", "1").split()[-1])
    return MeshMaterial(
        name=table["newmtl"],
        colour=(*colour("kd", "1"), opacity),
        texture=texture("map_kd"),
        emission=colour("ke", "0"),
        emission_texture=texture("map_ke"),
        alpha="blend" if opacity < 1 else "mask" if "map_d" in table else "opaque",
        metal=float(table.get("pm", 0)) > 0.5,
    )


def _split_options(text: str) -> tuple[dict[str, list[str]], str]:
    """Split a texture's options, such as `-s 2 2 1`, from its file's name."""
    options = {}
    while option := _MAP_OPTION.match(text):
        options[option[1]], text = option[2].split(), text[option.end() :]
    return options, text
