"""Where the files lie that a mesh file names, such as its buffers and textures."""

import posixpath

from cannonade_core.formats.meshes.data import MeshError
from cannonade_core.sim.values.definition import Asset
from cannonade_core.spelling import folded_path


def places_of(name: str, naming: str) -> list[str]:
    """Return the paths in a mod at which to look for what the file at `naming` calls `name`.

    Exporters often write a path of the artist's own disk, so the last place is beside that file.
    """
    folder, name = posixpath.dirname(naming), name.replace("\\", "/")
    paths = (posixpath.normpath(posixpath.join(folder, n)) for n in (name, name.rpartition("/")[2]))
    return [path for path in paths if path.partition("/")[0] not in ("", "..") and ":" not in path]


def linked_file(mesh: Asset, name: str, naming: str) -> Asset:
    """Return one of a mesh's linked files, as the file at `naming` calls it. Raises `MeshError`."""
    by_path = {folded_path(file.path): file for file in mesh.linked}
    places = places_of(name, naming)
    for place in places:
        if folded_path(place) in by_path:
            return by_path[folded_path(place)]
    hint = f"put that file at {places[0]}" if places else "export it again, as one GLB file"
    raise MeshError(f'{naming} needs "{name:.200}", which is not in the mod', hint)
