"""`cannonade list`: what is loaded, of one kind."""

from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.kinds import find_kind, kinds_of
from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    exit_on_errors,
    load_content,
)
from cannonade_core.cli.output import WrongCall, print_json, print_table

if TYPE_CHECKING:
    from cannonade_core.loading import Content
    from cannonade_core.sim.content.catalog import Catalog


def register(app: typer.Typer) -> None:
    app.command("list")(list_kind)


def list_kind(
    kind: Annotated[
        str | None,
        typer.Argument(metavar="KIND", help="buildings, modes, bots, behaviours, strategies, ..."),
    ] = None,
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """List the loaded buildings, modes, behaviours or the like."""
    content = load_content(mods, trust)
    if kind is None:
        raise WrongCall("say what to list", f"the kinds are: {', '.join(kinds_of(content))}")
    kind = find_kind(content, kind)
    items = sorted(_items(content.catalog, kind))
    if kind == "settings" and kind not in content.kinds:
        _print_settings(content, format)
    elif format is Format.JSON:
        keys = ("id", "name", "description")
        print_json({"items": [dict(zip(keys, item, strict=True)) for item in items]})
    else:
        print_table(items)
    exit_on_errors(content.problems)


def _print_settings(content: "Content", format: Format) -> None:
    from cannonade_core.cli.keys import as_toml
    from cannonade_core.cli.mod_settings import rows

    if format is Format.JSON:
        print_json({"items": rows(content)})
        return
    print_table(
        (f"{row['id']} = {as_toml(row['value'])}", str(row["name"]), str(row["allowed"]))
        for row in rows(content)
    )


def _items(catalog: "Catalog", kind: str) -> list[tuple[str, str, str]]:
    from cannonade_core.cli.keys import first_sentence

    if kind in catalog.mechanics:
        return [(key, "", first_sentence(cls)) for key, cls in catalog.mechanics[kind].items()]
    return [
        (key, str(getattr(entry, "name", "")), str(getattr(entry, "description", "")))
        for key, entry in catalog.entries.get(kind, {}).items()
    ]
