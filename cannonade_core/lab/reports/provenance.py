"""What a result is a result of: the mods in play, and the problems that they had."""

from collections.abc import Iterable, Mapping

from cannonade_core.lab.values.changes import as_text
from cannonade_core.loading import Content, Mod, as_json
from cannonade_core.loading.discovery.settings import SETTINGS
from cannonade_core.sim.values.problem import Problem


def provenance(
    content: Content, in_play: Iterable[Problem], values: Mapping[str, object]
) -> dict[str, object]:
    """Return the keys `mods` and `problems` of a JSON result. Problems of loading come first.

    `values` are those of `--set`, by their paths.
    """
    return {
        "mods": [
            {"id": m.id, "version": m.version, "settings": _settings(m, content, values)}
            for m in _loaded(content)
        ],
        "problems": [as_json(problem) for problem in (*content.problems, *in_play)],
    }


def describe(content: Content, values: Mapping[str, object]) -> str:
    """Return a line that names the mods in play, those skipped, any errors, and the values set."""
    added = [_described(mod, content) for mod in _loaded(content) if not mod.required]
    line = f"Mods: {', '.join(['the base game', *added])}."
    skipped = [mod for mod in content.mods if mod.state not in ("loaded", "disabled")]
    if skipped:
        line += f" Not in play: {', '.join(f'{mod.id} ({mod.state})' for mod in skipped)}."
    if errors := sum(problem.severity == "error" for problem in content.problems):
        line += f" Errors in loading: {errors}."
    return f"{line} Set: {as_text(values.items())}." if values else line


def _settings(mod: Mod, content: Content, values: Mapping[str, object]) -> dict[str, object]:
    own = content.catalog.settings.get(mod.id, {}).items()
    return {
        name: mod.settings[name].checked(values.get(f"{SETTINGS}.{mod.id}.{name}", value))
        for name, value in own
    }


def _described(mod: Mod, content: Content) -> str:
    """Return a mod's id and version, with those of its settings that are not at their default."""
    values = content.catalog.settings.get(mod.id, {}).items()
    changed = [(name, value) for name, value in values if value != mod.settings[name].default]
    return f"{mod.id} {mod.version}" + (f" ({as_text(changed)})" if changed else "")


def _loaded(content: Content) -> list[Mod]:
    return [mod for mod in content.mods if mod.state == "loaded"]
