"""Which of the mods that were found will load, and in what order."""

import heapq
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import version

from cannonade_core.loading.discovery.manifest import ENGINE, Requirement
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.discovery.trust import may_run
from cannonade_core.loading.discovery.user_choices import Choices
from cannonade_core.loading.files.sources import shown
from cannonade_core.loading.files.toml_document import Severity
from cannonade_core.loading.graphs import reachable
from cannonade_core.loading.wording import LEFT_OUT, Key
from cannonade_core.sim.content.catalog import BASE
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import did_you_mean


@cache
def engine_version() -> str:
    """The version that `requires = ["cannonade>=1"]` is compared with."""
    return version(ENGINE)


class ModSet:
    """The mods of one load. `found` comes in order of precedence, should two share an id."""

    def __init__(self, found: Iterable[FoundMod]) -> None:
        self.problems: list[Problem] = []
        self.mods: dict[str, FoundMod] = {}
        self.found = _each_once(found)
        installed = {mod.id: mod for mod in reversed(self.found) if mod.form == "package"}
        self.base_game = _with_requirements([BASE], installed, lambda _: True)
        self.wanted = self.base_game
        self._pick_one_per_id()

    def choose(
        self, choices: Choices, trusted_identities: Collection[str], only_named: bool
    ) -> None:
        """Set each mod's state and settings. With `only_named`, only those and their needs load."""
        named = {mod.id for mod in self.mods.values() if mod.named}
        on = {
            mod.id
            for mod in self.mods.values()
            if choices.enabled.get(mod.id, mod.manifest.enabled_by_default)
        }
        if only_named:
            on &= {need.mod for name in named for _, need in _needs(self.mods[name], "optional")}
        # A mod that is merely off by default comes on for one that requires it.
        self.wanted = _with_requirements(
            {*self.base_game, *named, *on},
            self.mods,
            lambda mod: only_named or choices.enabled.get(mod, True),
        )
        for mod in self.mods.values():
            trusted = may_run(mod, {*trusted_identities, *choices.trusted.get(mod.id, ())})
            mod.chosen, unfit = choices.settings_of(mod)
            if mod.id in self.wanted and mod.state == "loaded":
                self.problems += unfit
            if mod.id not in self.wanted:
                mod.state = "disabled"
            elif mod.state == "loaded" and mod.has_code and not trusted:
                self._skip_untrusted(mod, "error" if only_named and mod.named else "warning")
        self._break_cycles()
        self.block_unsatisfied()
        for mod in sorted(self.loaded(), key=lambda mod: mod.id, reverse=True):
            if mod.state == "loaded" and self._refuse(mod, self._conflicts(mod)):
                self.block_unsatisfied()

    def reported(self) -> list[FoundMod]:
        """Return the mods whose problems matter: not unused ones, nor copies of a named one."""
        return [
            mod
            for mod in self.found
            if mod.named
            or (mod is self.mods[mod.id] and mod.id in self.wanted)
            or (mod.id in self.wanted and not (mod.is_spare or self.mods[mod.id].named))
        ]

    def loaded(self) -> list[FoundMod]:
        """The mods that are still set to load."""
        return [mod for mod in self.mods.values() if mod.state == "loaded"]

    def dependencies(self, mod: FoundMod) -> list[str]:
        """The loaded mods that a mod names as required or optional."""
        named = {need.mod for _, need in _needs(mod, "requires", "optional")} - {mod.id}
        return sorted(n for n in named if n in self.mods and self.mods[n].state == "loaded")

    def in_order(self) -> list[FoundMod]:
        """The base game, then the rest: dependencies first, then by id."""
        after = {mod.id: self._requirements(mod) for mod in self.loaded()}
        for name in sorted(after, reverse=True):
            for other in self.dependencies(self.mods[name]):
                # Two mods may be optional to each other. The edge closing a cycle is left out.
                is_allowed = name not in self.base_game or other in self.base_game
                if is_allowed and name not in reachable([other], after.__getitem__):
                    after[name].add(other)
        sorter = TopologicalSorter(after)
        sorter.prepare()
        ready: list[tuple[bool, str]] = []
        order = []
        while sorter.is_active():
            for name in sorter.get_ready():
                heapq.heappush(ready, (name not in self.base_game, name))
            order.append(self.mods[heapq.heappop(ready)[1]])
            sorter.done(order[-1].id)
        return order

    def block_unsatisfied(self) -> None:
        """Block each mod that lacks what it requires, and then those that required it."""
        while [mod for mod in self.loaded() if self._refuse(mod, self._lacks(mod))]:
            pass

    def _pick_one_per_id(self) -> None:
        def rank(mod: FoundMod) -> tuple[bool, bool, bool]:
            is_base_game = mod.id in self.base_game and mod.form == "package"
            # A mod that was named is never replaced by another copy, even if it is broken.
            return not is_base_game, not mod.named, mod.state == "broken"

        for mod in sorted(self.found, key=rank):
            first = self.mods.setdefault(mod.id, mod)
            is_surprising = not mod.is_spare and (mod.named or not first.named)
            if first is not mod and mod.state != "broken" and is_surprising:
                paths = shown(first.path), shown(mod.path)
                message = 'two mods have the id "{}": {} runs, and {} does not'.format(
                    mod.id, *paths
                )
                hint = "remove one, or give it another id"
                severity: Severity = "error" if mod.named else "warning"
                self.problems.append(
                    mod.document.problem(
                        "duplicate-mod", message, hint, key=("id",), severity=severity
                    )
                )

    def _skip_untrusted(self, mod: FoundMod, severity: Severity) -> None:
        mod.state = "untrusted"
        outcome = "could not be checked" if severity == "error" else "is skipped"
        message = f'"{mod.id}" holds Python code that you have not trusted, so it {outcome}'
        hint = f"if you trust its author, run `cannonade mods trust {mod.id}`,"
        hint += " or name it: --mods PATH --trust"
        self.problems.append(
            mod.document.problem("untrusted", message, hint, key=("id",), severity=severity)
        )

    def _requirements(self, mod: FoundMod) -> set[str]:
        return {need.mod for _, need in _needs(mod, "requires")} & set(self.dependencies(mod))

    def _break_cycles(self) -> None:
        while True:
            try:
                TopologicalSorter(
                    {m.id: sorted(self._requirements(m)) for m in self.loaded()}
                ).prepare()
            except CycleError as error:
                ring = error.args[1][:0:-1]
            else:
                return
            start = ring.index(min(ring))
            ring = ring[start:] + ring[: start + 1]
            message = f"these mods require each other: {' -> '.join(ring)}"
            hint = "move one of them to optional"
            document = self.mods[ring[0]].document
            self.problems.append(document.problem("cycle", message, hint, key=("requires",)))
            for name in ring:
                self.mods[name].state = "blocked"

    def _refuse(self, mod: FoundMod, reasons: Iterable[Problem]) -> bool:
        found = [problem for problem in reasons if problem not in self.problems]
        self.problems += found
        # Whatever else is wrong, as much of the base game loads as can.
        if found and mod.id not in self.base_game:
            mod.state = "blocked"
        return mod.state == "blocked"

    def _lacks(self, mod: FoundMod) -> Iterator[Problem]:
        for key, need in _needs(mod, "requires", "optional"):
            other = self.mods.get(need.mod)
            severity: Severity = "error"
            if need.mod == ENGINE or (other and other.state == "loaded"):
                has = other.manifest.version if other else engine_version()
                if need.fits(has):
                    continue
                code, hint = "wrong-version", "update one of them"
                message = f'"{mod.id}" needs {need.mod}{need.versions}, but that is at {has}'
            elif key[0] == "optional":
                continue
            elif other is None:
                others = [*self.mods.keys() - {mod.id}, ENGINE]
                code, hint = "missing-mod", did_you_mean(need.mod, others) or "install it"
                message = f'"{mod.id}" requires "{need.mod}", which is not installed'
            else:
                code, hint = LEFT_OUT, ""
                message = (
                    f'"{mod.id}" is left out: it requires "{other.id}", which is {other.state}'
                )
                if other.state == "disabled":
                    code, hint = "missing-mod", f"run `cannonade mods enable {other.id}`"
                elif other.state == "untrusted" and not mod.named:
                    severity = "warning"
            yield mod.document.problem(
                code, message, hint or None, key=key, at_value=True, severity=severity
            )

    def _conflicts(self, mod: FoundMod) -> Iterator[Problem]:
        for key, need in _needs(mod, "conflicts"):
            other = self.mods.get(need.mod)
            has = other.manifest.version if other and other.state == "loaded" else None
            has = engine_version() if need.mod == ENGINE else has
            if has and other is not mod and need.fits(has):
                message = f'"{mod.id}" is left out: it conflicts with {need.mod} {has}'
                hint = "disable one of them"
                yield mod.document.problem(
                    "conflicting-mods", message, hint, key=key, at_value=True
                )


