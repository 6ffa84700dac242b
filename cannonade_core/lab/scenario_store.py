"""Where scenarios are kept: in the user's folder, in mods, or in any file."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

import tomli_w

from cannonade_core.formats.scenario import FORMAT, SIDES, ScenarioDef
from cannonade_core.home import is_device, user_folder, write_atomically
from cannonade_core.loading import Content, Refused
from cannonade_core.loading.wording import spelt, suggestion
from cannonade_core.sim.content.catalog import BASE, UnknownName
from cannonade_core.sim.values.problem import Problem

Warn = Callable[[Sequence[Problem]], object]

_LONGEST_STEM = 60


def folder() -> Path:
    """The user's scenarios."""
    return user_folder() / ScenarioDef.folder


def path_for(name: str) -> Path:
    """The file for a name, which may be any text. Names that differ only in signs share one."""
    stem = _stem(name)
    return next((path for path in saved() if _stem(path.stem) == stem), folder() / f"{stem}.toml")


def saved() -> list[Path]:
    """The user's files, by name."""
    try:
        files = [path for path in folder().iterdir() if path.suffix.lower() == ".toml"]
    except OSError:
        return []
    return sorted(path for path in files if not path.name.startswith((".", "~", "#")))


def find(name: str, content: Content, warn: Warn | None = None) -> ScenarioDef:
    """The scenario in a file, else the user's of that name, else a mod's.

    Raises `UnknownName`, or `Refused` if it has mistakes or needs a mod that is not loaded.
    """
    shipped = content.catalog.of(ScenarioDef)
    if name.lower().endswith(".toml") and _is_file(Path(name).expanduser()):
        return read(Path(name).expanduser(), content, warn)
    if name in shipped:
        return _checked(shipped[name], content)
    own = path_for(re.sub(r"(?i)\.toml$", "", name))
    if _is_file(own):
        return read(own, content, warn)
    if name.lower().endswith(".toml"):
        raise UnknownName(f"there is no file {name}")
    fits = [full for full in shipped if full.partition(":")[2] == name]
    titled = [full for full in shipped if _stem(shipped[full].name) == _stem(name)]
    renamed = content.catalog.renamed.get(ScenarioDef.folder, {})
    if fits or any(name in (old, old.partition(":")[2]) for old in renamed):
        return _checked(content.catalog.get(ScenarioDef, name), content)
    if len(titled) == 1:
        return _checked(shipped[titled[0]], content)
    names = {path.stem for path in saved()} | {full.partition(":")[2] for full in shipped}
    hint = suggestion(name, names, "scenarios") or "see `cannonade list scenarios`"
    raise UnknownName(f"there is no scenario {spelt(name)}; {hint}")


def read(path: Path, content: Content, warn: Warn | None = None) -> ScenarioDef:
    """Raises `Refused`, or else gives its warnings to `warn`. The file is never changed."""
    scenario, problems = content.read_entry(ScenarioDef.folder, path)
    if not isinstance(scenario, ScenarioDef):
        raise Refused(*problems)
    if warn and problems:
        warn(problems)
    return _checked(scenario, content, str(path))


def save(scenario: ScenarioDef, content: Content) -> Path:
    """Write it under its name, whole or not at all. Raises `OSError`."""
    path = path_for(scenario.name)
    write_atomically(path, as_toml(scenario, content))
    return path


def as_toml(scenario: ScenarioDef, content: Content) -> str:
    """A line for each building or run of walls. Only the ids of other mods are written in full."""
    used = {plot.building for side in SIDES for plot in getattr(scenario, side)} | {scenario.mode}
    built_in = {mod.id for mod in content.mods if mod.required}
    needed = {full.rpartition(":")[0] for full in used} | set(scenario.requires)
    data = scenario.model_dump(exclude_defaults=True, exclude={"id", *SIDES})
    data = {"format": FORMAT, **data, "requires": sorted(needed - built_in - {""})}
    data |= {"mode": _short(scenario.mode), "width": scenario.width, "depth": scenario.depth}
    for side in SIDES:
        data[side] = [
            plot.model_dump(exclude_defaults=True) | {"building": _short(plot.building)}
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


def _short(full_id: str) -> str:
    return full_id.removeprefix(f"{BASE}:")


def _stem(name: str) -> str:
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())
    stem = "_".join(words)[:_LONGEST_STEM] or "scenario"
    return f"{stem}_" if is_device(stem) else stem


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
