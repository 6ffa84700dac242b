"""The arguments that a hook is given."""

import pytest

CODE = """
from cannonade_core.api import hookimpl

@hookimpl
def cannonade_damage({}):
    return damage, attacker
"""


@pytest.mark.parametrize(
    "arguments",
    [
        "match, entity, damage, attacker=None",
        "damage, mine=1, attacker=None",
        "*, attacker, damage",
    ],
)
def test_an_argument_with_a_default_gets_its_value(mods, arguments):
    mods.add("m", {"__init__.py": CODE.format(arguments)})
    (hook,) = mods.clean().catalog.hooks["cannonade_damage"]
    assert hook(match=None, entity=None, damage=3, attacker="gun") == (3, "gun")
