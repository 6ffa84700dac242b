"""Operators, and plain keys that are spelt like them."""

import pytest


@pytest.mark.parametrize("line", ["add = 3", 'replace = "x"', "delete = false", "remove = [1]"])
def test_a_key_under_extra_may_be_spelt_like_an_operator(mods, line):
    mods.add("m", {"buildings/x.toml": f'extends = "cannon"\n[extra.m]\n{line}'})
    mods.clean()
    assert list(mods.buildings["m:x"].extra["m"]) == [line.split()[0]]


def test_operators_still_work_inside_extra(mods):
    parent = 'extends = "cannon"\n[extra.m]\nadd = 3\nrule = { remove = "it", max = 2 }'
    child = 'extends = "x"\n[extra.m]\nadd = { add = 1 }'
    mods.add("m", {"buildings/x.toml": parent, "buildings/y.toml": child})
    mods.clean()
    assert mods.buildings["m:y"].extra == {"m": {"add": 4, "rule": {"remove": "it", "max": 2}}}
