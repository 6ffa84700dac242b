"""Mesh files (glTF, GLB and OBJ), read into plain arrays.

The validator and the renderer use the same reader, so a mesh that validates can be drawn.
"""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

from cannonade_core.formats.meshes import gltf, gltf_file, obj
from cannonade_core.formats.meshes.data import MeshError, MeshFile
from cannonade_core.formats.meshes.links import places_of
from cannonade_core.sim.values.definition import Asset

MESH_SUFFIXES = ("glb", "gltf", "obj")


def read_mesh(file: Asset) -> MeshFile:
    """Read a mesh file, with the files that are linked to it. Raises `MeshError`."""
    try:
        return obj.read(file) if _suffix(file) == "obj" else gltf.read(file)
    except MeshError:
        raise
    # A glTF file is JSON, in which any value may be missing or of the wrong type.
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise MeshError(f"{file.path} is damaged ({error!r:.80})", "export it again") from error


def with_linked_files(file: Asset, find: Callable[[str], Asset | None]) -> Asset:
    """Return a file with the others that it names, such as a mesh's textures, as its `linked`.

    `find` gives a file of the mod by its path. What it does not find, `read_mesh` reports.
    """
    linked: dict[str, Asset] = {}
    pending = [file]
    while pending:
        for name in (naming := pending.pop()).parsed(_names_in):
            found = next(filter(None, map(find, places_of(name, naming.path))), None)
            if found and found.path not in linked:
                linked[found.path] = found
                pending.append(found)
    if not linked:
        return file
    digests = " ".join(f"{each.path} {each.digest}" for each in (file, *linked.values()))
    digest = sha256(digests.encode(errors="replace")).hexdigest()
    return replace(file, digest=digest, linked=tuple(linked.values()))


def _names_in(file: Asset) -> list[str]:
    if _suffix(file) in ("glb", "gltf"):
        return gltf_file.linked_names(file)
    return obj.linked_names(file) if _suffix(file) in ("obj", "mtl") else []


def _suffix(file: Asset) -> str:
    return file.path.rpartition(".")[2].lower()
