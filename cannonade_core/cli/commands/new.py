"""`cannonade new`: a working mod to start from.

A template is a folder under templates/. In its files' names `ID` stands for the mod's id, and the
suffix `.in` keeps tools from taking them for code.
"""

import os
import shutil
import string
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cannonade_core import home
from cannonade_core.cli.commands.schema import write_schemas
from cannonade_core.cli.options import refusals_reported, report
from cannonade_core.cli.output import Failed, WrongCall, print_table, say
from cannonade_core.home import reason_of

_TEMPLATES = Path(__file__).parent / "templates"
_LONGEST_ID = 64


class Template(StrEnum):
    """What a new mod adds."""

    BUILDING = "building"
    EFFECT = "effect"
    MAP = "map"
    THEME = "theme"
    CAMPAIGN = "campaign"
    BEHAVIOUR = "behaviour"
    BOT = "bot"
    RULESET = "ruleset"


_IN_A_LOOP = "cannonade play --scenario {id}:{id} --loop 10"
_TO_SEE = {
    Template.BUILDING: _IN_A_LOOP,
    Template.EFFECT: _IN_A_LOOP,
    Template.MAP: "cannonade play --map {id}:{id}",
    Template.THEME: "cannonade play --theme {id}:{id}",
    Template.CAMPAIGN: "cannonade play --campaign {id}:{id}",
    Template.BEHAVIOUR: _IN_A_LOOP,
    Template.BOT: "cannonade play --players {id}:{id},knight --scenario mirror_forts --loop 10",
    Template.RULESET: "cannonade play --mode {id}:{id}",
}


def register(app: typer.Typer) -> None:
    app.command("new")(new)


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its id, such as fire_tower.")],
    template: Annotated[
        Template,
        typer.Option("--template", help="What it adds. The first five need no Python."),
    ] = Template.BUILDING,
    pip: Annotated[
        bool, typer.Option("--pip", help="Add a pyproject.toml and tests, to publish it with pip.")
    ] = False,
) -> None:
    """Make a working mod in mods/NAME. If the template has Python, the mod is trusted."""
    from cannonade_core import loading

    folder = Path("mods", name)
    _refuse_bad_name(name)
    if os.path.lexists(folder):
        raise WrongCall(f"{folder} is already there", "choose another name, or move that away")
    loader = loading.Loader()
    if any(mod.id == name for mod in loader.reload().mods):
        raise WrongCall(f'there is already a mod "{name}"', "choose another name")
    files = _files(name, template, pip)
    _create(folder, files)
    made = next(mod for mod in loader.reload().mods if mod.id == name)
    with refusals_reported():
        if made.has_code:
            loading.trust(made)
        # An earlier mod of this name may have been turned off.
        loading.enable(made)
    content = loader.reload()
    write_schemas(content, folder / ".schemas")
    report(problem for problem in content.problems if problem.mod == name)

    say("\n".join([f"Made {folder}:", *(f"  {file}" for file in sorted(files)), ""]))
    steps = [
        ("See it:", _TO_SEE[template].format(id=name)),
        ("Check it:", f"cannonade validate {folder}"),
    ]
    print_table([*steps, ("Test it:", f"pytest {folder}")] if pip else steps)
    say("Save a file, and the running match has the change.")


def _refuse_bad_name(name: str) -> None:
    from cannonade_core.loading.discovery.manifest import RESERVED_IDS
    from cannonade_core.loading.schema.reserved import RESERVED
    from cannonade_core.loading.wording import ID, ID_RULE, as_id
    from cannonade_core.sim.mechanics.types import HUMAN

    if not ID.fullmatch(name) or len(name) > _LONGEST_ID:
        rule = f"a mod's name is up to {_LONGEST_ID} {ID_RULE}"
        raise WrongCall(rule, f"try: cannonade new {as_id(name)[:_LONGEST_ID]}")
    if name in (*RESERVED_IDS, *RESERVED, HUMAN) or home.is_device(name):
        raise WrongCall(f'"{name}" is a reserved word', f"try: cannonade new my_{name}")


def _files(name: str, template: Template, pip: bool) -> dict[str, str]:
    words = {
        "id": name,
        "name": name.replace("_", " ").strip().capitalize(),
        "distribution": "cannonade-" + name.strip("_").replace("_", "-"),
    }
    files = {}
    for root in [_TEMPLATES / "pip"] * pip + [_TEMPLATES / template]:
        for source in root.rglob("*.in"):
            file = source.relative_to(root).with_suffix("").as_posix()
            if pip or not file.startswith("tests/"):
                file = ".gitignore" if file == "gitignore" else file.replace("ID", name)
                files[file] = string.Template(source.read_text("utf-8")).substitute(words)
    return files


def _create(folder: Path, files: dict[str, str]) -> None:
    """Make the folder whole or not at all, so that a running game never sees half a mod."""
    draft = folder.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        draft.mkdir(parents=True)
        for file, text in files.items():
            home.write_atomically(draft / file, text)
        home.move(draft, folder)
    except OSError as error:
        raise Failed(f"{folder} cannot be made: {reason_of(error)}") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
