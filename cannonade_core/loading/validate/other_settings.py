"""Building a load's files again with other values of settings: for `--set`, and to try them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cannonade_core.loading.files.index import FileIndex
from cannonade_core.loading.merge.build_cache import BuildCache
from cannonade_core.loading.merge.entry_builder import EntryBuilder
from cannonade_core.loading.plugins.load_guard import LoadGuard
from cannonade_core.loading.steps import Task
from cannonade_core.loading.validate.active_files import ActiveFiles, LastGood
from cannonade_core.loading.validate.isolation import FaultIsolator, Validated
from cannonade_core.loading.validate.patch_targets import resolve_patch
from cannonade_core.loading.wording import LEFT_OUT, listed, spelt
from cannonade_core.sim.content.catalog import SettingValue
from cannonade_core.sim.values.problem import Problem


def rebuilt(
    valid: Validated, values: Mapping[tuple[str, str], SettingValue]
) -> tuple[Validated, list[Problem]]:
    """Return a load with other values, given by mod and name, and the errors that they bring."""
    settings = dict(valid.cache.settings)
    for (mod, name), value in values.items():
        settings[mod] = replace(settings[mod], values={**settings[mod].values, name: value})
    cache, before = BuildCache(settings, valid.cache), valid.merged.files
    builder = EntryBuilder(valid.registry, valid.resolver, LoadGuard(), cache)
    index = FileIndex(valid.registry.kinds, dict(before.entries), list(before.patches))
    files = ActiveFiles(index, LastGood(), before.pinned)
    files.left_out |= before.left_out
    known = files.problems
    files.resolve_patches(partial(resolve_patch, builder, files.entries))
    result = Task(FaultIsolator(builder, files, valid).run()).finish()
    new = (problem for problem in files.problems if problem not in known)
    return result, [problem for problem in new if problem.severity == "error"]


def breaking_values(valid: Validated) -> Iterator[Problem]:
    """Yield the errors that other allowed values would bring, changing one setting at a time."""
    seen = set()
    for mod, settings in valid.cache.settings.items():
        for name, setting in settings.declared.items():
            for value in dict.fromkeys((*setting.extremes, setting.checked(setting.default))):
                if value == settings.values[name]:
                    continue
                for problem in rebuilt(valid, {(mod, name): value})[1]:
                    place = (name, problem.file, problem.line, problem.column, problem.code)
                    if problem.code != LEFT_OUT and place not in seen:
                        seen.add(place)
                        text = f"with {mod}.{name} = {spelt(value)}, {problem.message}"
                        hint = f"change this, or what [settings.{name}] allows in mod.toml"
                        yield replace(problem, message=text, hint=problem.hint or hint)


def with_values_named(problems: Sequence[Problem], cache: BuildCache) -> list[Problem]:
    """Add, to each problem on a line that names a setting, the value that the setting has."""
    on_line: dict[tuple[str | None, int | None], dict[str, None]] = {}
    for document in cache.using_settings() if problems else ():
        source, settings = cache.source_of(document), cache.settings.get(document.mod)
        for key, name in source.uses.items() if not source.problems else ():
            if settings and (place := document.place(key)):
                said = f"the setting {document.mod}.{name} is {spelt(settings.values[name])}"
                on_line.setdefault((document.file, place.line), {})[said] = None
    named = list(problems)
    for index, problem in enumerate(named):
        if values := on_line.get((problem.file, problem.line)):
            hint = "\n".join(filter(None, (problem.hint, listed(list(values)))))
            named[index] = replace(problem, hint=hint)
    return named
