"""`cannonade pack`: a mod as a zip to hand round."""

from pathlib import Path
from typing import Annotated

import typer

from cannonade_core.cli.options import ModsOption, TrustOption, refusals_reported, report
from cannonade_core.cli.output import Failed, WrongCall, say, write_file
from cannonade_core.cli.validate import summary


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
    """Validate a mod, then write it as a zip.

    The same files give the same bytes.
    """
    from cannonade_core import loading

    if not (folder / "mod.toml").exists():
        raise WrongCall(f"{folder} has no mod.toml", "name the folder of one mod")
    content = loading.Loader(mods=tuple(mods or ()), trust=trust, validate=(folder,)).reload()
    report(content.problems)
    root = folder.resolve()
    mod = next((mod for mod in content.mods if mod.path.resolve() == root), None)
    if mod is None or not content.ok:
        raise Failed(f"nothing was packed: {summary(content.problems)}")
    target = out if out.suffix.lower() == ".zip" else out / f"{mod.id}-{mod.version}.zip"
    with refusals_reported():
        write_file(target, loading.pack(folder))
    say(str(target))
