"""Mods' settings on the command line: storing, forgetting, listing and explaining them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from cannonade_core import loading
from cannonade_core.cli.keys import as_toml
from cannonade_core.cli.output import WrongCall
from cannonade_core.loading import Content, Mod
from cannonade_core.loading.discovery.settings import SETTINGS, Unfit, find_setting
from cannonade_core.loading.discovery.user_choices import choices_file, read_choices
from cannonade_core.loading.files.sources import shown
from cannonade_core.sim.content.catalog import SettingValue
from cannonade_core.spelling import suggestion


def store(assignments: Sequence[str], mods: Mapping[str, Mod]) -> list[tuple[str, str]]:
    """Store each `gun.power=3`, or none if one is wrong. Return each one's mod, and a line."""
    declared = {name: mod.settings for name, mod in mods.items()}
    values: dict[str, dict[str, SettingValue]] = {}
    for assignment in assignments:
        path, equals, text = (part.strip() for part in assignment.partition("="))
        mod, name = _split(path)
        if not (name and equals):
            hint = "write it without spaces: cannonade mods set gun.power=3"
            raise WrongCall(f'"{assignment}" needs a mod, a setting and a value', hint)
        if mod in mods and mods[mod].state == "broken":
            raise WrongCall(
                f'"{mod}" is broken', f"see: cannonade validate {shown(mods[mod].path)}"
            )
        with _as_wrong_call():
            setting = find_setting(declared, mod, name)
            values.setdefault(mod, {})[name] = setting.parsed(text, f"{mod}.{name}")
    for mod, own in values.items():
        loading.store_settings(mods[mod], own)
    return [
        (mod, f"Set {mod}.{name} to {as_toml(value)}")
        for mod, own in values.items()
        for name, value in own.items()
    ]


def reset(paths: Sequence[str], mods: Mapping[str, Mod]) -> list[tuple[str, str]]:
    """Forget what is stored for each `gun` or `gun.power`. Return each one's mod, and a line."""
    stored = read_choices().settings
    known = {*mods, *stored, *(f"{mod}.{name}" for mod in stored for name in stored[mod])}
    known |= {f"{mod.id}.{name}" for mod in mods.values() for name in mod.settings}
    wanted = {".".join(filter(None, parts)): parts for parts in map(_split, paths)}
    for path in (path for path in wanted if path not in known):
        raise WrongCall(f'there is no mod or setting "{path}"', suggestion(path, known, "names"))
    for mod, name in wanted.values():
        loading.reset_settings(mod, [name] if name else None)
    return [(mod, f"Reset {path}") for path, (mod, _) in wanted.items()]


def rows(content: Content) -> list[dict[str, object]]:
    """Return each setting of each loaded mod, as JSON would hold it."""
    return [
        {"id": f"{mod.id}.{name}", **setting.model_dump(), "value": mod.values[name]}
        | {"name": setting.name or name, "allowed": setting.allowed}
        for mod in content.mods
        if mod.state == "loaded"
        for name, setting in mod.settings.items()
    ]


def explanation(content: Content, path: str) -> tuple[dict[str, object], list[loading.Source]]:
    """Return the row of `gun.power`, and the lines that declare it, set it and read it."""
    mod_id, name = _split(path)
    mods = {mod.id: mod for mod in content.mods if mod.state == "loaded"}
    with _as_wrong_call():
        find_setting({each: mod.settings for each, mod in mods.items()}, mod_id, name)
    row = next(row for row in rows(content) if row["id"] == f"{mod_id}.{name}")
    sources = [content.declaration_of(mod_id, name)]
    choices = read_choices()
    if choices.document and choices.settings.get(mod_id, {}).get(name) == row["value"]:
        place = choices.document.place((SETTINGS, mod_id, name))
        sources.append(loading.Source("", shown(choices_file()), place and place.line))
    return row, sources


def _split(path: str) -> tuple[str, str]:
    """Split `gun.power`. The lab's `settings.gun.power` is taken too."""
    parts = path.replace(":", ".").split(".")
    mod, *rest = parts[1:] if len(parts) == 3 and parts[0] == SETTINGS else parts
    return mod, ".".join(rest)


@contextmanager
def _as_wrong_call() -> Iterator[None]:
    try:
        yield
    except Unfit as unfit:
        raise WrongCall(unfit.message.text, unfit.message.hint) from None
