"""Game controllers. Sticks, triggers and the direction pad all become presses."""

from collections.abc import Callable

from pyglet.input import Controller
from pyglet.math import Vec2

from cannonade_arcade.input.presses import Press

# Apart, so that a stick resting near the threshold does not chatter.
_PRESS, _RELEASE = 0.5, 0.35


class Pads:
    """The controllers that are plugged in. One keeps its number when another is pulled out."""

    def __init__(self, down: Callable[[Press], None], up: Callable[[Press], None]) -> None:
        self._down, self._up = down, up
        self._slots: list[Controller | None] = []
        self._held: set[tuple[int, str, str]] = set()
        self._finder: object = None

    @property
    def numbers(self) -> list[int]:
        return [number for number, controller in enumerate(self._slots) if controller]

    def discover(self) -> None:
        """Open the controllers that are there, and those that come later."""
        try:
            from pyglet.input import ControllerManager

            self._finder = finder = ControllerManager()
            finder.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            found = finder.get_controllers()
        except Exception:
            # Each system fails in its own way, as Linux does without /dev/input. Keys still work.
            return
        for controller in found:
            self.connect(controller)

    def connect(self, controller: Controller) -> None:
        try:
            controller.open()
        except Exception:
            return
        if None not in self._slots:
            self._slots.append(None)
        self._slots[self._slots.index(None)] = controller
        controller.push_handlers(self)

    def disconnect(self, controller: Controller) -> None:
        if controller in self._slots:
            for number, source, name in sorted(self._held):
                if self._slots[number] is controller:
                    self._tilt(controller, source, name, 0)
            controller.remove_handlers(self)
            self._slots[self._slots.index(controller)] = None

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._tilt(controller, "button", button, 1)

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._tilt(controller, "button", button, 0)

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        self._tilt(controller, "trigger", trigger, value)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self.on_stick_motion(controller, "dpad", vector)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        if stick != "rightstick":
            x, y = vector
            for name, amount in (("left", -x), ("right", x), ("up", y), ("down", -y)):
                self._tilt(controller, stick, name, amount)

    def _tilt(self, controller: Controller, source: str, name: str, amount: float) -> None:
        number = self._slots.index(controller)
        key = (number, source, name)
        if amount > _PRESS and key not in self._held:
            self._held.add(key)
            self._down(Press(f"pad_{name}", pad=number))
        elif amount < _RELEASE and key in self._held:
            self._held.remove(key)
            self._up(Press(f"pad_{name}", pad=number))
