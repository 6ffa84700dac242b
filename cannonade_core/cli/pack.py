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
        Path | None,
        typer.Option(
            "--out", metavar="PATH", help="A .zip, or a folder for it. By default ID-VERSION.zip."
        ),
    ] = None,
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
    # A zip inside the mod would be part of the next zip, but dist/ is never packed.
    target = out or (folder / "dist" if Path.cwd().resolve().is_relative_to(root) else Path())
    if target.suffix.lower() != ".zip":
        target /= f"{mod.id}-{mod.version}.zip"
    with refusals_reported():
        write_file(target, loading.pack(folder))
    say(str(target))
