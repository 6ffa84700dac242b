"""Work that is done in short steps, so that a game can draw frames between them."""

import gc
import math
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]
"""A generator that yields wherever it may be paused, and returns its result."""

# The usual reload drops no frame. A long one slows the picture, so that it ends sooner.
_USUAL_SECONDS, _SHORT_SECONDS, _LONG_SECONDS = 0.024, 0.008, 0.05
# To walk more new objects than this, the collector would stop the picture for long enough to see.
_MOST_OBJECTS_WALKED = 40_000


class Task(Generic[T]):
    """Some steps, and their `result` once they are done."""

    result: T

    def __init__(self, steps: Steps[T]) -> None:
        self._steps: Steps[T] | None = steps
        self._worked = 0.0
        self._objects = 0

    @property
    def has_frozen(self) -> bool:
        """Whether it has called `gc.freeze`, after which cycles that were alive are never freed."""
        return self._objects > _MOST_OBJECTS_WALKED

    def advance_a_frame(self) -> bool:
        """Do one frame's share of the work, and return whether all is done."""
        if self._steps is None:
            return True
        began = time.perf_counter()
        with _collector_off():
            young = gc.get_count()[0]
            is_done = self.advance(
                _SHORT_SECONDS if self._worked < _USUAL_SECONDS else _LONG_SECONDS
            )
            self._objects += max(gc.get_count()[0] - young, 0)
            if self.has_frozen:
                gc.freeze()
        self._worked += time.perf_counter() - began
        # Taking so large a result is a frame's work by itself.
        return is_done and not self.has_frozen

    def advance(self, seconds: float) -> bool:
        """Work for about so long, and return whether all is done."""
        until = time.perf_counter() + seconds
        with _collector_off():
            try:
                while self._steps:
                    next(self._steps)
                    if time.perf_counter() >= until:
                        break
            except StopIteration as stop:
                self._steps, self.result = None, stop.value
        return self._steps is None

    def finish(self) -> T:
        """Do all that is left, and return the result."""
        self.advance(math.inf)
        return self.result


@contextmanager
def _collector_off() -> Iterator[None]:
    """Loading makes many objects and little garbage, so searching for it is wasted time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
