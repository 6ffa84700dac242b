"""The bits of broken things: they fly from the blow, land on what stands, and sink.

Each bit's flight is worked out once, here, and the vertex shader plays it.
"""

from collections import deque
from math import hypot

import numpy as np

from cannonade_arcade.render.gl import vertex_batch
from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.gl.vertex_batch import DEBRIS_GRAVITY, DEBRIS_SECONDS, Allocation
from cannonade_arcade.render.meshes.transforms import Floats
from cannonade_arcade.render.scene.model_instance import ModelInstance
from cannonade_arcade.render.team_colours import colours_of, emblem_index
from cannonade_arcade.render.terrain.ground_maps import GroundMaps
from cannonade_core.api import Point

_MOST_BITS = 420
_PUSH = 2.1
_USUAL_DECK = 0.6
_UNDER_WATER = -1.5


class Debris:
    """The debris in a scene. Past a limit, the oldest is cleared to make room."""

    def __init__(self, draw_list: DrawList, ground: GroundMaps) -> None:
        self._draw_list, self._ground = draw_list, ground
        self._random = np.random.default_rng(3)
        self._heaps: deque[tuple[float, Allocation]] = deque()
        self._bits = 0

    def shatter(
        self, instance: ModelInstance, time: float, origin: Point | None, *, burnt: bool = False
    ) -> None:
        """Break up a model's top storey, away from `origin`. Burnt bits are black, and slump."""
        shards, pose, scale = (
            instance.meshes.shards(instance.appearance),
            instance.pose,
            instance.scale,
        )
        count = len(shards.radii)
        if not count or time + DEBRIS_SECONDS < self._draw_list.now:
            return
        while self._heaps and self._bits + count > _MOST_BITS:
            self._clear_oldest()
        x, y, z = pose.place
        y += (instance.appearance.storeys - 1) * instance.meshes.model.storey_height * scale
        dx, dz = (x - origin[0], z - origin[2]) if origin else (0.0, 0.0)
        push = _PUSH / max(hypot(dx, dz), 1e-6)
        velocity = self._random.uniform(-1, 1, (count, 3)) * (1, 1.6, 1) + shards.outward * 1.3
        velocity += (dx * push, 4.2, dz * push)
        velocity *= 0.3 if burnt or self._draw_list.reduced_motion else 1
        places = shards.places * scale + (x, y, z)

        shade = 0.3 if burnt else pose.shade
        poses = np.empty((count, vertex_batch.POSE))
        poses[:] = (0, 0, 0, scale, 0, 0, 0, time, *colours_of(pose.seat).tint, 0, shade, 0, 0, 0)
        poses[:, vertex_batch.PLACE], poses[:, vertex_batch.VELOCITY] = places, velocity
        poses[:, vertex_batch.EMBLEM] = emblem_index(pose.seat)
        poses[:, vertex_batch.FLIGHT] = self._flights(places, velocity, shards.radii * scale)
        allocation = self._draw_list.batch.add(shards.mesh)
        self._draw_list.batch.poses[allocation.slots] = poses
        self._draw_list.batch.flags[allocation.slots] = vertex_batch.MOVING
        self._heaps.append((time, allocation))
        self._bits += count

    def sweep(self) -> None:
        """Remove the debris that has sunk."""
        while self._heaps and self._heaps[0][0] + DEBRIS_SECONDS < self._draw_list.now:
            self._clear_oldest()

    def _flights(self, places: Floats, velocity: Floats, radii: Floats) -> Floats:
        """The seconds until each bit lands on the ground or a wall, or is under water."""
        rise = velocity[:, 1]
        peak = places[:, 1] + rise * np.abs(rise) / (2 * DEBRIS_GRAVITY) - radii

        def seconds_to(height: Floats | float) -> Floats:
            falling = np.sqrt(np.maximum(peak - height, 0) * 2 / DEBRIS_GRAVITY)
            seconds: Floats = rise / DEBRIS_GRAVITY + falling
            return seconds

        over = places + velocity * seconds_to(_USUAL_DECK)[:, None]
        tiles = np.ravel_multi_index(over[:, ::2].T.astype(np.intp), self._ground.size, "clip")
        decks = self._ground.decks.take(tiles)
        return seconds_to(decks * (decks < peak) + _UNDER_WATER * self._ground.water.take(tiles))

    def _clear_oldest(self) -> None:
        _, allocation = self._heaps.popleft()
        self._bits -= len(allocation.slots)
        self._draw_list.batch.remove(allocation)
