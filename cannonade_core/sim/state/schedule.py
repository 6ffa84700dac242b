"""Alarms as data, so that a match can be copied, and can jump over idle ticks."""

from copy import copy
from heapq import heapify, heappop, heappush
from math import inf
from typing import Any

from cannonade_core.sim.state.codec import Codec, Context, codec_for
from cannonade_core.sim.values.alarms import Alarm

_Item = tuple[int, int, int, Alarm]


class Schedule:
    """Pending alarms, by tick, then stage, then the order in which they were set."""

    def __init__(self) -> None:
        self.due: float = inf
        """The tick of the earliest alarm, or infinity."""
        # One that is moved or cleared stays in the heap, though never on top, and is not live.
        self._heap: list[_Item] = []
        self._live: dict[Alarm, _Item] = {}
        self._serial = 0

    def __copy__(self) -> "Schedule":
        twin = Schedule()
        twin._heap, twin._live, twin._serial = list(self._heap), dict(self._live), self._serial
        twin.due = self.due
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
        if alarm in self._live:
            self.clear(alarm)
        self._serial += 1
        self._live[alarm] = item = tick, alarm[0], self._serial, alarm
        heappush(self._heap, item)
        if tick < self.due:
            self.due = tick

    def clear(self, alarm: Alarm) -> None:
        """Cancel an alarm, if it is set."""
        if (item := self._live.get(alarm)) is None:
            return
        if item is self._heap[0]:
            self.take()
            return
        del self._live[alarm]
        if len(self._heap) > 64 + 4 * len(self._live):
            self._heap = list(self._live.values())
            heapify(self._heap)

    def take(self) -> Alarm:
        """Remove and return the earliest alarm. There must be one."""
        heap, live = self._heap, self._live
        alarm = heappop(heap)[3]
        del live[alarm]
        while len(heap) > len(live) and live.get(heap[0][3]) is not heap[0]:
            heappop(heap)
        self.due = heap[0][0] if heap else inf
        return alarm

    def next_tick(self) -> int | None:
        """The tick of the earliest alarm, or None."""
        return self._heap[0][0] if self._heap else None

    def pending(self) -> list[tuple[int, Alarm]]:
        """Every alarm with its tick, in the order in which they will ring."""
        return [(tick, alarm) for tick, _, _, alarm in sorted(self._live.values())]
