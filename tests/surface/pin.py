"""Lists the public surface, a promise a line. Run it to add what is new to pinned.txt.

A line is small enough that an addition leaves it true: a new optional argument, key or choice is
a new line, while a new required one changes an old line.

To break a promise on purpose, write its upgrade step in CHANGELOG.md, and run this with
`--break NAME`. That removes the lines which hold NAME and are no longer true.
"""

import argparse
import ast
import dataclasses
import inspect
import io
import json
import os
import re
import runpy
import sys
import tempfile
import tomllib
from contextlib import chdir, redirect_stdout, suppress
from enum import EnumType
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints
from unittest import mock

import typer

from cannonade_arcade.input.bindings import DEFAULTS
from cannonade_arcade.settings import Settings
from cannonade_core.cli import build_app, main
from cannonade_core.cli.keys import keys_of
from cannonade_core.loading import EntryHeading, Manifest, PatchHeading, load
from cannonade_core.sim.checks import mechanics_in
from cannonade_core.sim.effects import vocabulary

PINNED = Path(__file__).with_name("pinned.txt")
DOCS = Path(__file__).parents[2] / "docs"
CHANGELOG = DOCS.parent / "CHANGELOG.md"

_FIRST_PARTY = ("base", "base_effects", "bots", "classic", "conquest", "recipes", "weapons")
# These stand under hundreds of keys, so their own keys are pinned once.
_SHARED_TABLES = {
    vocabulary.Targets: "selection",
    vocabulary.Filter: "filter",
    vocabulary.Conditions: "conditions",
    vocabulary.SimpleConditions: "simple-conditions",
    vocabulary.Per: "per",
}
_MADE_BY_THE_ENGINE = ("Catalog", "Cause", "Entity", "MapPlan", "Offer", "Shot", "Subject")
_JSON_CALLS = (
    "validate mistaken",
    "list buildings",
    "explain buildings cannon",
    "mods",
    "sim --mode versus --players dormant,dormant --max-rounds 1 --record match.cannonade",
    "sim --replay match.cannonade",
    "sim --campaign lessons --players squire --until 0",
    "lab --scenario mirror_forts --runs 1 --limit 1 --jobs 1 --csv battles.csv",
    "lab --scenario heavy_vs_cannons --runs 1 --jobs 1 --targets castles,castles"
    " --balance cannon22a.damage=10:120",
    "tournament dormant squire --mode quick:quick --games 1 --jobs 1 --mods quick",
)
_MODS = {
    "mistaken/mod.toml": 'id = "mistaken"\nversion = "1"\nnmae = "Mistaken"',
    "quick/mod.toml": 'id = "quick"\nversion = "1"\nrequires = ["classic"]',
    "quick/modes/quick.toml": 'extends = "classic:classic"\nrules.rounds = 1',
}
# The keys of these tables are names from the content, and not of the format.
_BY_NAME = ("value", "sources", "values")


def surface():
    content = load(search=False)
    return {*_python(content), *_keys(content), *_ids(content), *_codes(), *_flags(), *_json()}


def pinned():
    return set(PINNED.read_text("utf-8").splitlines()) if PINNED.exists() else set()


def updated(old, new, breaks, changelog):
    """The lines to pin. Raises `ValueError` for a break that is not real, or not documented."""
    lines = old | new
    for name in breaks:
        whole_word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
        if not (broken := set(filter(whole_word.search, old - new))):
            raise ValueError(f"no broken promise holds {name}")
        if not whole_word.search(changelog):
            raise ValueError(f"CHANGELOG.md must name {name}, and give the upgrade step")
        lines -= broken
    return lines


def _python(content):
    declarations = runpy.run_path(str(DOCS / "generate_reference.py"))["declarations"]
    for place, written in declarations(content):
        if re.match(r"\w+\(", written):
            yield from (f"python {place}.{line}" for line in signature_lines(written))
        elif literal := re.match(r"(.*?)Literal\[(.*?)\](.*)", written):
            before, choices, after = literal.groups()
            yield from (f"python {place}.{before}{one}{after}" for one in choices.split(", "))
        elif written.startswith("Mark = "):
            yield from (f"python {place}.Mark = {one}" for one in written[7:].split(" | "))
        elif not written.startswith(("hears = ", "needs_parts = ", "options = ")):
            yield f"python {place}.{written}"
        if declared := re.match(r"class (\w+)\(", written):
            yield from _constructor(place, getattr(import_module(place), declared[1]))


def signature_lines(written):
    """One line for what a call must give and what it gets, and one for each thing that it may."""
    node = ast.parse(f"def {written}: ...").body[0]
    given, name = node.args, node.name
    positional = [*given.posonlyargs, *given.args]
    defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults]
    places = [*range(1, len(positional) + 1), *["keyword"] * len(given.kwonlyargs)]
    arguments = zip(
        places, [*positional, *given.kwonlyargs], [*defaults, *given.kw_defaults], strict=True
    )
    required = []
    for place, argument, default in arguments:
        if default is None:
            required.append(f"{'keyword ' * (place == 'keyword')}{ast.unparse(argument)}")
        else:
            yield f"{name} argument {place} {ast.unparse(argument)} = {ast.unparse(default)}"
    for stars, argument in ("*", given.vararg), ("**", given.kwarg):
        if argument:
            yield f"{name} argument {stars}{ast.unparse(argument)}"
    yield f"{name}({', '.join(required)}) -> {ast.unparse(node.returns) if node.returns else None}"


