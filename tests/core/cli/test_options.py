"""Which mods `--trust` covers."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture
def ran_by(cannonade):
    """Lays out mods that hold code, and gives the ids of those that a command line runs."""
    requires = {"dev/a": '["b"]', "dev/b": "[]", "dev/c": "[]", "dev/d": '["here"]'}
    for place, needs in (requires | {"mods/here": "[]", "home/mods/mine": "[]"}).items():
        folder = Path(place)
        folder.mkdir(parents=True)
        manifest = f'id = "{folder.name}"\nversion = "1"\nrequires = {needs}'
        (folder / "mod.toml").write_text(manifest)
        (folder / "__init__.py").write_text(f"open('{folder.name}.ran', 'w').close()")

    def run(line):
        return cannonade(line), sorted(path.stem for path in Path().glob("*.ran"))

    return run


@pytest.mark.parametrize(
    ("line", "ids"),
    [
        ("schema --trust", ["here"]),
        ("schema --mods dev/c --trust", ["c"]),
        ("validate dev/a --trust", ["a", "b"]),
        ("validate dev/a/mod.toml --trust", ["a", "b"]),
        ("pack dev/a --trust", ["a", "b"]),
    ],
)
def test_trust_covers_the_mods_named_and_says_so(ran_by, line, ids):
    ran, run = ran_by(line)
    assert run == ids
    assert f"Trusted for this run: {', '.join(ids)}\n" in ran.err


def test_trust_does_not_reach_a_required_mod_in_another_place(ran_by):
    assert ran_by("schema --mods dev --trust")[1] == ["a", "b", "c"]


@pytest.mark.parametrize("template", ["building", "behaviour"])
def test_new_does_not_trust_a_strangers_mod_of_the_same_name(cannonade, make_mod, template):
    cannonade("new mortar --template", template)
    if template == "behaviour":
        shutil.rmtree("mods/mortar")
    make_mod("mortar", {"__init__.py": "open('ran', 'w').close()"})
    assert "untrusted" in cannonade("validate").out
    assert not Path("ran").exists()
