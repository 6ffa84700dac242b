"""What the lab asks of loaded content: other values, loose files, and a copy for workers."""

import pickle
import shutil
from dataclasses import replace

import pytest

from cannonade_core.loading import Override, Refused, unbundle
from cannonade_core.loading.reload.diff import as_plain


def test_an_override_changes_one_entry_after_all_patches(mods):
    mods.add("m", {"patches/all.toml": 'select.kind = "buildings"\nhealth = { add = 1 }'})
    content = mods.clean()
    catalog = content.overridden([Override("buildings", "cannon", "health", 5.0)])
    assert [building.health for building in catalog.entries["buildings"].values()] == [5, 81, 11]
    assert mods.buildings["base:cannon"].health == 41


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("behaviours.cannon.relaod", 1, 'did you mean "reload"?'),
        ("behaviours.cannon.reload", -1, "not -1"),
        ("behaviours.cannon.projectile", "shel", 'did you mean "shell"?'),
        ("size", 2, "ingredient"),
    ],
)
def test_an_override_goes_through_validation(mods, key, value, words):
    with pytest.raises(Refused) as refusal:
        mods.clean().overridden([Override("buildings", "cannon", key, value)])
    assert words in str(refusal.value)


def test_a_loose_file_may_have_any_name_and_use_any_mod(mods):
    mods.add("m", {"buildings/tower.toml": 'name = "Tower"'})
    entry, problems = mods.clean().read_entry(
        "buildings", mods.write("../Ma tour é.toml", 'extends = "tower"')
    )
    assert (entry.id, entry.name, problems) == ("user:ma_tour", "Tower", ())


def test_a_loose_file_that_uses_a_mod_that_is_gone_names_the_mod_and_the_id(mods):
    entry, (problem,) = mods.clean().read_entry(
        "buildings", mods.write("../x.toml", 'name = "X"\nmodel = "fire:torch"')
    )
    assert (entry, problem.line) == (None, 2)
    assert problem.message == 'there is no model "fire:torch": the mod "fire" is not loaded'


def test_a_bundle_is_the_content_as_it_counted_whatever_is_on_disk(mods):
    files = {
        "__init__.py": mods.mason,
        "buildings/x.toml": 'name = "X"\n[behaviours.mason]',
        "patches/base/buildings/cannon.toml": "health = 3",
    }
    mods.add("m", files)
    mods.clean()
    mods.write("m/buildings/x.toml", "name = ")
    sent = pickle.dumps(mods.load().bundle())
    shutil.rmtree(mods.root)
    received = unbundle(pickle.loads(sent))
    assert received.problems == ()
    assert as_plain(received.catalog.entries) == as_plain(mods.content.catalog.entries)


def test_a_bundle_without_code_refuses_a_worker_whose_code_differs(mods):
    mods.add("m", {"__init__.py": mods.mason})
    bundle = mods.clean().bundle(code=False)
    assert b"class Mason" not in pickle.dumps(bundle)
    mods.write("m/__init__.py", mods.mason.replace("\n", "\r\n").encode())
    assert "m:mason" in unbundle(bundle).catalog.mechanics["behaviours"]
    with pytest.raises(Refused, match="the engine"):
        unbundle(replace(bundle, engine_digest="other"))
    mods.write("m/__init__.py", mods.mason.replace("4", "5"))
    with pytest.raises(Refused, match='the mod "m"'):
        unbundle(bundle)