def _constructor(place, cls):
    """How to make one, unless only the engine does."""
    if cls.__name__ in ("Match", "Text"):
        given = ast.parse(inspect.getsource(cls.__init__).strip()).body[0].args
        lines = signature_lines(f"{cls.__name__}({ast.unparse(given)})")
        yield from (f"python {place}.{line}" for line in lines)
    elif dataclasses.is_dataclass(cls) and cls.__name__ not in _MADE_BY_THE_ENGINE:
        fields = [f for f in dataclasses.fields(cls) if f.init and not f.kw_only]
        unset = dataclasses.MISSING
        required = [f.name for f in fields if f.default is unset and f.default_factory is unset]
        yield f"python {place}.{cls.__name__}({', '.join(required)})"
        for number, field in enumerate(fields[len(required) :], len(required) + 1):
            if not re.search(rf'^ +{field.name}:.*\n +"""Internal', inspect.getsource(cls), re.M):
                yield f"python {place}.{cls.__name__} argument {number} {field.name}"


def _keys(content):
    tables = {"mod.toml": Manifest, "entry": EntryHeading, "patch": PatchHeading}
    tables |= {"settings.toml": Settings, **content.kinds}
    tables |= {f"<{name}>": model for model, name in _SHARED_TABLES.items()}
    for registry, mechanics in content.catalog.mechanics.items():
        tables |= {f"{registry}/{name}": cls for name, cls in mechanics.items() if _is_ours(name)}
    for table, model in tables.items():
        keys = list(keys_of(model))
        required = sorted(key.name for key in keys if key.required and "." not in key.name)
        yield f"key {table} requires ({', '.join(required)})"
        shared = tuple(f"{key.name}." for key in keys if key.table in _SHARED_TABLES)
        for key in (key for key in keys if not key.name.startswith(shared)):
            # Ranges may widen and defaults are balance, so neither is pinned.
            kind = re.sub(r",? (from|above|up to|below) -?\d.*", "", key.type)
            kind = f"<{_SHARED_TABLES[key.table]}>" if key.table in _SHARED_TABLES else kind
            yield from (f"key {table} {key.name}: {one}" for one in _alternatives(kind))
        for option in getattr(model, "options", {}):
            yield f"flag {table} --{option}"
        for statistic in getattr(model, "statistics", {}):
            yield f"statistic {table} {statistic}"
    for device, actions in DEFAULTS.items():
        yield from (f"key settings.toml controls.{device}.{action}" for action in actions)


def _alternatives(kind):
    """A type with choices as a line for each, so that a new choice breaks no line."""
    if not kind.startswith(('"', 'list of "')):
        return [kind]
    single, _, listed = (re.findall('"[^"]*"', part) for part in kind.partition("list of"))
    return [*single, *(f"list of {choice}" for choice in listed)]


def _ids(content):
    # Templates are in no catalog, but mods extend them.
    for file in (DOCS.parent / "data").glob("*/**/*.toml"):
        if re.search("^abstract = true", file.read_text("utf-8"), re.MULTILINE):
            yield f"id {file.relative_to(DOCS.parent / 'data').parts[0]} base:{file.stem}"
    for folder, entries in content.catalog.entries.items():
        former = content.catalog.renamed.get(folder, {})
        for name in filter(_is_ours, [*entries, *former]):
            entry = entries[former.get(name, name)]
            yield f"id {folder} {name}"
            yield from (f"id {folder} {name} tag {tag}" for tag in entry.tags)
            slots = [key for key, _ in mechanics_in(entry) if "." in key]
            yield from (f"id {folder} {name} slot {slot}" for slot in slots)


def _is_ours(full_id):
    return full_id.partition(":")[0] in _FIRST_PARTY


def _codes():
    meanings = tomllib.loads((DOCS / "problem_codes.toml").read_text("utf-8"))
    return (f"code {code}" for code in meanings)


def _flags(command=None, name="cannonade"):
    command = command or typer.main.get_command(build_app())
    hints = get_type_hints(inspect.unwrap(command.callback)) if command.callback else {}
    required = [p.name for p in command.params if p.required]
    yield f"flag {name} requires ({', '.join(required)})"
    for parameter in command.params:
        for word in (*parameter.opts, *parameter.secondary_opts):
            yield f"flag {name} {word}"
        for choice in _choices(hints.get(parameter.name)):
            yield f"flag {name} {parameter.opts[0]} {choice}"
    for word, inner in getattr(command, "commands", {}).items():
        yield from _flags(inner, f"{name} {word}")


def _choices(annotation):
    if isinstance(annotation, str):
        return [annotation]
    inner = annotation if isinstance(annotation, EnumType) else get_args(annotation)
    return [choice for part in inner for choice in _choices(part)]


def _json():
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        mock.patch.dict(os.environ, CANNONADE_HOME=folder),
    ):
        for file, text in _MODS.items():
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, "utf-8")
        lines = []
        for call in _JSON_CALLS:
            with redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
                main([*call.split(), "--format", "json"])
            lines += _paths(json.loads(out.getvalue()), f"json {call.split()[0]} ")
        columns = Path("battles.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    return [*lines, *(f"csv lab {column}" for column in columns)]


def _paths(value, path):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'<name>' if path.rpartition('.')[2] in _BY_NAME else key}"
            yield inner
            yield from _paths(item, inner) if key != "value" else ()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--break", dest="breaks", metavar="NAME", action="append", default=[])
    breaks, old, new = parser.parse_args().breaks, pinned(), surface()
    try:
        lines = updated(old, new, breaks, CHANGELOG.read_text("utf-8") if breaks else "")
    except ValueError as error:
        sys.exit(str(error))
    PINNED.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8", newline="\n")
    print(f"{len(lines - old)} lines added, {len(old - lines)} removed")
    sys.exit("\n".join(["These promises are broken:", *sorted(lines - new)]) if lines - new else 0)
