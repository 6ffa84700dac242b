"""`cannonade schema`: JSON Schemas, by which editors complete and check mods' files."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.options import ModsOption, TrustOption, exit_on_errors, load_content
from cannonade_core.cli.output import say, write_output

if TYPE_CHECKING:
    from cannonade_core.loading import Content


def register(app: typer.Typer) -> None:
    app.command("schema")(schema)


def schema(
    out: Annotated[
        Path, typer.Option("--out", metavar="DIR", file_okay=False, help="Where to write them.")
    ] = Path(".schemas"),
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Write JSON Schemas for editors.

    They hold every loaded plugin's keys. A TOML file names its schema in its first line:
    #:schema ../.schemas/buildings.json
    """
    content = load_content(mods, trust)
    for path in write_schemas(content, out):
        say(str(path))
    exit_on_errors(content.problems)


def write_schemas(content: "Content", folder: Path) -> list[Path]:
    """Write one for mod.toml and one for each kind of entry."""
    from cannonade_core.cli.json_schema import entry_schema, manifest_schema

    schemas = {kind: entry_schema(model, content.catalog) for kind, model in content.kinds.items()}
    files = {
        folder / f"{name}.json": s for name, s in {"mod": manifest_schema(), **schemas}.items()
    }
    for path, document in files.items():
        write_output(path, json.dumps(document, indent=1) + "\n", "schema")
    return list(files)
