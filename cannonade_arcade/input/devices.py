"""Sharing out the mouse, the keyboard's halves and the controllers among the people who play."""

from collections.abc import Sequence
from typing import NamedTuple

from cannonade_arcade.input.bindings import DEVICES

_MOST_PADS = 8


class InputDevice(NamedTuple):
    """`kind` is a device of the bindings. `pad` tells one controller from another."""

    kind: str
    pad: int | None = None

    @property
    def name(self) -> str:
        return DEVICES[self.kind] + ("" if self.pad is None else f" {self.pad + 1}")


MOUSE = InputDevice("mouse")
ALL = (
    MOUSE,
    InputDevice("right_keys"),
    InputDevice("left_keys"),
    *(InputDevice("controller", pad) for pad in range(_MOST_PADS)),
)


def assign_devices(chosen: Sequence[InputDevice | None]) -> list[list[InputDevice]]:
    """Each person's devices. What nobody chose is dealt round those who made no choice.

    So one person has them all, and of two, one has the mouse with the keys beside it.
    """
    hands = [[device] if device else [] for device in chosen]
    open_hands = [hand for hand in hands if not hand]
    for number, device in enumerate(each for each in ALL if open_hands and each not in chosen):
        open_hands[number % len(open_hands)].append(device)
    return hands
