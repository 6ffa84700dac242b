"""Smooth noise, for the ground's maps and for the shaders."""

import numpy as np
from numpy.typing import NDArray

from cannonade_arcade.render.meshes.transforms import Floats

Pixels = NDArray[np.uint8]


def blotches(random: np.random.Generator, shape: tuple[int, ...], size: float) -> Floats:
    """Smooth noise that tiles, with a deviation of 1."""
    rows, columns = np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])[None, :]
    blur = np.exp(-2 * (np.pi * size) ** 2 * (rows**2 + columns**2))
    noise = np.fft.irfft2(np.fft.rfft2(random.normal(size=shape)) * blur, s=shape)
    smooth: Floats = (noise - noise.mean()) / noise.std()
    return smooth


def grain() -> Pixels:
    """Noise of four sizes, for the shaders."""
    random = np.random.default_rng(4)
    layers = [blotches(random, (256, 256), size) for size in (8, 3, 1.3, 14)]
    return as_pixels(np.stack(layers, axis=-1) * 0.17 + 0.5)


def as_pixels(values: Floats) -> Pixels:
    """Convert values from 0 to 1 to bytes."""
    return (np.clip(values, 0, 1) * 255 + 0.5).astype(np.uint8)
