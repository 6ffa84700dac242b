"""Which buttons do what, for each device that a person can play with."""

from collections.abc import Mapping

from cannonade_core.api import Text

Bindings = Mapping[str, Mapping[str, tuple[str, ...]]]
"""Device, then action, then the names of its buttons."""

DEVICES: Mapping[str, Text] = {
    "mouse": Text("Mouse"),
    "left_keys": Text("Left keys"),
    "right_keys": Text("Right keys"),
    "controller": Text("Controller"),
    "general": Text("General"),
}

ACTIONS: Mapping[str, Text] = {
    "up": Text("Move up"),
    "down": Text("Move down"),
    "left": Text("Move left"),
    "right": Text("Move right"),
    "primary": Text("Place or fire"),
    "turn_right": Text("Turn right"),
    "turn_left": Text("Turn left"),
    "discard": Text("Discard"),
    "ready": Text("Ready"),
    "more": Text("Offers, more actions"),
    "zoom_in": Text("Zoom in"),
    "zoom_out": Text("Zoom out"),
    "book": Text("Open the book"),
}

DEFAULTS: Bindings = {
    "mouse": {
        "primary": ("mouse_left",),
        "turn_right": ("x", "mouse_right"),
        "turn_left": ("z", "y"),
        "discard": ("c",),
        "ready": ("v",),
        "more": ("tab",),
    },
    "left_keys": {
        "up": ("w",),
        "down": ("s",),
        "left": ("a",),
        "right": ("d",),
        "primary": ("space", "f"),
        "turn_right": ("e",),
        "turn_left": ("q",),
        "discard": ("r",),
        "ready": ("t",),
        "more": ("g",),
    },
    "right_keys": {
        "up": ("up",),
        "down": ("down",),
        "left": ("left",),
        "right": ("right",),
        "primary": ("enter", "slash"),
        "turn_right": ("period",),
        "turn_left": ("comma",),
        "discard": ("m",),
        "ready": ("n",),
        "more": ("semicolon",),
    },
    "controller": {
        "up": ("pad_up",),
        "down": ("pad_down",),
        "left": ("pad_left",),
        "right": ("pad_right",),
        "primary": ("pad_a",),
        "turn_right": ("pad_b", "pad_rightshoulder"),
        "turn_left": ("pad_leftshoulder",),
        "discard": ("pad_x",),
        "ready": ("pad_y",),
        "more": ("pad_rightstick",),
    },
    "general": {
        "zoom_in": ("equal", "pad_righttrigger"),
        "zoom_out": ("minus", "pad_lefttrigger"),
        "book": ("b", "pad_back"),
    },
}

RESERVED = frozenset({"escape", "pad_start", "f2", "f5", "f11", "mouse_middle"})
"""Pause, problems, reload, full screen and pan cannot be rebound, so nobody is locked out."""


def with_defaults(chosen: Bindings) -> Bindings:
    """Whole bindings from a player's changes. A button that they chose does nothing else."""
    taken = {name for actions in chosen.values() for names in actions.values() for name in names}
    return {
        device: {
            action: chosen.get(device, {}).get(action, tuple(n for n in names if n not in taken))
            for action, names in actions.items()
        }
        for device, actions in DEFAULTS.items()
    }


def meaning(bindings: Bindings, name: str) -> tuple[str, str] | None:
    """The device and the action that a button is bound to."""
    for device, actions in bindings.items():
        for action, names in actions.items():
            if name in names:
                return device, action
    return None


def rebound(bindings: Bindings, device: str, action: str, slot: int, name: str | None) -> Bindings:
    """The changes from the defaults, once an action's first or second button is `name`, or none.

    An action that had the button gets the one that it replaces, if its device can take that.
    """
    mine = bindings[device][action]
    result = {each: dict(actions) for each, actions in bindings.items()}
    if name and (holder := meaning(bindings, name)):
        theirs = bindings[holder[0]][holder[1]]
        replaced = tuple(old for old in mine[slot : slot + 1] if suits(holder[0], old))
        swapped = (new for old in theirs for new in (replaced if old == name else (old,)))
        result[holder[0]][holder[1]] = mine_now = tuple(swapped)
        mine = mine_now if holder == (device, action) else mine
    names = (*mine[:slot], *([name] if name else []), *mine[slot + 1 :])
    result[device][action] = tuple(dict.fromkeys(names))
    changes = {
        each: {a: names for a, names in actions.items() if names != DEFAULTS[each][a]}
        for each, actions in result.items()
    }
    return {each: actions for each, actions in changes.items() if actions}


def suits(device: str, name: str) -> bool:
    """Whether a button may be bound on a device."""
    if name in RESERVED:
        return False
    if device == "general":
        return name != "mouse_left"
    if name.startswith("mouse_"):
        return device == "mouse"
    return name.startswith("pad_") == (device == "controller")
