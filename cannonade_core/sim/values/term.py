"""How long something lasts in a match."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    """From the tick `began` until the tick `ends`, or until the `phase` of a `round` begins.

    With neither, it has no end.
    """

    began: int
    ends: int | None = None
    round: int | None = None
    phase: str = ""

    def is_over(self, tick: int, round: int, phase: str) -> bool:
        """Whether it has ended at a tick, in a phase of a round."""
        if self.round is not None:
            return round > self.round or (round == self.round and phase == self.phase)
        return self.ends is not None and tick >= self.ends
