"""`cannonade explain`: an entry as the game has it, and who made each value so."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.kinds import find_kind
from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    exit_on_errors,
    find_entry,
    load_content,
)
from cannonade_core.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from cannonade_core.loading import Content
    from cannonade_core.sim.mechanics.mechanic import Mechanic

_WIDEST_COLUMN = 48


def register(app: typer.Typer) -> None:
    app.command("explain")(explain)


def explain(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="buildings, modes, behaviours, ...")],
    name: Annotated[str, typer.Argument(metavar="ID", help="A bare name, or mod:name.")],
    format: FormatOption = Format.TEXT,
    mods: ModsOption = None,
    trust: TrustOption = False,
) -> None:
    """Show an entry and where each value came from.

    For a behaviour, a strategy or the like, show the keys that it takes.
    """
    content = load_content(mods, trust)
    kind = find_kind(content, kind)
    full_id = find_entry(content, kind, name)
    if kind in content.kinds:
        _print_entry(content, kind, full_id, format)
    else:
        _print_mechanic(full_id, content.catalog.mechanics[kind][full_id], format)
    exit_on_errors(content.problems)


def _print_entry(content: "Content", kind: str, full_id: str, format: Format) -> None:
    from cannonade_core.loading.files.sources import shown

    explanation = content.explain(kind, full_id)
    if format is Format.JSON:
        sources = {
            key: [{"mod": s.mod, "file": s.file, "line": s.line} for s in steps]
            for key, steps in explanation.sources.items()
        }
        print_json({"id": full_id, "value": explanation.value, "sources": sources})
        return
    lines = {key: _assignment(key, value) for key, value in _leaves(explanation.value)}
    lines.pop("id", None)
    width = min(_WIDEST_COLUMN, max(map(len, lines.values()), default=0))
    # An installed mod's folder is too long a path to give on every line.
    roots = {mod.id: shown(mod.path) for mod in content.mods if mod.form == "package"}
    used = {source.mod for steps in explanation.sources.values() for source in steps}
    say("\n".join([f"# {full_id}", *(f"# <{m}> is {roots[m]}" for m in roots if m in used)]))
    for key, line in lines.items():
        places = [
            f"{file.replace(roots[mod], f'<{mod}>', 1) if mod in roots else file}:{number or 1}"
            for mod, file, number in explanation.sources.get(key, ())
        ]
        say(f"{line:{width}}  # {' -> '.join(places) or 'default'}")


def _assignment(key: str, value: object) -> str:
    from cannonade_core.cli.keys import as_toml

    line = f"{key} = {as_toml(value)}"
    if len(line) > 2 * _WIDEST_COLUMN and isinstance(value, list):
        return "\n".join([f"{key} = [", *(f"    {as_toml(item)}," for item in value), "]"])
    return line


def _leaves(
    table: Mapping[str, object], within: tuple[str, ...] = ()
) -> Iterator[tuple[str, object]]:
    from cannonade_core.loading.wording import dotted

    for name, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from _leaves(value, (*within, name))
        elif value is not None:
            yield dotted((*within, name)), value


def _print_mechanic(full_id: str, mechanic: "type[Mechanic]", format: Format) -> None:
    from cannonade_core.cli.keys import as_toml, first_sentence, keys_of

    keys = list(keys_of(mechanic))
    if format is Format.JSON:
        print_json({"id": full_id, "value": {key.name: key.default for key in keys}, "sources": {}})
        return
    say(f"# {full_id}: {first_sentence(mechanic)}".removesuffix(": "))
    print_table(
        (
            key.name if key.default is None else f"{key.name} = {as_toml(key.default)}",
            f"# {key.description} ({'required: ' * key.required}{key.type})",
        )
        for key in keys
    )
