"""`cannonade mods`: which mods there are, and the player's choices about them."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    exit_on_errors,
    load_content,
    refusals_reported,
    report,
)
from cannonade_core.cli.output import WrongCall, print_json, print_table, say

if TYPE_CHECKING:
    from cannonade_core.loading import Content, Loader, Mod


class Action(StrEnum):
    """What can be done to a mod."""

    ENABLE = "enable"
    DISABLE = "disable"
    TRUST = "trust"
    DISTRUST = "distrust"
    INSTALL = "install"


_DONE = {
    Action.ENABLE: "Enabled",
    Action.DISABLE: "Disabled",
    Action.TRUST: "Trusted",
    Action.DISTRUST: "No longer trusting",
    Action.INSTALL: "Installed",
}


def register(app: typer.Typer) -> None:
    app.command("mods")(manage_mods)


def manage_mods(
    action: Annotated[
        Action | None,
        typer.Argument(metavar="ACTION", help="If none, the mods are listed."),
    ] = None,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="Mods' ids; for install, zips.")
    ] = None,
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """List the mods, or enable, disable, trust or install some.

    A mod's Python has all your rights on this computer. Trust only what you would install.
    """
    from cannonade_core.loading import Loader

    if action is None:
        content = load_content(mods, trust)
        _print_mods(content, format)
        exit_on_errors(content.problems)
        return
    if not names:
        what = "ZIP" if action is Action.INSTALL else "ID"
        raise WrongCall(f"say what to {action}", f"cannonade mods {action} {what}")
    loader = Loader(mods=tuple(mods or ()), trust=trust)
    with refusals_reported():
        changed = _install(names) if action is Action.INSTALL else _choose(action, names, loader)
    content = loader.reload()
    states = {mod.id: mod.state for mod in content.mods}
    # Turning a mod off matters to those that require it, and turning one on to itself.
    blocked = [mod for mod, state in states.items() if state == "blocked"]
    concerned = blocked if action is Action.DISABLE else [mod.id for mod in changed]
    problems = [problem for problem in content.problems if problem.mod in concerned]
    report(problems)
    if format is Format.JSON:
        _print_mods(content, format)
    for mod in changed if format is Format.TEXT else ():
        say(f"{_DONE[action]} {mod.id} {mod.version} ({_shown(mod)})")
        if states.get(mod.id) == "disabled" and action in (Action.TRUST, Action.INSTALL):
            say(f"It is off. Turn it on with: cannonade mods enable {mod.id}")
    if action not in (Action.DISABLE, Action.DISTRUST):
        exit_on_errors(problems)


def _install(zips: list[str]) -> list["Mod"]:
    from cannonade_core.loading import install

    for path in map(Path, zips):
        if path.is_dir():
            hint = f"use it where it is with --mods, or make one: cannonade pack {path}"
            raise WrongCall(f"{path} is a folder, not a zip", hint)
        if not path.exists():
            raise WrongCall(f"there is no file {path}")
    return [install(Path(path)) for path in zips]


def _choose(action: Action, ids: list[str], loader: "Loader") -> list["Mod"]:
    from cannonade_core import loading
    from cannonade_core.loading.wording import suggestion

    known = {mod.id: mod for mod in loader.reload().mods}
    for name in ids:
        if name not in known:
            raise WrongCall(f'there is no mod "{name}"', suggestion(name, known, "mods"))
        if action is Action.DISTRUST and known[name].form == "package":
            hint = f"turn it off with: cannonade mods disable {name}"
            raise WrongCall(f'"{name}" is an installed package, which needs no trust', hint)
    for name in ids:
        if action is Action.DISTRUST:
            loading.distrust(name)
        else:
            getattr(loading, action)(known[name])
    return [known[name] for name in ids]


def _print_mods(content: "Content", format: Format) -> None:
    if format is Format.TEXT:
        rows = [(m.id, m.version, m.state, m.name, _shown(m)) for m in content.mods]
        print_table([("ID", "VERSION", "STATE", "NAME", "WHERE"), *rows])
        return
    keys = ("id", "version", "state", "name", "description", "form", "path", "has_code")
    print_json({"mods": [{key: getattr(mod, key) for key in keys} for mod in content.mods]})


def _shown(mod: "Mod") -> str:
    from cannonade_core.loading.files.sources import shown

    return "installed package" if mod.form == "package" else shown(mod.path)
