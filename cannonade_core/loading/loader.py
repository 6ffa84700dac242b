"""Loading, for the game, the validator and the lab alike."""

import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.finder import Finder, is_mod, usual_folders
from cannonade_core.loading.discovery.load_order import ModSet
from cannonade_core.loading.discovery.mod_info import FoundMod
from cannonade_core.loading.discovery.user_choices import Choices, read_choices
from cannonade_core.loading.files.sources import MANIFEST, is_file, is_folder, shown
from cannonade_core.loading.pipeline import Pipeline, Progress
from cannonade_core.loading.validate.isolation import LEFT_OUT
from cannonade_core.sim.values.problem import Problem


class Loader:
    """Loads the base game and the mods, again and again.

    Each of `mods` is a mod, which is then enabled, or a folder of mods. With `trust`, all Python
    may run. With `validate`, only those paths are loaded, with the base game and what they
    require; each is a mod, a folder of mods, a zip or one file. Without `search`, the current
    folder's mods and the user's mods and choices are left alone.
    """

    def __init__(
        self,
        mods: Iterable[Path] = (),
        trust: bool = False,
        *,
        validate: Iterable[Path] = (),
        search: bool = True,
    ) -> None:
        self._mods = [_absolute(path) for path in mods]
        self._targets = [_absolute(path) for path in validate]
        self._usual = usual_folders() if search else []
        self._trust = trust
        self._finder = Finder()
        self._pipeline = Pipeline()
        self._places: tuple[Path, ...] = ()
        self.began: float | None = None
        """When the last load began, by `time.time()`."""

    @property
    def places(self) -> tuple[Path, ...]:
        """The folders and files in which a change could change the content. Some may not exist."""
        return tuple(dict.fromkeys((*self._usual, *self._mods, *self._targets, *self._places)))

    def scan(self) -> ModSet:
        """The first part of a reload, which a game may give a frame of its own: find the files."""
        self.began = time.time()
        self._finder.begin()
        return ModSet(self._find())

    def reload(self, progress: Progress | None = None, scanned: ModSet | None = None) -> Content:
        """Load what is there now, reading only what has changed. Mistakes come back as problems.

        A file that has gone bad counts with its last good content. `scanned` is what `scan` gave,
        with no reload since.
        """
        progress = progress or (lambda share, label: None)
        progress(0, "Finding mods")
        mod_set = scanned or self.scan()
        choices = read_choices() if self._usual else Choices()
        mod_set.choose(choices, self._trust, only_named=bool(self._targets))
        self._places = tuple(mod.cache.source.path for mod in mod_set.mods.values())
        in_use = [mod for mod in mod_set.found if mod.named or mod.id in mod_set.wanted]
        problems = [*choices.problems, *self._finder.problems]
        problems += [problem for mod in in_use for problem in mod.problems]
        content = self._pipeline.run(mod_set, problems, progress)
        return self._narrowed(content) if self._targets else content

    def _find(self) -> Iterator[FoundMod]:
        finder = self._finder
        for path in self._targets:
            if root := _mod_round(path):
                yield from self._named(root, every=True)
            elif not is_file(path):
                yield from self._named(path, every=True)
        for path in self._mods:
            yield from self._named(path, every=False)
        reported = len(finder.problems)
        for folder in self._usual:
            if folder not in (*self._mods, *self._targets):
                yield from finder.within(folder)
        yield from finder.installed()
        if self._targets:
            # What a mod requires often lies beside it.
            found = [root for path in self._targets if (root := _mod_round(path))]
            for folder in dict.fromkeys(root.parent for root in found):
                yield from finder.beside(folder)
            del finder.problems[reported:]

    def _named(self, path: Path, every: bool) -> Iterator[FoundMod]:
        finder = self._finder
        known = len(finder.problems)
        if not (is_file(path) or is_folder(path)):
            message = "there is no such file or folder"
            finder.problems.append(Problem("error", "missing-path", message, file=shown(path)))
            return
        mods = [finder.read(path)] if is_mod(path) else finder.in_named_folder(path)
        for mod in mods:
            mod.named = every or (len(mods) == 1 and mod.cache.source.path == path)
        if every and not mods and len(finder.problems) == known:
            message, hint = "there is no mod here", f"a mod is a folder with a {MANIFEST}"
            finder.problems.append(Problem("error", "no-manifest", message, hint, file=shown(path)))
        yield from mods

    def _narrowed(self, content: Content) -> Content:
        """Add the problems of files that are in no mod, and drop those beside a single file."""
        problems = list(content.problems)
        files = [path for path in self._targets if is_file(path) and not is_mod(path)]
        if len(files) == len(self._targets):
            names = {shown(path) for path in files}
            mine = [problem for problem in problems if problem.file in names]
            loaded = [mod.path for mod in content.mods if mod.state == "loaded"]
            was_checked = all(_mod_round(path) in (None, *loaded) for path in files)
            if was_checked and all(problem.code != LEFT_OUT for problem in mine):
                problems = mine
        for path in files:
            if _mod_round(path):
                continue
            if path.parent.name in content.kinds:
                problems += content.read_entry(path.parent.name, path)[1]
            else:
                message = f"this file is in no mod: no folder above it has a {MANIFEST}"
                hint = "put it in its kind's folder, such as buildings/, in a mod"
                problems.append(Problem("error", "no-manifest", message, hint, file=shown(path)))
        return replace(content, problems=tuple(problems))


def load(mods: Iterable[Path] = (), trust: bool = False, *, search: bool = True) -> Content:
    """Load once. The arguments are those of `Loader`."""
    return Loader(mods, trust, search=search).reload()


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(Path(path).expanduser()))  # noqa: PTH100 (links stay as written)


def _mod_round(path: Path) -> Path | None:
    """The mod that a path is, or lies in."""
    return (
        next(filter(is_mod, (path, *path.parents)), None)
        if is_file(path) or is_folder(path)
        else None
    )
