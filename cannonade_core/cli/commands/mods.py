"""`cannonade mods`: list the mods, change the player's choices, install and uninstall."""

from collections.abc import Iterator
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
    make_loader,
    refusals_reported,
    report,
)
from cannonade_core.cli.output import WrongCall, print_json, print_table, say

if TYPE_CHECKING:
    from cannonade_core.loading import Content, Loader, Mod


class Action(StrEnum):
    """What `cannonade mods` can do to a mod."""

    ENABLE = "enable"
    DISABLE = "disable"
    TRUST = "trust"
    DISTRUST = "distrust"
    SET = "set"
    RESET = "reset"
    INSTALL = "install"
    UNINSTALL = "uninstall"


_DONE = {
    Action.ENABLE: "Enabled",
    Action.DISABLE: "Disabled",
    Action.TRUST: "Trusted",
    Action.DISTRUST: "No longer trusting",
    Action.INSTALL: "Installed",
    Action.UNINSTALL: "Uninstalled",
}
_TAKING_AWAY = (Action.DISABLE, Action.DISTRUST, Action.UNINSTALL)


def register(app: typer.Typer) -> None:
    app.command("mods")(manage_mods)


def manage_mods(
    action: Annotated[
        Action | None,
        typer.Argument(metavar="ACTION", help="If none, the mods are listed."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Mods' ids; for set, gun.power=3; for install, zips."),
    ] = None,
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """List the mods, or enable, disable, trust, install or uninstall some, or set their settings.

    A mod's Python has all your rights on this computer. Trust only what you would install.
    """
    if action is None:
        content = load_content(mods, trust)
        _print_mods(content, format)
        exit_on_errors(content.problems)
        return
    if not names:
        what = {Action.INSTALL: "ZIP", Action.SET: "ID.SETTING=VALUE"}.get(action, "ID")
        raise WrongCall(f"say what to {action}", f"cannonade mods {action} {what}")
    loader = make_loader(mods, trust)
    if action in (Action.SET, Action.RESET):
        _change_settings(action, names, loader, format)
        return
    changed = []
    with refusals_reported():
        changes = _install(names) if action is Action.INSTALL else _change(action, names, loader)
        # Each is printed at once, as a later one may be refused.
        for mod, kept in changes:
            changed.append(mod.id)
            if format is Format.TEXT:
                say(f"{_DONE[action]} {mod.id} {mod.version} ({_shown(mod)})")
            for path in kept:
                say(f"What was there is kept as {path}", err=format is Format.JSON)
    content = loader.reload()
    # Taking a mod away matters to those that require it, and adding one matters to itself.
    blocked = [mod.id for mod in content.mods if mod.state == "blocked"]
    concerned = blocked if action in _TAKING_AWAY else changed
    problems = [problem for problem in content.problems if problem.mod in concerned]
    report(problems)
    if format is Format.JSON:
        _print_mods(content, format)
    elif action in (Action.TRUST, Action.INSTALL):
        for mod in content.mods:
            if mod.id in changed and mod.state == "disabled":
                say(f"{mod.id} is off. Turn it on with: cannonade mods enable {mod.id}")
    if action not in _TAKING_AWAY:
        exit_on_errors(problems)


def _install(zips: list[str]) -> Iterator[tuple["Mod", tuple[Path, ...]]]:
    from cannonade_core.loading import install

    for path in map(Path, zips):
        if path.is_dir():
            hint = f"use it where it is with --mods, or make one: cannonade pack {path}"
            raise WrongCall(f"{path} is a folder, not a zip", hint)
        if not path.exists():
            raise WrongCall(f"there is no file {path}")
    yield from map(install, map(Path, zips))


def _change(
    action: Action, ids: list[str], loader: "Loader"
) -> Iterator[tuple["Mod", tuple[Path, ...]]]:
    """Do the action to each mod, and yield the mod with the places where its files are kept."""
    from cannonade_core import loading
    from cannonade_core.spelling import suggestion

    known = _found(loader)
    for name in ids:
        if name not in known:
            raise WrongCall(f'there is no mod "{name}"', suggestion(name, known, "mods"))
        if action is Action.DISTRUST and known[name].form == "package":
            hint = f"turn it off with: cannonade mods disable {name}"
            raise WrongCall(f'"{name}" is an installed package, which needs no trust', hint)
    for name in dict.fromkeys(ids):
        kept: tuple[Path, ...] = ()
        if action is Action.UNINSTALL:
            kept = loading.uninstall(known[name])
        elif action is Action.DISTRUST:
            loading.distrust(name)
        else:
            getattr(loading, action)(known[name])
        yield known[name], kept


def _change_settings(action: Action, words: list[str], loader: "Loader", format: Format) -> None:
    from cannonade_core.cli import mod_settings

    change = mod_settings.store if action is Action.SET else mod_settings.reset
    with refusals_reported():
        done = change(words, _found(loader))
    content, changed = loader.reload(), {mod for mod, _ in done}
    if format is Format.JSON:
        _print_mods(content, format)
    else:
        say("\n".join(line for _, line in done))
        for mod in content.mods:
            if mod.id in changed and mod.state == "disabled":
                say(f"{mod.id} is off. Turn it on with: cannonade mods enable {mod.id}")
    problems = [problem for problem in content.problems if problem.mod in changed]
    report(problems)
    exit_on_errors(problems)


def _found(loader: "Loader") -> dict[str, "Mod"]:
    # Only a scan: a mod that is about to be distrusted or removed must not run once more.
    found = loader.scan().mod_set
    return {name: mod.summary(name in found.base_game) for name, mod in found.mods.items()}


def _print_mods(content: "Content", format: Format) -> None:
    if format is Format.TEXT:
        rows = [(m.id, m.version, m.state, m.name, _shown(m)) for m in content.mods]
        print_table([("ID", "VERSION", "STATE", "NAME", "WHERE"), *rows])
        return
    keys = ("id", "version", "state", "name", "description", "form", "path", "has_code")
    mods = [{key: getattr(m, key) for key in keys} | {"settings": m.values} for m in content.mods]
    print_json({"mods": mods})


def _shown(mod: "Mod") -> str:
    from cannonade_core.loading.files.sources import shown

    return "installed package" if mod.form == "package" else shown(mod.path)
