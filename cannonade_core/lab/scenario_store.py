"""Where scenarios are kept: in the user's folder, in mods, or in any file."""

import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import tomli_w

from cannonade_core.formats.scenario import FORMAT, SIDES, ScenarioDef
from cannonade_core.home import is_device, keep_copy, user_folder, write_atomically
from cannonade_core.loading import Content, Refused
from cannonade_core.loading.wording import listed, spelt
from cannonade_core.sim.content.catalog import BASE, UnknownName
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import suggestion

T = TypeVar("T")
Warn = Callable[[Sequence[Problem]], object]

_LONGEST_STEM = 60


def folder() -> Path:
    """Return the folder of the user's scenarios."""
    return user_folder() / ScenarioDef.folder


def path_for(name: str) -> Path:
    """Return the file to save a name in. Names that differ only in case or signs share one."""
    stem = _stem(name)
    return next((path for path in saved() if _stem(path.stem) == stem), folder() / f"{stem}.toml")


def saved() -> list[Path]:
    """Return the user's scenario files, sorted by name."""
    try:
        files = [path for path in folder().iterdir() if path.suffix.lower() == ".toml"]
    except OSError:
        return []
    return sorted(path for path in files if not path.name.startswith((".", "~", "#")))


def find(name: str, content: Content, warn: Warn | None = None) -> ScenarioDef:
    """Return the scenario in a file, else the user's of that name, else a mod's.

    A name means a file's stem, an id or a scenario's title. Only case is ignored, so that a name
    never opens another scenario. Raises `UnknownName`, or `Refused` if the scenario has mistakes
    or needs a mod that is not loaded.
    """
    shipped = content.catalog.of(ScenarioDef)
    if name.lower().endswith(".toml"):
        for path in (Path(name).expanduser(), *_only(saved(), name, lambda path: path.name)):
            if _is_file(path):
                return read(path, content, warn)
        raise UnknownName(f"there is no file {name}")
    if name in shipped:
        return _checked(shipped[name], content)
    for path in _only(saved(), name, lambda path: path.stem):
        return read(path, content, warn)
    for path in _only(saved(), name, lambda path: _title(path, content, name)):
        return read(path, content, warn)
    renamed = content.catalog.renamed.get(ScenarioDef.folder, {})
    if any(name in (full, full.partition(":")[2]) for full in (*shipped, *renamed)):
        return _checked(content.catalog.get(ScenarioDef, name), content)
    for full in _only(shipped, name, lambda full: shipped[full].name):
        return _checked(shipped[full], content)
    names = {path.stem for path in saved()} | {full.partition(":")[2] for full in shipped}
    hint = suggestion(name, names, "scenarios") or "see `cannonade list scenarios`"
    raise UnknownName(f"there is no scenario {spelt(name)}; {hint}")


def read(path: Path, content: Content, warn: Warn | None = None) -> ScenarioDef:
    """Read a scenario's file, and give its warnings to `warn`. Raises `Refused`."""
    scenario, problems = content.read_entry(ScenarioDef.folder, path)
    if not isinstance(scenario, ScenarioDef):
        raise Refused(*problems)
    if warn and problems:
        warn(problems)
    return _checked(scenario, content, str(path))


def save(scenario: ScenarioDef, content: Content) -> Path:
    """Write a scenario under its name, whole or not at all, and return its file.

    A file there that this game cannot read, such as one of a newer format, is kept as a copy.
    Raises `Refused` if it could not be opened again, and `OSError`.
    """
    path, text = path_for(scenario.name), as_toml(scenario, content)
    with tempfile.TemporaryDirectory() as trial:
        Path(trial, path.name).write_text(text, encoding="utf-8")
        try:
            read(Path(trial, path.name), content)
        except Refused as refusal:
            # Their places are in a file that the user will never see.
            problems = (Problem(p.severity, p.code, p.message, p.hint) for p in refusal.problems)
            raise Refused(*problems) from None
    if path.exists() and content.read_entry(ScenarioDef.folder, path)[0] is None:
        keep_copy(path)
    write_atomically(path, text)
    return path


def delete(path: Path) -> Path:
    """Take a user's scenario off the list, and return where a copy is kept. Raises `OSError`."""
    kept = keep_copy(path)
    path.unlink()
    return kept


def as_toml(scenario: ScenarioDef, content: Content) -> str:
    """Return a scenario's file, with a line for each building, unit or run of walls."""
    plots = (*scenario.blue, *scenario.red)
    used = {scenario.mode, *(plot.building or plot.unit or "" for plot in plots)}
    built_in = {mod.id for mod in content.mods if mod.required}
    needed = {full.rpartition(":")[0] for full in used} | set(scenario.requires)
    data = scenario.model_dump(exclude_defaults=True, exclude={"id", *SIDES})
    data = {"format": FORMAT, **data, "requires": sorted(needed - built_in - {""})}
    data |= {"mode": _short(scenario.mode), "width": scenario.width, "depth": scenario.depth}
    for side in SIDES:
        data[side] = [
            plot.model_dump(exclude_defaults=True)
            | {"unit" if plot.unit else "building": _short(plot.unit or plot.building)}
            for plot in getattr(scenario, side)
        ]
    return tomli_w.dumps(data)


def _checked(scenario: ScenarioDef, content: Content, file: str | None = None) -> ScenarioDef:
    loaded = {mod.id for mod in content.mods if mod.state == "loaded"}
    problems = [
        Problem(
            "error",
            "missing-dependency",
            f"the scenario {spelt(scenario.name)} needs the mod {spelt(mod)}, which is not loaded",
            "install or enable it",
            file=file,
        )
        for mod in scenario.requires
        if mod not in loaded
    ]
    misfits = scenario.findings(content.catalog)
    problems += [Problem("error", found.code, found.message, file=file) for found in misfits]
    if problems:
        raise Refused(*problems)
    return scenario


def _only(items: Iterable[T], name: str, name_of: Callable[[T], str | None]) -> list[T]:
    """The item that has a name, in a list that is empty if none has. Raises `UnknownName`."""
    named = [(item, own) for item in items if (own := name_of(item)) is not None]
    found = [item for item, own in named if own == name]
    found = found or [item for item, own in named if _folded(own) == _folded(name)]
    if len(found) > 1:
        raise UnknownName(f"{spelt(name)} could mean {listed([*map(str, found)], 'or')}")
    return found


def _title(path: Path, content: Content, wanted: str) -> str | None:
    """A file with mistakes has no title. It counts as `wanted` if that would be saved in it."""
    scenario, _ = content.read_entry(ScenarioDef.folder, path)
    if isinstance(scenario, ScenarioDef):
        return scenario.name
    return wanted if path.stem == _stem(wanted) else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _short(full_id: str) -> str:
    return full_id.removeprefix(f"{BASE}:")


def _stem(name: str) -> str:
    words = re.findall(r"\w+", _folded(name))
    stem = "_".join(words)[:_LONGEST_STEM] or "scenario"
    return f"{stem}_" if is_device(stem) else stem


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
