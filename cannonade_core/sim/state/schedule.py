"""Alarms as data, so that a match can be copied, and can jump over idle ticks."""

from collections.abc import Iterator
from copy import copy
from heapq import heapify, heappop, heappush
from typing import Any

from cannonade_core.sim.state.codec import Codec, Context, codec_for
from cannonade_core.sim.values.alarms import Alarm


class Schedule:
    """Pending alarms, by tick, then stage, then the order in which they were set."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, int, Alarm]] = []
        self._live: dict[Alarm, int] = {}
        self._serial = 0

    def __copy__(self) -> "Schedule":
        twin = Schedule()
        twin._heap, twin._live, twin._serial = list(self._heap), dict(self._live), self._serial
        return twin

    @classmethod
    def _codec(cls) -> Codec:
        listed = codec_for(list[tuple[int, Alarm]])

        def decode(data: Any, context: Context) -> Schedule:
            schedule = cls()
            for tick, alarm in listed.decode(data, context):
                schedule.set(alarm, tick)
            return schedule

        return Codec(decode, lambda own, c: listed.encoded(own.pending(), c), lambda s, _: copy(s))

    def set(self, alarm: Alarm, tick: int) -> None:
        """Set an alarm, or move it."""
        self._serial += 1
        self._live[alarm] = self._serial
        heappush(self._heap, (tick, alarm[0], self._serial, alarm))
        if len(self._heap) > 64 + 4 * len(self._live):
            self._heap = [item for item in self._heap if self._live.get(item[3]) == item[2]]
            heapify(self._heap)

    def clear(self, alarm: Alarm) -> None:
        """Cancel an alarm, if it is set."""
        self._live.pop(alarm, None)

    def next_tick(self) -> int | None:
        """The tick of the earliest alarm, or None."""
        heap = self._heap
        while heap and self._live.get(heap[0][3]) != heap[0][2]:
            heappop(heap)
        return heap[0][0] if heap else None

    def take_due(self, tick: int) -> Iterator[Alarm]:
        """Remove and give the alarms that are due. One cleared meanwhile is left out."""
        while (due := self.next_tick()) is not None and due <= tick:
            alarm = heappop(self._heap)[3]
            del self._live[alarm]
            yield alarm

    def pending(self) -> list[tuple[int, Alarm]]:
        """Every alarm with its tick, in the order in which they will ring."""
        live = self._live
        return [(t, alarm) for t, _, n, alarm in sorted(self._heap) if live.get(alarm) == n]
