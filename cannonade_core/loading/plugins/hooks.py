"""Finding and checking a mod's hooks, and calling those that register its classes."""

import inspect
import linecache
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial, wraps
from types import ModuleType
from typing import Any

import pluggy
from pydantic import BaseModel

from cannonade_core import hookspecs
from cannonade_core.loading.discovery.manifest import PACKAGE_PREFIX
from cannonade_core.loading.files.toml_document import Severity
from cannonade_core.loading.plugins.importer import modules_of
from cannonade_core.loading.plugins.load_guard import LoadGuard, located
from cannonade_core.loading.schema.field_types import models_within
from cannonade_core.loading.schema.reserved import RESERVED
from cannonade_core.loading.wording import ID, ID_RULE, singular, spelt
from cannonade_core.sim.content.catalog import Hook
from cannonade_core.sim.content.entries import MECHANIC_KINDS
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import closest, suggestion

_HOOKS = tuple(name for name in vars(hookspecs) if name.startswith(PACKAGE_PREFIX))
_ENTRY_KINDS, _EVENTS = "cannonade_entry_kinds", "cannonade_named_events"


@dataclass(eq=False)
class Registration:
    """What one mod registers: mechanics by registry and full id, kinds of entry, and hooks."""

    mod: str
    mechanics: dict[str, dict[str, type[Mechanic]]] = field(default_factory=dict)
    kinds: list[type[Entry]] = field(default_factory=list)
    events: dict[str, type[Event]] = field(default_factory=dict)
    hooks: dict[str, list[Hook]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def report(
        self,
        function: Callable[..., Any],
        code: str,
        message: str,
        hint: str | None = None,
        severity: Severity = "error",
    ) -> None:
        """Add a problem at the name of one of the mod's functions."""
        problem = Problem(severity, code, message, hint, self.mod)
        if source := getattr(inspect.unwrap(function), "__code__", None):
            file, name = source.co_filename, source.co_name
            # The first line of a function is that of its first decorator.
            lines = range(source.co_firstlineno, source.co_firstlineno + 10)
            line = next((n for n in lines if f"def {name}" in linecache.getline(file, n)), lines[0])
            text = linecache.getline(file, line).rstrip()
            place = (file, line, max(text.find(name), 0) + 1, text, len(name))
            problem = located(Problem(severity, code, message, hint, self.mod, *place))
        self.problems.append(problem)


def register(mod: str, module: ModuleType, guard: LoadGuard) -> Registration:
    """Collect a mod's hooks, and call those that register things."""
    registration = Registration(mod)
    # A manager for each mod: pluggy would stop at the first mistake, and change the order.
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    _check_functions(registration, module, manager)
    if any(problem.severity == "error" for problem in registration.problems):
        return registration
    manager.register(module, mod)
    for name in _HOOKS:
        for found in getattr(manager.hook, name).get_hookimpls():
            registration.hooks.setdefault(name, []).append(_hook(mod, name, found))
    for name in (
        *(PACKAGE_PREFIX + base.registry for base in MECHANIC_KINDS),
        _ENTRY_KINDS,
        _EVENTS,
    ):
        for hook in registration.hooks.pop(name, ()):
            if fault := guard.call(
                partial(_collect, registration, name, hook), f"the hook {name}", mod
            ):
                registration.problems.append(fault)
    return registration


def _hook(mod: str, name: str, found: pluggy.HookImpl) -> Hook:
    """Return a Hook that passes every argument that the function names, with a default or not."""
    offered = inspect.signature(getattr(hookspecs, name)).parameters
    taken = inspect.signature(found.function).parameters
    keywords = [argument for argument in taken if argument in offered.keys() - found.argnames]
    if not keywords:
        return Hook(mod, found.function, found.argnames)
    count = len(found.argnames)

    @wraps(found.function)
    def with_keywords(*values: object) -> object:
        return found.function(*values[:count], **dict(zip(keywords, values[count:], strict=True)))

    return Hook(mod, with_keywords, (*found.argnames, *keywords))


def _hook_meant_by(name: str) -> str | None:
    # The prefix is left out of the comparison, or every name with it would look like a hook.
    hooks = {hook.removeprefix(PACKAGE_PREFIX): hook for hook in _HOOKS}
    prefix, _, rest = name.partition("_")
    is_prefixed = closest(f"{prefix}_", [PACKAGE_PREFIX], strict=True)
    return hooks.get(closest(rest, hooks, strict=True) or "") if is_prefixed else None


def _check_functions(
    registration: Registration, module: ModuleType, manager: pluggy.PluginManager
) -> None:
    exported = list(vars(module).values())
    for owner in modules_of(module.__name__).values():
        for name, function in list(vars(owner).items()):
            if not inspect.isfunction(function):
                continue
            options = manager.parse_hookimpl_opts(owner, name)
            if options and owner is module:
                _check_hook(registration, options.get("specname") or name, function, options)
            elif options and function.__module__ == owner.__name__ and function not in exported:
                sibling = owner.__name__.removeprefix(module.__name__)
                hint = f"add to __init__.py: from {sibling} import {name}"
                registration.report(
                    function, "hidden-hook", "only __init__.py is searched for hooks", hint
                )
            elif owner is module and (meant := _hook_meant_by(name)):
                hint = "write @hookimpl on the line above it"
                hint += "" if name in _HOOKS else f', and name it "{meant}"'
                registration.report(function, "missing-hookimpl", f"{name} is never called", hint)


def _check_hook(
    registration: Registration,
    name: str,
    function: Callable[..., Any],
    options: Mapping[str, object],
) -> None:
    if name not in _HOOKS:
        if not options.get("optionalhook"):
            prefixed = name if name.startswith("cannon") else PACKAGE_PREFIX + name
            hint = suggestion(prefixed, _HOOKS, "hooks")
            registration.report(function, "unknown-hook", f'there is no hook "{name}"', hint)
        return
    if options.get("wrapper") or options.get("hookwrapper"):
        message = "a hook may not be a wrapper, since each one is called under its own guard"
        registration.report(function, "bad-hook", message, "use plain @hookimpl")
    if options.get("tryfirst") or options.get("trylast"):
        hint = "to run after another mod, name it in requires or optional"
        registration.report(function, "hook-order", "hooks run in load order", hint, "warning")
    if inspect.iscoroutinefunction(function):
        registration.report(function, "bad-hook", "a hook may not be async")
    given = inspect.signature(getattr(hookspecs, name)).parameters
    for argument, parameter in inspect.signature(function).parameters.items():
        if argument not in given and parameter.default is parameter.empty:
            hint = suggestion(argument, given, "arguments") or "it takes no arguments"
            registration.report(function, "bad-hook", f'{name} is given no "{argument}"', hint)


def _collect(registration: Registration, name: str, hook: Hook) -> None:
    result = hook()
    if name == _ENTRY_KINDS:
        if isinstance(result, Iterable) and not isinstance(result, Mapping | str):
            registration.kinds += [
                kind for kind in result if _is_entry_kind(registration, hook, kind)
            ]
        else:
            registration.report(hook.function, "bad-hook", f"{name} must return a list of classes")
        return
    if name == _EVENTS:
        _collect_events(registration, hook, result)
        return
    base = next(base for base in MECHANIC_KINDS if name == PACKAGE_PREFIX + base.registry)
    if not isinstance(result, Mapping):
        message = f"{name} must return a dict of names and classes, not {spelt(result)}"
        registration.report(
            hook.function, "bad-hook", message, f'return {{"my_name": My{base.__name__}}}'
        )
        return
    for label, mechanic in result.items():
        if not (isinstance(label, str) and ID.fullmatch(label)) or label in RESERVED:
            message = f"{spelt(label)} cannot name a {singular(base.registry)}"
            registration.report(
                hook.function, "bad-id", message, f"use {ID_RULE}; no reserved word"
            )
        elif _is_model(registration, hook, mechanic, base):
            registration.mechanics.setdefault(base.registry, {})[f"{registration.mod}:{label}"] = (
                mechanic
            )


def _collect_events(registration: Registration, hook: Hook, result: Any) -> None:
    kind: Any
    for label, kind in result.items() if isinstance(result, Mapping) else [("", result)]:
        is_event = isinstance(kind, type) and issubclass(kind, Event)
        if is_event and "entity" in kind.__dataclass_fields__ and ID.fullmatch(str(label)):
            registration.events[f"{registration.mod}:{label}"] = kind
        else:
            message = f"{_EVENTS} must return a dict of names and Event classes with a field entity"
            registration.report(hook.function, "bad-hook", message, 'return {"blown": Blown}')


def _is_entry_kind(registration: Registration, hook: Hook, kind: Any) -> bool:
    if not _is_model(registration, hook, kind, Entry):
        return False
    folder = getattr(kind, "folder", None)
    if isinstance(folder, str) and ID.fullmatch(folder):
        return True
    message = f"{kind.__name__} must name its folder"
    registration.report(
        hook.function, "bad-hook", message, 'add to the class: folder = "my_things"'
    )
    return False


def _is_model(registration: Registration, hook: Hook, model: Any, base: type[BaseModel]) -> bool:
    if not (isinstance(model, type) and issubclass(model, base)):
        message = f"{spelt(repr(model))} is not a subclass of {base.__name__}"
        hint = "give the class itself, without ()" if isinstance(model, base) else None
        registration.report(hook.function, "bad-hook", message, hint)
        return False
    model.model_rebuild()  # A type that pydantic cannot take fails here, and not in each entry.
    for inner in models_within(model, set()):
        for name in sorted(RESERVED & inner.model_fields.keys()):
            message = f'{inner.__name__} cannot have a field "{name}": it is a reserved word'
            registration.report(hook.function, "reserved-word", message, "rename the field")
    return True
