"""`cannonade pack`: make a zip of a mod, to share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.commands.validate import summary
from cannonade_core.cli.options import (
    ModsOption,
    TrustOption,
    make_loader,
    refusals_reported,
    report,
)
from cannonade_core.cli.output import Failed, WrongCall, check_output, say, write_output

if TYPE_CHECKING:
    from cannonade_core.loading import Mod

_HOW_TO_ADD = (
    'to pack a file that is neither hidden nor ignored by git, add to mod.toml: include = ["PATH"]'
)


def register(app: typer.Typer) -> None:
    app.command("pack")(pack)


def pack(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", exists=True, file_okay=False, help="The mod's folder.")
    ],
    out: Annotated[
        Path,
        typer.Option("--out", metavar="PATH", help="A .zip, or the folder for ID-VERSION.zip."),
    ] = Path(),
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Write a mod as a zip, if both the folder and the zip validate.

    It lists the files that it leaves out. The same files give the same bytes.
    """
    from cannonade_core.loading.sharing import packing

    if not (folder / "mod.toml").exists():
        raise WrongCall(f"{folder} has no mod.toml", "name the folder of one mod")
    check_output(out, ".zip")
    content = make_loader(mods, trust, [folder]).reload().with_settings_tried()
    report(content.problems)
    root = folder.resolve()
    mod = next((mod for mod in content.mods if mod.path.resolve() == root), None)
    if mod is None or not content.ok:
        raise Failed(f"nothing was packed: {summary(content.problems)}")
    target = out if out.suffix.lower() == ".zip" else out / f"{mod.id}-{mod.version}.zip"
    _refuse_another_zip(target, mod)
    with refusals_reported():
        packed = packing.pack(mod, content)
        _print_left_out(packed.left_out)
        errors = packing.errors_of_zip(packed, mod, content)
    if errors:
        report(errors)
        raise Failed("nothing was packed: the mod needs a file that was left out", _HOW_TO_ADD)
    write_output(target, packed.content, "pack")
    say(str(target))


def _refuse_another_zip(target: Path, mod: "Mod") -> None:
    from cannonade_core.loading.discovery.finder import Finder

    if target.is_file():
        there = Finder().read(target)
        if there.state == "broken" or there.id != mod.id:
            message = f'{target} is already there, and is not a zip of "{mod.id}"'
            raise WrongCall(message, "name another file with --out, or move that away")


def _print_left_out(reasons: dict[str, str]) -> None:
    for reason in dict.fromkeys(reasons.values()):
        files = ", ".join(file for file in reasons if reasons[file] == reason)
        say(f"Left out ({reason}): {files}", err=True)
