"""The container of a glTF or GLB file: its JSON, and the buffers and accessors behind that."""

import json
import struct
from base64 import b64decode
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from cannonade_core.formats.meshes.data import MeshError
from cannonade_core.formats.meshes.links import linked_file
from cannonade_core.sim.values.definition import Asset

_HEADER = struct.Struct("<4sIII4s")
_CHUNK_HEADER = 8
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_MOST_NUMBERS = 20_000_000
"""Of all the accessors that are read. Many may view the same bytes, or none."""


class GltfFile:
    """One file. `json` is its table of contents, and the methods fetch what that points to."""

    def __init__(self, file: Asset) -> None:
        self._file = file
        self.json, self._binary = _split(file)
        self._by_uri: dict[str, bytes] = {}
        self._accessors: dict[int, NDArray[Any]] = {}
        self._images: dict[int, bytes] = {}
        self._numbers = 0

    def accessor(self, index: int) -> NDArray[Any]:
        """Return an accessor's values, a row for each element."""
        if index not in self._accessors:
            self._accessors[index] = self._read_accessor(self.json["accessors"][index])
        return self._accessors[index]

    def image(self, index: int) -> tuple[str, bytes]:
        """Return what to call an image in a message, and its bytes."""
        image = self.json["images"][index]
        uri = image.get("uri")
        if index not in self._images:
            self._images[index] = (
                self._fetch(uri) if uri else bytes(self._view(image["bufferView"]))
            )
        is_file = uri and not uri.startswith("data:")
        return unquote(uri) if is_file else f"{image.get('name', index)}", self._images[index]

    def _read_accessor(self, accessor: Any) -> NDArray[Any]:
        shape = (accessor["count"], _WIDTHS[accessor["type"]])
        kind = np.dtype(_COMPONENTS[accessor["componentType"]])
        self._numbers += abs(shape[0]) * shape[1]
        if self._numbers > _MOST_NUMBERS:
            raise MeshError(f"the mesh holds over {_MOST_NUMBERS:,} numbers", "simplify it")
        stored = "bufferView" in accessor
        values = self._array(accessor, shape, kind) if stored else np.zeros(shape, kind)
        if sparse := accessor.get("sparse"):
            places, count = sparse["indices"], min(sparse["count"], shape[0])
            rows = self._array(places, (count, 1), np.dtype(_COMPONENTS[places["componentType"]]))
            values = values.copy()
            values[rows[:, 0]] = self._array(sparse["values"], (count, shape[1]), kind)
        if accessor.get("normalized") and kind.kind in "iu":
            values = np.maximum(values / np.float32(np.iinfo(kind).max), -1)
        return values

    def _array(self, source: Any, shape: tuple[int, int], kind: np.dtype[Any]) -> NDArray[Any]:
        view = source["bufferView"]
        stride = self.json["bufferViews"][view].get("byteStride") or shape[1] * kind.itemsize
        data, offset = self._view(view), source.get("byteOffset", 0)
        end = offset + (shape[0] - 1) * stride + shape[1] * kind.itemsize
        if min(offset, stride) < 0 or end > len(data):
            raise MeshError(f"the data of {self._file.path} is cut short", "export it again")
        return np.ndarray(shape, kind, data, offset, (stride, kind.itemsize))

    def _view(self, index: int) -> memoryview:
        view = self.json["bufferViews"][index]
        uri = self.json["buffers"][view["buffer"]].get("uri")
        data = memoryview(self._fetch(uri)) if uri else self._binary
        return data[view.get("byteOffset", 0) :][: view["byteLength"]]

    def _fetch(self, uri: str) -> bytes:
        if uri not in self._by_uri:
            if uri.startswith("data:"):
                self._by_uri[uri] = b64decode(uri.partition(",")[2])
            else:
                self._by_uri[uri] = linked_file(self._file, unquote(uri), self._file.path).read()
        return self._by_uri[uri]


def linked_names(file: Asset) -> list[str]:
    """Return the other files that a glTF names. A damaged one names none."""
    try:
        contents, _ = _split(file)
        sources = (*contents.get("buffers", ()), *contents.get("images", ()))
        uris = (source.get("uri", "data:") for source in sources)
        return [unquote(uri) for uri in uris if not uri.startswith("data:")]
    except (MeshError, AttributeError, TypeError):
        return []


def _split(file: Asset) -> tuple[Any, memoryview]:
    """Return a file's JSON, and a GLB's binary chunk."""
    text = content = file.read()
    binary = memoryview(b"")
    is_glb = content.startswith(b"glTF") and len(content) >= _HEADER.size
    if is_glb:
        _, version, length, text_length, _ = _HEADER.unpack_from(content)
        _check_version(file, str(version))
        if len(content) < length:
            raise MeshError(f"{file.path} is cut short", "export it again")
        text = content[_HEADER.size :][:text_length]
        binary = memoryview(content)[_HEADER.size + text_length + _CHUNK_HEADER :]
    try:
        contents = json.loads(text)
    except (ValueError, RecursionError) as error:
        if is_glb or b'"asset"' in content:
            raise MeshError(f"{file.path} is damaged ({error})", "export it again") from None
        hint = 'export it as "glTF Binary (.glb)"'
        raise MeshError(f"{file.path} is not a GLB, glTF or OBJ file", hint) from None
    _check_version(file, str(contents.get("asset", {}).get("version", "2.0")))
    return contents, binary


def _check_version(file: Asset, version: str) -> None:
    if version.partition(".")[0] != "2":
        raise MeshError(f"{file.path} is glTF {version:.10}", "export it as glTF 2.0")
