"""The key moments of a recording, found from its snapshots' summaries."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cannonade_core.api import Seat, Text
from cannonade_core.frontend import STRENGTH, Recording, Reload, Snapshot

# A seat that loses this share of its strength in one phase has had a heavy blow.
_HEAVY_LOSS = 0.2


class Moment(NamedTuple):
    """A place on the timeline. One without an `icon` is the start of a round."""

    tick: int
    text: Text
    icon: str | None = None
    seat: int | None = None


def moments_of(recording: Recording, seats: Sequence[Seat]) -> list[Moment]:
    """Return the rounds, heavy losses, eliminations, reloads and the result, in order."""
    snapshots, names = recording.snapshots, {seat.index: Text(seat.name) for seat in seats}
    found = [*_heavy_losses(snapshots, names)]
    for before, now in pairwise(snapshots):
        if now.round != before.round:
            found.append(Moment(now.tick, Text("Round {n}", n=now.round)))
        if now.winners is not None and before.winners is None:
            winner = next((seat for seat in now.winners if seat in names), None)
            found.append(Moment(now.tick, Text("The match is decided"), "crown", winner))
            continue
        for seat in sorted(names.keys() & set(now.out) - set(before.out)):
            found.append(Moment(now.tick, Text("{side} is out", side=names[seat]), "cross", seat))
        if now.players != before.players:
            found.append(Moment(now.tick, Text("A seat changes hands"), "diamond"))
    reloads = (step.tick for step in recording.steps if isinstance(step, Reload))
    found += [Moment(tick, Text("The mods were changed"), "diamond") for tick in reloads]
    return sorted(found, key=lambda moment: moment.tick)


def phase_starts(snapshots: Sequence[Snapshot]) -> list[Snapshot]:
    """Return the first snapshot of each phase, and then the very last."""
    changes = (b for a, b in pairwise(snapshots) if (a.phase, a.round) != (b.phase, b.round))
    return [snapshots[0], *changes, snapshots[-1]]


def _heavy_losses(snapshots: Sequence[Snapshot], names: dict[int, Text]) -> Iterator[Moment]:
    """Each is placed at the start of its phase, so that going there shows it happen."""
    for start, end in pairwise(phase_starts(snapshots)):
        strengths = (snapshot.standing.get(STRENGTH, ()) for snapshot in (start, end))
        losses = [
            (1 - now / was, seat)
            for seat, was, now in zip(names, *strengths, strict=False)
            if was > 0
        ]
        share, seat = max(losses, default=(0, 0))
        if share >= _HEAVY_LOSS:
            text = Text("{side} loses {n}% of its strength", side=names[seat], n=round(share * 100))
            yield Moment(start.tick, text, "star", seat)
