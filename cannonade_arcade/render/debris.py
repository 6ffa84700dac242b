"""The bits of broken things: they fly from the blow, bounce on what stands, and sink."""

from collections import deque
from dataclasses import replace

import numpy as np

from cannonade_arcade.render import batch
from cannonade_arcade.render.batch import Block
from cannonade_arcade.render.figure import Figure
from cannonade_arcade.render.geometry import Floats, unit
from cannonade_arcade.render.liveries import emblem_index, livery
from cannonade_arcade.render.stage import Stage
from cannonade_core.sim.space import Point

LIFE = 2.4
_SINKING = 0.7
_GRAVITY = 16.0
_MOST_BITS = 420
_LONGEST_STEP = 0.06

# The columns of a bit.
_PLACE, _VELOCITY, _AXIS = slice(0, 3), slice(3, 6), slice(6, 9)
_ANGLE, _SPIN, _RADIUS, _SCALE, _BORN, _SLOT = range(9, 15)


class Debris:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._random = np.random.default_rng(3)
        self._bits: Floats = np.zeros((0, _SLOT + 1))
        self._heaps: deque[tuple[float, Block]] = deque()

    @property
    def places(self) -> Floats:
        return self._bits[:, _PLACE]

    def shatter(
        self, figure: Figure, time: float, origin: Point | None, *, burnt: bool = False
    ) -> None:
        """Breaks up a figure's top storey. Burnt bits are black, and slump rather than fly."""
        shards = figure.kit.shards(figure.form)
        count, scale = len(shards.radii), figure.scale
        if not count or time + LIFE < self._stage.now:
            return
        while self._heaps and len(self._bits) + count > _MOST_BITS:
            self._clear_oldest()
        stance = replace(figure.stance, shade=0.3) if burnt else figure.stance
        block = self._stage.batch.add(shards.mesh)
        chance = self._random.uniform(-1, 1, (count, 7))
        offsets = shards.places * scale
        raised = (figure.form.storeys - 1) * figure.kit.model.storey_height * scale
        velocity = unit(offsets * (1, 0, 1)) * 1.3 + chance[:, :3] * (1, 1.6, 1) + (0, 4.2, 0)
        if origin is not None:
            velocity += unit(np.subtract(stance.place, origin) * (1, 0, 1)) * 2.1
        bits = np.zeros((count, _SLOT + 1))
        bits[:, _PLACE] = offsets + stance.place + (0, raised, 0)
        bits[:, _VELOCITY] = velocity * (0.3 if burnt or self._stage.calm else 1)
        bits[:, _AXIS] = unit(chance[:, 3:6])
        bits[:, _SPIN] = chance[:, 6] * (2 if burnt or self._stage.calm else 12)
        bits[:, _RADIUS] = shards.radii * scale
        bits[:, _SCALE], bits[:, _BORN], bits[:, _SLOT] = scale, time, block.slots
        self._bits = np.concatenate([self._bits, bits])
        self._heaps.append((time, block))
        colours = (*livery(stance.seat).tint, emblem_index(stance.seat), stance.shade, 0, 0, 0)
        self._stage.batch.poses[block.slots, batch.TEAM.start :] = colours
        self._stage.batch.flags[block.slots] = batch.MOVING

    def advance(self, seconds: float) -> None:
        while self._heaps and self._heaps[0][0] + LIFE < self._stage.now:
            self._clear_oldest()
        if not self._heaps:
            return
        seconds = min(seconds, LIFE)
        steps = int(seconds / _LONGEST_STEP) + 1
        for _ in range(steps):
            self._fall(seconds / steps)
        bits = self._bits
        sunk = np.clip((self._stage.now - bits[:, _BORN] - LIFE) / _SINKING + 1, 0, 1)
        poses = np.empty((len(bits), 8))
        poses[:, batch.PLACE] = bits[:, _PLACE]
        poses[:, 1] -= sunk * bits[:, _RADIUS] * 1.5
        poses[:, batch.SCALE] = bits[:, _SCALE] * (1 - sunk * sunk)
        poses[:, 4:7] = bits[:, _AXIS] * np.sin(bits[:, _ANGLE, None] / 2)
        poses[:, 7] = np.cos(bits[:, _ANGLE] / 2)
        self._stage.batch.poses[bits[:, _SLOT].astype(np.intp), :8] = poses

    def _fall(self, seconds: float) -> None:
        bits, ground = self._bits, self._stage.ground
        place, velocity = bits[:, _PLACE], bits[:, _VELOCITY]
        before = place[:, 1].copy()
        velocity[:, 1] -= _GRAVITY * seconds
        place += velocity * seconds
        bits[:, _ANGLE] += bits[:, _SPIN] * seconds
        floor = bits[:, _RADIUS].copy()
        if ground is not None:
            x = np.clip(place[:, 0].astype(np.intp), 0, ground.size[0] - 1)
            z = np.clip(place[:, 2].astype(np.intp), 0, ground.size[1] - 1)
            decks = ground.decks[x, z]
            # It lands on a wall only from above, and goes straight under on water.
            floor += np.where(before >= decks, decks, 0) - 3 * ground.water[x, z]
        landed = place[:, 1] < floor
        place[landed, 1] = floor[landed]
        velocity[landed] *= (0.5, -0.3, 0.5)
        bits[landed, _SPIN] *= 0.5

    def _clear_oldest(self) -> None:
        _, block = self._heaps.popleft()
        self._bits = self._bits[len(block.slots) :]
        self._stage.batch.remove(block)
