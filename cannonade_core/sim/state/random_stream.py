"""Random numbers that a seed decides, so that a match can be played again."""

from collections.abc import Iterable, Sequence
from copy import copy
from random import Random
from typing import Any, TypeVar

from cannonade_core.sim.state.codec import Codec, Context, codec_for

T = TypeVar("T")

# A stream is saved as its seed and its number of draws, which decoding repeats.
_MOST_DRAWS_DECODED = 100_000_000
_DRAWS_AT_ONCE = 10_000


class Stream:
    """Random values decided by a seed and a name, alike on every Python version.

    Python promises that only for `random()`, so all else is derived from it here.
    """

    __slots__ = ("_draws", "_seed", "_source")

    def __init__(self, seed: int, name: str) -> None:
        self._seed = seed, name
        self._source: Random | None = None
        self._draws = 0

    def __copy__(self) -> "Stream":
        twin = object.__new__(Stream)
        twin._seed, twin._draws, twin._source = self._seed, self._draws, None
        if self._source is not None:
            twin._source = Random.__new__(Random)
            twin._source.setstate(self._source.getstate())
        return twin

    @classmethod
    def _codec(cls) -> Codec:
        def decode(data: Any, context: Context) -> Stream:
            seed, name, draws = codec_for(tuple[str, str, int]).decode(data, context)
            context.work += max(draws, _DRAWS_AT_ONCE)
            if draws < 0 or context.work > _MOST_DRAWS_DECODED:
                raise ValueError("the random streams have too many draws")
            stream = cls(int(seed), name)
            source = stream._start()
            for done in range(0, draws, _DRAWS_AT_ONCE):
                # Each draw uses up 64 bits.
                source.getrandbits(64 * min(_DRAWS_AT_ONCE, draws - done))
            stream._draws = draws
            return stream

        def encode(stream: Stream, context: Context) -> list[object]:
            return [str(stream._seed[0]), str(stream._seed[1]), stream._draws]

        return Codec(decode, encode, lambda stream, _: copy(stream))

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        self._draws += 1
        return (self._source or self._start()).random()

    def uniform(self, low: float, high: float) -> float:
        """A number between the two."""
        return low + (high - low) * self.random()

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        """One of the items. Raises `IndexError` if there are none."""
        return items[int(self.random() * len(items))]

    def weighted(self, items: Sequence[T], weights: Sequence[float]) -> T:
        """One of the items, each as likely as its weight. Raises `ValueError` if all are 0."""
        total = 0.0
        for weight in weights:
            total += weight
        if total <= 0:
            raise ValueError("there is nothing with a weight above 0 to draw")
        left = self.random() * total
        for item, weight in zip(items, weights, strict=True):
            if weight > 0:
                chosen = item
                left -= weight
                if left < 0:
                    break
        return chosen

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        result = list(items)
        for index in range(len(result) - 1, 0, -1):
            other = self.integer(0, index)
            result[index], result[other] = result[other], result[index]
        return result

    def _start(self) -> Random:
        """Seeding is slow, so it waits for the first draw."""
        self._source = Random("{}/{}".format(*self._seed))
        return self._source
