"""Content at the edges of every numeric range loads and plays, or is refused at its line.

The ranges come from the pydantic fields, so a new field or plugin is covered once an entry uses it.
CANNONADE_ALL_EDGES=1 also tries each edge alone, which takes some minutes.
"""

import math
import os
import subprocess
import sys
from collections.abc import Mapping
from functools import cache, reduce
from typing import Annotated, NamedTuple, get_args, get_origin

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from cannonade_core.api import Arc, BuildingDef, ModeDef, UnitDef
from cannonade_core.loading import Loader

KINDS = ("buildings", "units", "projectiles", "pieces", "bots", "modes")
# What stands for a missing bound.
FAR = {int: 2**63 - 1, float: sys.float_info.max}
SHORT_PHASES = {"walls": 6, "guns": 3, "battle": 5, "ready": 0}


class Edge(NamedTuple):
    folder: str
    entry: str
    path: tuple[str, ...]
    value: object
    field: str


def limits(annotation):
    """The constraints in an annotation, as in `tuple[Annotated[int, Field(ge=0)], ...]`."""
    if get_origin(annotation) is Annotated:
        for note in annotation.__metadata__:
            yield from note.metadata if isinstance(note, FieldInfo) else [note]
    for argument in get_args(annotation):
        yield from limits(argument)


def number_type(annotation):
    if annotation in (int, float):
        return annotation
    return next(filter(None, map(number_type, get_args(annotation))), None)


def extremes(field):
    """The least and the greatest number that a field allows, or nothing if it holds none."""
    if (kind := number_type(field.annotation)) is None:
        return []
    found = {
        name: getattr(limit, name)
        for limit in (*field.metadata, *limits(field.annotation))
        for name in ("ge", "gt", "le", "lt")
        if hasattr(limit, name)
    }

    def inside(bound, toward):
        return bound + toward if kind is int else math.nextafter(bound, toward * math.inf)

    low = inside(found["gt"], 1) if "gt" in found else found.get("ge", -FAR[kind])
    high = inside(found["lt"], -1) if "lt" in found else found.get("le", FAR[kind])
    return [kind(low), kind(high)]


def with_first(value, number):
    """A number, or a list whose first number is replaced."""
    return [with_first(value[0], number), *value[1:]] if isinstance(value, tuple) else number


