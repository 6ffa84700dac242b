"""No bytes in any file of a mod make the loader raise, or lose the base game."""

import os
import shutil

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cannonade_core.loading import Loader, as_github, as_text
from cannonade_core.loading.reload.diff import as_plain
from cannonade_core.loading.schema.reserved import RESERVED

EXAMPLES = int(os.environ.get("CANNONADE_EXAMPLES", "120"))
many = settings(
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

KEYS = (
    *("name", "health", "size", "tags", "parts", "model", "produces", "extra", "sounds", "file"),
    *("behaviours", "cannon", "wall", "kind", "reload", "projectile", "recipes", "pattern", "rows"),
    *("extends", "abstract", "renamed_from", "select", "flight", "shapes", "seats", "id", ""),
    *sorted(RESERVED),
)
WORDS = ("cannon", "heavy", "shell", "x", "y", "m:x", "base:wall", "buildings", "gun", "*", "", ":")
GOOD = (
    'extends = "cannon"\nhealth = { multiply = 1.5 }\n[behaviours.cannon]\nreload = 4\n',
    'select = { kind = "buildings", tags = ["gun"] }\ntags = { append = ["a"] }\n',
    'id = "m"\nversion = "1.0"\nrequires = ["base>=1"]\n',
)
PATHS = (
    *("buildings/x.toml", "buildings/y.toml", "projectiles/x.toml", "models/x.toml"),
    *("modes/x.toml", "sounds/x.toml", "scenarios/x.toml", "patches/all.toml"),
    *("patches/base/buildings/cannon.toml", "patches/base/buildings/heavy.toml"),
    "patches/base/projectiles/shell.toml",
)

scalars = st.sampled_from(WORDS) | st.integers(-1, 3) | st.floats() | st.booleans() | st.dates()
keys = st.sampled_from(KEYS)
values = st.recursive(
    scalars, lambda v: st.lists(v, max_size=3) | st.dictionaries(keys, v, max_size=2), max_leaves=5
)
# Random keys seldom get past the first level, so some tables start from a way that exists.
WAYS = (
    *("health", "size", "tags", "extends", "abstract", "delete", "produces.wood", "extra.m.a"),
    *("behaviours", "behaviours.cannon", "behaviours.cannon.kind", "behaviours.cannon.reload"),
    *("behaviours.cannon.projectile", "recipes.pattern.rows", "sounds", "flight", "select.tags"),
)


@st.composite
def tables(draw):
    table = draw(st.sampled_from([{}, {"extends": "cannon"}, {"select": {"kind": "buildings"}}]))
    for _ in range(draw(st.integers(0, 2))):
        value = draw(
            values | st.dictionaries(st.sampled_from(sorted(RESERVED)), values, max_size=1)
        )
        for key in reversed(draw(st.sampled_from(WAYS) | keys).split(".")):
            value = {key: value}
        table = table | value
    return tomli_w.dumps(table).encode()


@st.composite
def spliced(draw, originals):
    content = draw(st.sampled_from(originals))
    start = draw(st.integers(0, len(content)))
    return (
        content[:start] + draw(st.binary(max_size=4)) + content[start + draw(st.integers(0, 4)) :]
    )


def holds(content, files):
    for problem in content.problems:
        assert problem.mod in ("m", None) or "mod.toml" in files, problem
        assert problem.code != "mod-fault", problem
        assert as_text(problem).encode() and as_github(problem).encode()
    # Only a patch that asks for it may take an entry out.
    if not any(b"delete = true" in content for content in files.values()):
        assert {"base:cannon", "base:heavy", "base:wall"} <= {*content.catalog.entries["buildings"]}


@pytest.fixture
def rewrite(mods):
    def rewrite(files):
        shutil.rmtree(mods.root, ignore_errors=True)
        mods.add("m", files)

    return rewrite


@many
@given(
    st.dictionaries(
        st.sampled_from([*PATHS, "mod.toml", "sounds/y.wav", "models/y.glb"]),
        st.binary() | spliced([text.encode() for text in GOOD]),
        max_size=3,
    )
)
def test_any_bytes(mods, rewrite, files):
    rewrite(files)
    holds(mods.load(), files)


@many
@given(st.dictionaries(st.sampled_from(PATHS), tables(), max_size=4))
def test_any_tables_and_a_clean_reload_equals_a_fresh_load(mods, rewrite, files):
    rewrite(files)
    fresh = Loader().reload()
    holds(fresh, files)
    again = mods.load()
    if not fresh.problems and not again.problems:
        assert as_plain(again.catalog.entries) == as_plain(fresh.catalog.entries)


@many
@given(st.data())
def test_any_damage_to_a_zip(mods, data):
    whole = mods.zip("m.zip", {"mod.toml": GOOD[2], "buildings/x.toml": GOOD[0]}).read_bytes()
    mods.write("m.zip", data.draw(spliced([whole])))
    holds(mods.load(), {"mod.toml": b""})
