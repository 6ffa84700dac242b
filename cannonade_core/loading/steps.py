"""Work that is done in short steps, so that a game can draw frames between them."""

import gc
import math
import time
from collections.abc import Generator
from typing import Generic, TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]
"""A generator that yields wherever it may be paused, and returns its result."""

# The usual reload drops no frame. A long one slows the picture, so that it ends sooner.
_USUAL_SECONDS, _SHORT_SECONDS, _LONG_SECONDS = 0.024, 0.008, 0.025


class Task(Generic[T]):
    """Some steps, and their `result` once they are done."""

    result: T

    def __init__(self, steps: Steps[T]) -> None:
        self._steps: Steps[T] | None = steps
        self._worked = 0.0

    def advance_a_frame(self) -> bool:
        """Do one frame's share of the work, and return whether all is done."""
        began = time.perf_counter()
        is_done = self.advance(_SHORT_SECONDS if self._worked < _USUAL_SECONDS else _LONG_SECONDS)
        self._worked += time.perf_counter() - began
        return is_done

    def advance(self, seconds: float) -> bool:
        """Work for about so long, and return whether all is done."""
        until, was_collecting = time.perf_counter() + seconds, gc.isenabled()
        # Loading makes many objects and little garbage, so searching for it is wasted time.
        gc.disable()
        try:
            while self._steps:
                next(self._steps)
                if time.perf_counter() >= until:
                    break
        except StopIteration as stop:
            self._steps, self.result = None, stop.value
        finally:
            if was_collecting:
                gc.enable()
        return self._steps is None

    def finish(self) -> T:
        """Do all that is left, and return the result."""
        self.advance(math.inf)
        return self.result
