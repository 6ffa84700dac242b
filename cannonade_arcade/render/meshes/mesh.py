"""A model as it is drawn: one run of vertices in rigid parts, and the debris that it makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cannonade_arcade.render.meshes.imported import untextured
from cannonade_arcade.render.meshes.primitives import (
    MOTIONS,
    TUMBLING,
    Extent,
    Solid,
    Vertices,
    joined,
    solids_of,
)
from cannonade_arcade.render.meshes.surface import Surface
from cannonade_arcade.render.meshes.transforms import Floats, Ints, unit
from cannonade_core.api import Point
from cannonade_core.frontend import Part, Shape

_ORIGIN = (0.0, 0.0, 0.0)
_MOST_SHARDS = 40
_CHUNK = 0.3
"""About how large the lumps are into which a big solid breaks."""


@dataclass(frozen=True)
class MeshPart:
    """Vertices that move as one, under any of `names`. The body has no name.

    `hinge` is two numbers that the shader needs for a part that moves by itself. For a barrel,
    `tip` is its mouth and `bore` the way that it points.
    """

    names: tuple[str, ...] = ()
    self_moving: bool = False
    pivot: Point = _ORIGIN
    hinge: tuple[float, float] = (0.0, 0.0)
    tip: Point = _ORIGIN
    bore: Point = (0.0, 1.0, 0.0)
    surface: Surface | None = None


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles in parts. `owners` gives the part of each vertex; `counts`, the size of each.

    `deck` is its height at its middle: a wall's walkway, not its parapet.
    """

    vertices: Vertices
    owners: Ints
    counts: Ints
    outline: bool
    radius: float
    height: float
    deck: float
    pieces: tuple[MeshPart, ...] = ()

    @classmethod
    def of(
        cls,
        runs: Sequence[Vertices],
        outline: bool,
        pieces: Sequence[MeshPart] = (),
        extent: Extent | None = None,
    ) -> "Mesh":
        """Join runs of vertices, one for each part. They are measured unless `extent` is given."""
        vertices = joined(list(runs))
        counts = np.array([len(run) for run in runs], np.int32)
        owners = np.arange(len(runs)).repeat(counts)
        return cls(vertices, owners, counts, outline, *extent or Extent.of(vertices), tuple(pieces))

    @cached_property
    def firsts(self) -> Ints:
        """The first vertex of each part."""
        firsts: Ints = self.counts.cumsum() - self.counts
        return firsts


@dataclass(frozen=True, eq=False)
class Shards:
    """The debris of a model. Each bit is centred on its own middle, which lay at `places`."""

    mesh: Mesh
    places: Floats
    outward: Floats
    radii: Floats


def assemble(
    solids: Sequence[Solid], parts: Mapping[str, Part], outline: bool, extent: Extent | None = None
) -> Mesh:
    """Join the solids that have the same part names and the same surface."""
    groups: dict[tuple[str, ...], dict[Surface | None, list[Vertices]]] = {(): {None: []}}
    for solid in solids:
        if len(solid.vertices):
            groups.setdefault(solid.names, {}).setdefault(solid.surface, []).append(solid.vertices)
    runs, pieces = [], []
    for names, by_surface in groups.items():
        own = [joined(group) for group in by_surface.values()]
        piece = _piece(names, joined(own), parts) if names else MeshPart()
        runs += own
        pieces += [replace(piece, surface=surface) if surface else piece for surface in by_surface]
    return Mesh.of(runs, outline, pieces, extent)


def _piece(names: tuple[str, ...], run: Vertices, parts: Mapping[str, Part]) -> MeshPart:
    points = run["position"].astype(float)
    low, high = points.min(axis=0), points.max(axis=0)
    centre = (low + high) / 2
    pivot = next((parts[n].pivot for n in names if n in parts and parts[n].pivot), None)
    motion = MOTIONS[run["motion"][0]]
    x, y, z = pivot or centre.tolist()
    hinges = {"wave": (low[0], 1 / max(high[0] - low[0], 1e-3)), "spin": (x, z), "roll": (x, y)}
    # A barrel points forward and up. Its mouth is the end of it, seen along its own axis.
    bore = np.array([0, 0.7, -0.7])
    for share in (0.45, 0.3, 0.12):
        reach = points @ bore
        end = points[reach >= reach.max() - share * np.ptp(reach)]
        tip = (end.min(axis=0) + end.max(axis=0)) / 2
        bore = unit(tip - centre + bore * 1e-3)
    return MeshPart(
        names,
        motion != "still",
        pivot or _ORIGIN,
        hinges.get(motion, (0.0, 0.0)),
        tuple(tip.tolist()),
        tuple(bore.tolist()),
    )


def lump() -> Vertices:
    """A broken stone, one tile across and centred on its middle."""
    shape = Shape(size=(1, 0.7, 0.8), at=(0, -0.35, 0), rough=0.22, taper=0.8)
    return solids_of("lump", shape, "still", outlined=True)[0]


def shatter(solids: Sequence[Solid], stone: Vertices) -> Shards:
    """Break solids into debris: small and slender ones whole, the rest as lumps like `stone`."""
    random = np.random.default_rng(len(solids))
    runs, places, radii = [], [], []
    step = len(solids) // _MOST_SHARDS + 1
    for each in solids[::step]:
        names, solid = each.names, untextured(each).vertices
        if not len(solid):
            continue
        points = solid["position"]
        low, high = points.min(axis=0), points.max(axis=0)
        extent = high - low
        bulk = float(extent.prod())
        slight = bulk < 0.3 if names and len(solids) > 1 else extent.max() < 0.65
        if slight and len(solid) <= 300 and extent.min() > 0:
            whole = solid.copy()
            whole["position"] -= (low + high) / 2
            runs.append(whole)
            places.append((low + high) / 2)
            radii.append(float(extent.min()) / 2)
            continue
        count = min(1 + round(bulk / _CHUNK**3 / 3), 8)
        width = min(_CHUNK * (1 + bulk / 5), float(extent.max()) * 0.6, 0.55)
        for size in random.uniform(0.65, 1.3, count) * width:
            bit = stone.copy()
            bit["position"] *= size
            sample = solid[random.integers(len(solid))]
            bit["colour"], bit["team"] = sample["colour"], sample["team"]
            runs.append(bit)
            places.append(low + extent * random.uniform(0.15, 0.85, 3))
            radii.append(size * 0.35)
    kept = slice(None, None, len(runs) // (2 * _MOST_SHARDS) + 1)
    mesh = Mesh.of(runs[kept], outline=False)
    mesh.vertices["motion"] = TUMBLING
    middles = np.array(places[kept]).reshape(-1, 3)
    return Shards(mesh, middles, unit(middles * (1, 0, 1)), np.array(radii[kept]))