def optional_mods(mod: FoundMod) -> set[str]:
    """The mods that a mod can do without."""
    return {need.mod for _, need in _needs(mod, "optional")}


def _each_once(found: Iterable[FoundMod]) -> list[FoundMod]:
    """Merge the finds of one folder, which may be named, in mods/, and installed by pip."""
    by_place: dict[str, FoundMod] = {}
    for mod in found:
        first = by_place.setdefault(os.path.realpath(mod.path), mod)
        first.named |= mod.named
        first.form = "package" if mod.form == "package" else first.form
    return list(by_place.values())


_parsed = lru_cache(maxsize=1024)(Requirement.parse)


def _needs(mod: FoundMod, *lists: str) -> Iterator[tuple[Key, Requirement]]:
    for name in lists:
        for index, text in enumerate(getattr(mod.manifest, name)):
            yield (name, index), _parsed(text)


def _with_requirements(
    start: Collection[str], mods: dict[str, FoundMod], admits: Callable[[str], bool]
) -> frozenset[str]:
    """Some mods with all that they require, however indirectly."""

    def required(name: str) -> list[str]:
        needs = _needs(mods[name], "requires") if name in mods else ()
        return [need.mod for _, need in needs if need.mod != ENGINE and admits(need.mod)]

    return reachable(start, required)
