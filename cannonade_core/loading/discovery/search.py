"""One search for mods: in the named paths, the usual folders and installed packages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cannonade_core.loading.discovery.finder import Finder, is_mod
from cannonade_core.loading.discovery.load_order import ModSet
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.discovery.not_mods import named_file
from cannonade_core.loading.files.sources import MANIFEST, is_file, is_folder, shown
from cannonade_core.loading.wording import LEFT_OUT
from cannonade_core.sim.values.problem import Problem

# Warnings that mean that a mod, or a part of it, is not in play.
_NOT_IN_PLAY = ("untrusted", LEFT_OUT)


@dataclass(frozen=True)
class SearchResult:
    """The mods that one search found.

    `meant` are those in the named paths or, if none was named, those in ./mods. `path_errors` say
    which named paths hold no mod, or something that fails to be one.
    """

    mod_set: ModSet
    problems: Sequence[Problem]
    meant: Sequence[FoundMod]
    path_errors: Sequence[Problem] | None
    """None if no path was named."""

    def named_faults(self, problems: Sequence[Problem]) -> Iterator[Problem]:
        """Yield, as errors, the problems that keep a named mod from being in play whole."""
        if self.path_errors is None:
            return
        yield from self.path_errors
        chosen = self.mod_set.mods
        mods = [mod for mod in self.meant if chosen[mod.id].state != "disabled"]
        ids, own = {mod.id for mod in mods}, [p for mod in mods for p in mod.problems]
        for problem in problems:
            is_fault = problem.severity == "error" or problem.code in _NOT_IN_PLAY
            if is_fault and (problem.mod in ids or problem in own):
                yield replace(problem, severity="error")


def search(
    finder: Finder, targets: Sequence[Path], named: Sequence[Path], usual: Sequence[Path]
) -> SearchResult:
    """Find the mods to validate, then those `named` by `--mods`, then the rest."""
    finder.begin()
    roots = [root for path in targets if (root := mod_containing(path))]
    meant: list[FoundMod] = []
    empty: list[Problem] = []
    for path in targets:
        if (root := mod_containing(path)) or not is_file(path):
            meant += _at(finder, root or path, finder.problems, every=True)
    for path in named:
        # The game may be started on an empty folder, to be filled while it runs.
        meant += _at(finder, path, empty, every=False)
    from_named = list(finder.problems)
    in_usual = [finder.within(folder) for folder in usual if folder not in (*named, *targets)]
    found = [*meant, *(mod for mods in in_usual for mod in mods), *finder.installed()]
    # What a mod requires often lies beside it.
    for folder in dict.fromkeys(root.parent for root in roots):
        found += finder.beside(folder)
    problems = from_named if targets else list(finder.problems)
    if not (named or targets):
        return SearchResult(ModSet(found), problems, in_usual[0] if in_usual else (), None)
    errors = [problem for problem in (*from_named, *empty) if problem.severity == "error"]
    return SearchResult(ModSet(found), problems, meant, errors)


def mod_containing(path: Path) -> Path | None:
    """Return the mod that a path is, or lies in."""
    if not (is_file(path) or is_folder(path)):
        return None
    return next(filter(is_mod, (path, *path.parents)), None)


def _at(finder: Finder, path: Path, empty: list[Problem], *, every: bool) -> list[FoundMod]:
    """Return the mods at a named path. With `every`, those in a folder of mods count as named."""
    if not (is_file(path) or is_folder(path)):
        message = "there is no such file or folder"
        finder.problems.append(Problem("error", "missing-path", message, file=shown(path)))
        return []
    if is_file(path) and not is_mod(path):
        finder.problems.append(named_file(path))
        return []
    known = len(finder.problems)
    mods = [finder.read(path)] if is_mod(path) else finder.in_named_folder(path)
    for mod in mods:
        mod.named = every or mod.path == path
    if not mods and all(problem.severity != "error" for problem in finder.problems[known:]):
        message, hint = "there is no mod here", f"a mod is a folder with a {MANIFEST}"
        empty.append(Problem("error", "no-manifest", message, hint, file=shown(path)))
    return mods
