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
    from cannonade_core.loading import Content, Source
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

    For a behaviour, a strategy or the like, show the keys that it takes. For a setting, such as
    `settings gun.power`, show its value and the lines that read it.
    """
    content = load_content(mods, trust)
    kind = find_kind(content, kind)
    if kind in content.kinds:
        _print_entry(content, kind, find_entry(content, kind, name), format)
    elif kind == "settings":
        _print_setting(content, name, format)
    else:
        full_id = find_entry(content, kind, name)
        _print_mechanic(full_id, content.catalog.mechanics[kind][full_id], format)
    exit_on_errors(content.problems)


def _print_entry(content: "Content", kind: str, full_id: str, format: Format) -> None:
    from cannonade_core.loading.files.sources import shown

    explanation = content.explain(kind, full_id)
    if format is Format.JSON:
        sources = {key: list(map(_as_json, steps)) for key, steps in explanation.sources.items()}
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
            + "".join(f" ({_with_value(content, setting)})" for setting in settings)
            for mod, file, number, settings in explanation.sources.get(key, ())
        ]
        say(f"{line:{width}}  # {' -> '.join(places) or 'default'}")


def _print_setting(content: "Content", path: str, format: Format) -> None:
    from cannonade_core.cli.mod_settings import explanation

    row, sources = explanation(content, path)
    readers = content.readers_of(*str(row["id"]).split("."))
    if format is Format.JSON:
        lines = {"value": list(map(_as_json, sources)), "read": list(map(_as_json, readers))}
        print_json({"id": row["id"], "value": row, "sources": lines})
        return
    say(f"# {row['id']}: {row['name']}, {row['allowed']}. {row['description']}".strip())
    chosen = " -> ".join(f"{each.file}:{each.line or 1}" for each in sources)
    print_table(
        [
            (_assignment("default", row["default"]), ""),
            (_assignment("value", row["value"]), f"# {chosen}"),
        ]
    )
    for reader in readers:
        say(f"# read at {reader.file}:{reader.line or 1}")


def _as_json(source: "Source") -> dict[str, object]:
    settings = {"settings": source.settings} if source.settings else {}
    return {"mod": source.mod, "file": source.file, "line": source.line, **settings}


def _with_value(content: "Content", setting: str) -> str:
    mod, _, name = setting.partition(".")
    return _assignment(f"setting {setting}", content.catalog.settings[mod][name])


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
    from cannonade_core.cli.keys import as_toml, first_sentence, keys_of, without_repeats

    keys = without_repeats(list(keys_of(mechanic)))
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