def walk(value, path=(), owner="", numbers=()):
    """The path, an extreme value and the field of every number in a table."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            key = f"{type(value).__name__}.{name}"
            yield from walk(getattr(value, name), (*path, name), key, extremes(field))
    elif isinstance(value, Mapping):
        for label, item in value.items():
            yield from walk(item, (*path, label), owner, numbers)
    elif value != ():
        yield from ((path, with_first(value, number), owner) for number in numbers)


@cache
def edges():
    entries = Loader(search=False).reload().catalog.entries
    return [
        Edge(folder, name, *found)
        for folder in KINDS
        for name, entry in entries[folder].items()
        for found in walk(entry)
    ]


def one_of_each():
    """Each edge of each field, in the entry that the menu has first."""
    return list({(edge.field, str(edge.value)): edge for edge in reversed(edges())}.values())


@st.composite
def edges_of_one_entry(draw):
    first = draw(st.sampled_from(one_of_each()))
    others = [edge for edge in edges() if edge[:2] == first[:2]]
    return [first, *draw(st.lists(st.sampled_from(others), max_size=3))]


def files_of(chosen):
    """A mod that patches each edge into its entry."""
    tables = {}
    for edge in chosen:
        mod, name = edge.entry.split(":")
        table = tables.setdefault(f"patches/{mod}/{edge.folder}/{name}.toml", {})
        inner = reduce(lambda outer, key: outer.setdefault(key, {}), edge.path[:-1], table)
        inner[edge.path[-1]] = edge.value
    requires = sorted({edge.entry.split(":")[0] for edge in chosen} - {"base"})
    tables["mod.toml"] = {"id": "test", "version": "1", "requires": requires}
    return {file: tomli_w.dumps(table) for file, table in tables.items()}


def skirmish(workshop, name):
    """Both sides have the entity, supplied, beside a cannon and a wall, and fire at will."""
    catalog = workshop.load()
    size = catalog.of(BuildingDef)[name].size if name in catalog.of(BuildingDef) else 1
    camp = [("e" * size if row < size else "").ljust(9, ".") for row in range(8)]
    camp = [row + ("sss.c" if number < 3 else ".....") for number, row in enumerate(camp)]
    board = [*map(str.upper, reversed(camp)), "%" * 14, "." * 14, "#" * 14, *camp]
    small = {"s": "supply", "c": "cannon"}
    legend = {sign: name if name == f"base:{other}" else other for sign, other in small.items()}
    drawn = "\n".join(board)
    for sign in (sign for sign in small if legend[sign] == name):
        drawn = drawn.replace(sign, ".").replace(sign.upper(), ".")
    return workshop.lay_out(drawn, {**small, "e": name}, rules={"at_will": True})


def short_match(workshop, name, bot, kept=()):
    """Two rounds between bots. The parameters in `kept` stay as the mode has them."""
    mode = workshop.load().get(ModeDef, name)
    options = mode.rules.options
    rules = {
        options[o]: s for o, s in SHORT_PHASES.items() if o in options and options[o] not in kept
    }
    return workshop.start(name, players=[bot] * len(mode.seats), rules=rules)


def play(workshop, chosen):
    folder, name = chosen[0][:2]
    if folder in (BuildingDef.folder, UnitDef.folder):
        arena = skirmish(workshop, name)
    elif folder == "projectiles":
        arena = skirmish(workshop, "base:flak22")
        arena.match.launch(name, arena["c"], arena["C"].tile, 10, Arc(20, 3))
    elif folder == "modes":
        arena = short_match(workshop, name, "knight", [edge.path[-1] for edge in chosen])
    else:
        mode = "classic" if name.startswith("classic:") else "duel"
        arena = short_match(workshop, mode, name if folder == "bots" else "knight")
    arena.run(10 if folder in ("buildings", "units", "projectiles") else 32)
    for seat in (None, 0):
        arena.match.hud(seat), arena.match.marks(seat)
    assert not arena.match.held and not arena.match.problems


def check(workshop, chosen):
    files = files_of(chosen)
    for file, text in files.items():
        workshop.write(file, text)
    try:
        errors = [problem for problem in workshop.problems() if problem.severity == "error"]
        assert all(problem.file and problem.line for problem in errors), errors
        if not errors:
            play(workshop, chosen)
    finally:
        for file in files.keys() - {"mod.toml"}:
            workshop.write(file, "")


def test_the_ranges_are_read_from_the_fields():
    found = {(edge.field, str(edge.value)) for edge in one_of_each()}
    assert found >= {
        ("BuildingDef.size", "8"),
        ("Cannon.reload", "5e-324"),
        ("Conquest.caps", "[100000, 10, 13, 15, 17]"),
        ("Scoring.last_round", "1"),
        ("Classic.bags", "100"),
    }


@settings(max_examples=20)
@given(st.data())
def test_edges_play_or_are_refused_at_their_line(workshop, data):
    check(workshop, data.draw(edges_of_one_entry()))


if os.environ.get("CANNONADE_ALL_EDGES"):

    @pytest.mark.parametrize("edge", one_of_each(), ids=lambda e: f"{e.field}={str(e.value)[:24]}")
    def test_each_edge_plays_or_is_refused_at_its_line(workshop, edge):
        check(workshop, [edge])


@pytest.mark.usefixtures("display")
def test_a_battle_of_guns_at_their_limits_is_drawn(tmp_path):
    """Every number of the cannon and its shell is at the end that gives most to draw."""
    least = ("gravity", "min_range", "reload")
    ends = {}
    for edge in edges():
        fires = edge.entry == "base:cannon" and edge.path[0] in ("behaviours", "health")
        if (fires or edge.entry == "base:shell") and not (
            edge.path[-1] in least and edge.path in ends
        ):
            ends[edge.path] = edge
    for file, text in files_of(list(ends.values())).items():
        (tmp_path / "test" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "test" / file).write_text(text)
    match = "--mode duel --players knight,knight --walls 0.1 --guns 3 --ready 0 --at 9"
    options = [*match.split(), "--mods", tmp_path / "test", "--out", tmp_path / "out"]
    command = [sys.executable, "-m", "cannonade_core.cli", "screenshot", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert next((tmp_path / "out").iterdir()).stat().st_size > 10_000
