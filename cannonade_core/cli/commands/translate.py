"""`cannonade translate`: write or update a mod's file of translations."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.options import (
    ModsOption,
    TrustOption,
    make_loader,
    refusals_reported,
    report,
)
from cannonade_core.cli.output import Failed, WrongCall, counted, say
from cannonade_core.home import reason_of, write_atomically

if TYPE_CHECKING:
    from babel.messages import Catalog

    from cannonade_core.loading import Content, Mod


def register(app: typer.Typer) -> None:
    app.command("translate")(translate)


def translate(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", exists=True, file_okay=False, help="The mod's folder.")
    ],
    language: Annotated[
        str, typer.Option("--language", metavar="CODE", help="Such as de, or pt_BR.")
    ],
    of: Annotated[
        str | None,
        typer.Option("--of", metavar="ID", help='Take the text of another mod, or of "cannonade".'),
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Write nothing. List what is missing, and fail if any is."),
    ] = False,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Write DIR/locale/CODE.po with all the text to translate, or bring it up to date.

    Every translation that is there is kept.
    """
    from cannonade_core.formats.locale.language import language_code
    from cannonade_core.translating import updating
    from cannonade_core.translating.collecting import collect

    code = language_code(language)
    if code is None:
        raise WrongCall(
            f'"{language}" is not the code of a language', "write one such as de or pt_BR"
        )
    if not (folder / "mod.toml").exists():
        raise WrongCall(f"{folder} has no mod.toml", "name the folder of one mod")
    mod, owner, content = _load(folder, of, mods or [], trust)
    spellings = (p for p in folder.glob("locale/*.po") if language_code(p.stem) == code)
    path = next(spellings, folder / "locale" / f"{code}.po")
    with refusals_reported():
        collected = collect(content, owner)
        catalog = _read(path, code) or updating.new_catalog(code, mod.id, mod.version)
    report(collected.problems)
    messages = updating.update(catalog, collected)
    missing = [message for message in messages if not updating.is_translated(message)]
    if check:
        for message in missing:
            say(f"{message.locations[-1][0]}: {message.id!r}")
    else:
        _write(path, updating.as_bytes(catalog))
    say(f"{path}: {counted(len(messages), 'text')} of {owner}, {len(missing)} left to translate")
    faults = [p for p in content.problems if p.mod == mod.id and _is_of_a_translation(p.file)]
    report(faults)
    if check and (missing or faults):
        raise typer.Exit(1)


def _load(
    folder: Path, of: str | None, mods: list[Path], trust: bool
) -> tuple["Mod", str, "Content"]:
    """The mod in the folder, the id of the text's owner, and content with all that it holds."""
    from cannonade_core.loading.discovery.finder import base_folder
    from cannonade_core.loading.discovery.manifest import ENGINE
    from cannonade_core.spelling import suggestion
    from cannonade_core.translating.collecting import the_games_mods

    of = of or (ENGINE if folder.resolve() == base_folder() else None)
    named = [folder]
    if of is not None:
        everything = make_loader([*mods, folder], False).reload()
        known = {mod.id: mod for mod in everything.mods}
        if of not in (ENGINE, *known):
            raise WrongCall(f'there is no mod "{of}"', suggestion(of, [ENGINE, *known], "mods"))
        owners = the_games_mods(everything) if of == ENGINE else [known[of]]
        named += [mod.path for mod in owners if not mod.required]
    content = make_loader(mods, trust, named).reload()
    mod = next((mod for mod in content.mods if mod.path.resolve() == folder.resolve()), None)
    # Text that is left out for an error would be taken for text that is gone.
    errors = [
        p for p in content.problems if p.severity == "error" and not _is_of_a_translation(p.file)
    ]
    if errors or mod is None:
        report(errors)
        raise Failed("nothing was written, since not all the text could be read")
    return mod, of or mod.id, content


def _is_of_a_translation(file: str | None) -> bool:
    return (file or "").lower().endswith(".po")


def _read(path: Path, code: str) -> "Catalog | None":
    from cannonade_core.formats.locale.po_file import Unreadable, read_catalog
    from cannonade_core.loading import Refused
    from cannonade_core.loading.files.sources import shown, unreadable

    try:
        content = path.read_bytes()
        return read_catalog(content, code) if content.strip() else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refused(unreadable(shown(path), error)) from None
    except Unreadable as error:
        raise Refused(replace(error.problem, file=shown(path))) from None


def _write(path: Path, content: bytes) -> None:

    try:
        write_atomically(path, content)
    except OSError as error:
        raise Failed(f"{path} cannot be written: {reason_of(error)}") from None
