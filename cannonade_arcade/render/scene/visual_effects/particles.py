"""Particles for fire, smoke, spray and light, by named style, and beams."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle, pairwise
from math import dist
from types import MappingProxyType

import numpy as np

from cannonade_arcade.render.gl.draw_list import DrawList, ParticleKind
from cannonade_arcade.render.meshes.transforms import Floats, unit
from cannonade_arcade.render.team_colours import Tint, tint_of
from cannonade_core.api import Beam, Point

_SAMPLES = 5
"""Each style is rolled this many times beforehand, so that a burst costs only a copy."""
_LARGEST = 12.0
_GLARING = 0.3
"""Under reduced motion, a flash of this size is left out."""


@dataclass(frozen=True)
class Spray:
    """One group of like particles in a style.

    They fly out at up to `speed` and up at up to `rise`, and are born over `delay` seconds. `fall`
    is gravity, or below 0 the speed at which they float up. A burst's own colour replaces that of
    its `dyed` sprays.
    """

    kind: ParticleKind
    count: int
    colour: str
    sizes: tuple[float, float]
    life: float
    speed: float = 0.0
    rise: float = 0.0
    fall: float = 0.0
    scatter: float = 0.0
    delay: float = 0.0
    opacity: float = 1.0
    dyed: bool = True


PUFF, FLAME, SPARK, FLASH, RIPPLE, TONGUE = ParticleKind
STYLES: Mapping[str, tuple[Spray, ...]] = MappingProxyType(
    {
        "blast": (
            Spray(RIPPLE, 1, "#fff0d0", (0.3, 1.6), 0.4, opacity=0.7),
            Spray(PUFF, 6, "#6f6a70", (0.1, 0.55), 1.8, 1.5, 5, -0.55, 0.15, 0.25, 0.9, dyed=False),
            Spray(FLAME, 8, "#ff9426", (0.25, 0.55), 0.6, 2.6, 3.5, -0.5, 0.12, 0.06),
            Spray(SPARK, 9, "#ffd76a", (0.06, 0.035), 0.65, 4, 6.5, 13),
            Spray(FLASH, 1, "#ffd76a", (0.8, 1.35), 0.14),
        ),
        "smoke": (Spray(PUFF, 5, "#8a868c", (0.15, 0.55), 1.8, 1, 2.5, -0.6, 0.2, 0.3, 0.85),),
        "dust": (Spray(PUFF, 7, "#e6d8bc", (0.14, 0.36), 0.75, 3, 0.7, -0.15, 0.35, 0, 0.8),),
        "splash": (
            Spray(RIPPLE, 3, "#ffffff", (0.15, 1.2), 1.3, delay=0.5),
            Spray(PUFF, 5, "#e2f8ff", (0.2, 0.36), 0.7, 2.2, 0.8, -0.05, 0.15),
            Spray(PUFF, 10, "#ffffff", (0.22, 0.36), 0.95, 0.7, 9, 12, 0.1, 0.08),
            Spray(SPARK, 10, "#e2f8ff", (0.06, 0.04), 0.9, 2.6, 8, 12),
        ),
        "fire": (
            Spray(PUFF, 4, "#4e4850", (0.15, 0.5), 1.7, 0.4, 3, -1, 0.3, 1.2, 0.8, dyed=False),
            Spray(TONGUE, 18, "#ff9426", (0.55, 0.5), 0.65, 0.3, 1, -0.9, 0.42, 1.3),
            Spray(SPARK, 5, "#ffd76a", (0.04, 0.03), 1, 1.5, 3, -1.2, 0.3, 1),
        ),
        "sparkle": (
            Spray(RIPPLE, 1, "#ffe9a0", (0.3, 1.3), 0.6),
            Spray(FLASH, 10, "#ffe9a0", (0.08, 0.22), 0.7, 2.6, 5, -0.5, 0.4, 0.25),
        ),
        # The rest are the front-end's own; a cue names only those above.
        "plume": (
            Spray(PUFF, 6, "#a98a64", (0.18, 0.55), 1.4, 1.2, 8, -0.1, 0.1, 0.08, 0.9),
            Spray(SPARK, 8, "#5d4632", (0.08, 0.06), 0.8, 2, 7, 14),
        ),
        "muzzle": (
            Spray(PUFF, 5, "#f4f1ec", (0.1, 0.38), 1.25, 1, 0.6, -0.3, 0.04, 0.08, 0.85),
            Spray(FLAME, 3, "#ffa030", (0.2, 0.32), 0.22, 0.6),
            Spray(FLASH, 1, "#ffd76a", (0.5, 0.75), 0.12),
        ),
        "airburst": (
            Spray(PUFF, 4, "#4e4850", (0.15, 0.42), 1.1, 1.8, 0.8, -0.15, 0.1, 0, 0.85, dyed=False),
            Spray(SPARK, 7, "#ffd76a", (0.05, 0.03), 0.5, 4, 3, 9),
            Spray(FLASH, 1, "#ffd76a", (0.5, 0.9), 0.14),
        ),
        "flicker": (Spray(TONGUE, 2, "#ff9426", (0.45, 0.4), 0.75, 0.2, 0.6, -0.6, 0.34, 0.25),),
        "wisp": (Spray(PUFF, 1, "#6f6a70", (0.1, 0.42), 2.2, 0.3, 0.5, -0.75, 0.2, 0, 0.6),),
        "glint": (Spray(FLASH, 2, "#ffe9a0", (0.06, 0.2), 0.7, 0.5, 1, -0.5, 0.45, 0.2),),
        "mote": (Spray(PUFF, 1, "#e6d8bc", (0.1, 0.28), 0.9, 1, 0.5, -0.2, 0.35, 0, 0.6),),
        "drip": (Spray(SPARK, 3, "#e2f8ff", (0.06, 0.04), 0.6, 1.2, 2.5, 9, 0.3, 0.2),),
        "wake": (Spray(RIPPLE, 1, "#ffffff", (0.35, 0.9), 1.8, opacity=0.5),),
        "shock": (Spray(RIPPLE, 2, "#fff0d0", (0.3, 2.2), 0.8, delay=0.25, opacity=0.7),),
        "billow": (
            Spray(PUFF, 44, "#cdbfa6", (0.1, 0.27), 2.0, 2.6, 0.9, -0.05, 0.5, 1.5, 0.92),
            Spray(PUFF, 12, "#8a8280", (0.12, 0.3), 2.4, 0.7, 3, -0.15, 0.3, 1.5, 0.9),
        ),
        "pyre": (
            Spray(PUFF, 30, "#4e4850", (0.06, 0.26), 3.2, 0.2, 0.8, -0.4, 0.15, 7, 0.75),
            Spray(TONGUE, 70, "#ff9426", (0.22, 0.2), 0.8, 0.1, 0.3, -0.25, 0.28, 7),
            Spray(SPARK, 24, "#ffd76a", (0.016, 0.01), 1.6, 0.6, 1, -0.6, 0.2, 6),
        ),
        "fanfare": (
            Spray(RIPPLE, 3, "#ffffff", (0.3, 1.35), 1.1, delay=0.5),
            Spray(SPARK, 18, "#ffffff", (0.035, 0.03), 1.3, 1.6, 4.6, 3.5, 0.2, 0.4),
            Spray(SPARK, 28, "#ffe9a0", (0.03, 0.02), 1.4, 1.8, 5, 3.5, 0.2, 0.4, dyed=False),
            Spray(FLASH, 8, "#fff3c0", (0.05, 0.14), 0.9, 2.5, 6, -0.3, 0.3, 0.6, dyed=False),
        ),
    }
)


class Particles:
    """Adds particles and beams to a draw list. `time` is when they are born."""

    def __init__(self, draw_list: DrawList) -> None:
        self._draw_list = draw_list
        self.random = np.random.default_rng(7)
        self.time = 0.0
        self._samples = {
            name: cycle([self._roll(sprays) for _ in range(_SAMPLES)])
            for name, sprays in STYLES.items()
        }

    def burst(
        self,
        style: str,
        at: Point,
        size: float = 1.0,
        tint: Tint | None = None,
        toward: Point | None = None,
        delay: float = 0.0,
    ) -> None:
        """Add a style of particles at a point. `toward` is a velocity that they share in part."""
        take, dyed = next(self._samples.get(style) or self._samples["blast"])
        size = min(max(size, 0.0), _LARGEST)
        rows = take * (size, size, size, 1, size, size, size, 1, 1, 1, 1, 1, size, size, 1, size)
        rows[:, :4] += (*at, self.time + delay)
        if toward is not None:
            rows[:, 4:7] += np.outer(rows[:, 14] % 1, toward)
        if tint is not None:
            rows[:, 8:11] += (tint - rows[:, 8:11]) * dyed
        if self._draw_list.reduced_motion:
            rows = rows[(rows[:, 14] // 1 != ParticleKind.FLASH) | (rows[:, 13] < _GLARING)]
        self._draw_list.particles.add(rows)

    def beam(self, beam: Beam) -> None:
        """Add a beam. A ray stands whole, lightning forks, and a tracer's dashes run along."""
        tint, life = tint_of(beam.colour), min(max(beam.seconds, 0.05), 10)
        length = dist(beam.start, beam.end)
        width, count = beam.width * 1.6, min(2 + int(length * 1.5), 60)
        points = np.linspace(beam.start, beam.end, 2 if beam.style == "ray" else count + 1)
        if beam.style == "lightning":
            points[1:-1] += self.random.uniform(-0.28, 0.28, (count - 1, 3))
        stretches = list(pairwise(points.tolist()))
        births = [self.time] * len(stretches)
        if beam.style == "tracer":
            stretches = stretches[::2]
            births = [self.time + life * 0.8 * i / count for i in range(len(stretches))]
        self._draw_list.ribbons.add(
            [
                (*head, birth, *tail, life, *tint, 1, width, 0, 1, 0)
                for (tail, head), birth in zip(stretches, births, strict=True)
            ]
        )

    def _roll(self, sprays: tuple[Spray, ...]) -> tuple[Floats, Floats]:
        rows = np.concatenate([self._particles(spray) for spray in sprays])
        dyed = np.repeat([float(spray.dyed) for spray in sprays], [s.count for s in sprays])
        return rows, dyed[:, None]

    def _particles(self, spray: Spray) -> Floats:
        count = spray.count
        chance = self.random.random((7, count))
        angles = (np.arange(count) + chance[0]) * 2.4
        outward = unit(np.column_stack([np.cos(angles), np.zeros(count), np.sin(angles)]))
        vary = 1.0 if count == 1 else 0.7 + 0.5 * chance[1]
        rows = np.zeros((count, 16))
        rows[:, :3] = outward * spray.scatter * np.sqrt(chance[2, :, None])
        rows[:, 1] = 0.04
        rows[:, 3] = spray.delay * np.arange(count) / count
        rows[:, 4:7] = outward * spray.speed * (0.35 + 0.65 * chance[3, :, None])
        rows[:, 5] = spray.rise * (0.25 + 0.75 * chance[4])
        rows[:, 7] = spray.life * vary
        rows[:, 8:12] = (*tint_of(spray.colour), spray.opacity)
        rows[:, 12], rows[:, 13] = (size * vary for size in spray.sizes)
        rows[:, 14] = spray.kind + 0.99 * chance[5]
        rows[:, 15] = spray.fall
        return rows
