import random

from cannonade_arcade.input.bindings import DEFAULTS, meaning, rebound, with_defaults
from cannonade_arcade.input.devices import ALL, MOUSE, InputDevice, assign_devices

LEFT, RIGHT = InputDevice("left_keys"), InputDevice("right_keys")


def buttons(bindings):
    return [name for actions in bindings.values() for names in actions.values() for name in names]


def test_taking_a_button_gives_its_old_action_the_one_replaced():
    changes = rebound(DEFAULTS, "left_keys", "discard", 0, "x")
    assert changes == {
        "left_keys": {"discard": ("x",)},
        "mouse": {"turn_right": ("r", "mouse_right")},
    }


def test_a_key_never_inherits_a_button_of_the_mouse():
    changes = rebound(DEFAULTS, "mouse", "primary", 0, "w")
    assert changes == {"mouse": {"primary": ("w",)}, "left_keys": {"up": ()}}


def test_binding_the_default_again_leaves_nothing_to_save():
    bindings = with_defaults(rebound(DEFAULTS, "left_keys", "up", 0, "i"))
    assert rebound(bindings, "left_keys", "up", 0, "w") == {}


def test_a_button_written_in_the_file_is_taken_from_its_default_action():
    bindings = with_defaults({"general": {"book": ("w",)}})
    assert meaning(bindings, "w") == ("general", "book")
    assert bindings["left_keys"]["up"] == ()


def test_no_button_ever_means_two_things():
    rolls, bindings = random.Random(1), DEFAULTS
    for _ in range(500):
        device = rolls.choice(["mouse", "left_keys", "right_keys", "general"])
        action, name = rolls.choice(list(DEFAULTS[device])), rolls.choice([*"wasdxyzbjk", None])
        slot = min(rolls.randrange(2), len(bindings[device][action]))
        bindings = with_defaults(rebound(bindings, device, action, slot, name))
        assert len(buttons(bindings)) == len(set(buttons(bindings)))
        assert name is None or meaning(bindings, name) == (device, action)


def test_one_person_has_every_device():
    assert assign_devices([None]) == [list(ALL)]


def test_of_two_people_one_has_the_mouse_and_left_keys_and_the_other_arrows_and_the_first_pad():
    first, second = assign_devices([None, None])
    assert (first[:2], second[:2]) == ([MOUSE, LEFT], [RIGHT, InputDevice("controller", 0)])


def test_a_chosen_device_is_nobody_elses():
    first, second = assign_devices([None, MOUSE])
    assert second == [MOUSE]
    assert MOUSE not in first
