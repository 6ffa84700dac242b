"""Quality presets, and the choice among them by measured frame time."""

from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Preset:
    """One level of picture quality.

    With `cached`, what stands still is drawn once and redrawn only where it changes. A window of
    more than `pixels` is drawn smaller and stretched.
    """

    name: str
    cached: bool
    samples: int
    shadow_size: int
    pixels: int


PRESETS = (
    Preset("low", cached=True, samples=4, shadow_size=2048, pixels=1280 * 800),
    Preset("medium", cached=False, samples=2, shadow_size=2048, pixels=1920 * 1200),
    Preset("high", cached=False, samples=4, shadow_size=4096, pixels=3840 * 2400),
)
QUALITIES = tuple(preset.name for preset in PRESETS)

_QUICK, _SLOW = 0.006, 0.020
_SAMPLES = 9
_REST = 20


class AutoQuality:
    """Chooses a preset: it climbs while frames are quick, and leaves one that is slow."""

    def __init__(self) -> None:
        self._level = 0
        self._ceiling = len(PRESETS) - 1
        self._times: list[float] = []
        self._rest = self._wait = 0

    @property
    def preset(self) -> Preset:
        """The preset chosen so far."""
        return PRESETS[self._level]

    def wants_timing(self) -> bool:
        """Return whether to time this frame. Timing waits for the GPU, so few frames are timed."""
        self._wait -= 1
        return self._wait < 0 and self._ceiling > 0

    def record(self, seconds: float) -> None:
        """Takes the time in which a frame was drawn."""
        self._wait = self._rest
        self._times.append(seconds)
        if len(self._times) < _SAMPLES:
            return
        usual, self._times = median(self._times), []
        before = self._level
        if usual > _SLOW and self._level > 0:
            self._level = self._ceiling = self._level - 1
        elif usual < _QUICK and self._level < self._ceiling:
            self._level += 1
        self._rest = _REST if self._level == before else 0
