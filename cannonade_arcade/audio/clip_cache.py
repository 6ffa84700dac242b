"""Keeps the rendered clips, and renders the missing ones, the most urgent first."""

import logging
from collections import deque
from collections.abc import Mapping
from threading import Condition
from typing import NamedTuple

from cannonade_arcade.audio.clip import Clip, render
from cannonade_core.formats.sound import SoundDef

# Anything longer is likely to be music, which is rendered when it is first played.
_LONGEST_EFFECT = 10.0


class _Order(NamedTuple):
    sound_id: str
    looped: bool
    needed: bool = True


class Shelf:
    """Clips by sound id. One thread may `work` while another stocks and takes."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._sounds: Mapping[str, SoundDef] = {}
        self._clips: dict[tuple[str, bool], Clip | None] = {}
        self._orders: deque[_Order] = deque()
        self._open = True

    def stock(self, sounds: Mapping[str, SoundDef]) -> None:
        """Drops the clips of sounds that changed, and orders every effect that is missing."""
        with self._changed:
            self._clips = {
                key: clip
                for key, clip in self._clips.items()
                if sounds.get(key[0]) == self._sounds[key[0]]
            }
            self._sounds = sounds
            self._orders = deque(_Order(each, looped=False, needed=False) for each in sounds)
            self._changed.notify()

    def take(self, sound_id: str, looped: bool) -> Clip | None:
        """The clip if it is ready. If not, it is the next to be rendered."""
        with self._changed:
            order = _Order(sound_id, looped)
            if self._lacks(order) and order not in self._orders:
                self._orders.appendleft(order)
                self._changed.notify()
            return self._clips.get((sound_id, looped))

    def work(self) -> None:
        """Renders until the shelf is closed."""
        while self._open:
            self.render_orders()
            with self._changed:
                self._changed.wait_for(lambda: self._orders or not self._open)

    def render_orders(self) -> None:
        """Renders until no order is left."""
        while self._open:
            with self._changed:
                if not self._orders:
                    return
                order = self._orders[0]
                sound = self._sounds[order.sound_id] if self._lacks(order) else None
            if sound is not None:
                self._fill(order, sound)
            with self._changed:
                if order in self._orders and (sound is None or self._is_current(order, sound)):
                    self._orders.remove(order)

    def close(self) -> None:
        with self._changed:
            self._open = False
            self._changed.notify()

    def _lacks(self, order: _Order) -> bool:
        return order.sound_id in self._sounds and (order.sound_id, order.looped) not in self._clips

    def _is_current(self, order: _Order, sound: SoundDef) -> bool:
        return self._sounds.get(order.sound_id) == sound

    def _fill(self, order: _Order, sound: SoundDef) -> None:
        clip = None
        try:
            if not order.needed and sound.seconds() > _LONGEST_EFFECT:
                return
            clip = render(sound, order.looped)
        # A file may have changed or gone since it was checked; the reload that follows reports it.
        except Exception as error:
            logging.getLogger(__name__).warning("%s stays silent: %s", order.sound_id, error)
        with self._changed:
            if self._is_current(order, sound):
                self._clips[order.sound_id, order.looped] = clip
