"""Sharing out the mouse, the keyboard's halves and the controllers among the people who play."""

from collections.abc import Sequence
from typing import NamedTuple

from cannonade_arcade.input.bindings import DEVICES
from cannonade_core.api import Text

_MOST_PADS = 8


class InputDevice(NamedTuple):
    """Something to play with. `kind` is a key of the bindings, and `pad` numbers a controller."""

    kind: str
    pad: int | None = None

    @property
    def name(self) -> Text:
        if self.pad is None:
            return DEVICES[self.kind]
        return Text("{device} {number}", device=DEVICES[self.kind], number=self.pad + 1)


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
    assigned = [[device] if device else [] for device in chosen]
    unchosen = [devices for devices in assigned if not devices]
    for number, device in enumerate(each for each in ALL if unchosen and each not in chosen):
        unchosen[number % len(unchosen)].append(device)
    return assigned
