"""The entry point of loading, which the game, the validator and the lab all use."""

import math
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from cannonade_core.loading.content import Content
from cannonade_core.loading.discovery.finder import Finder, is_mod, usual_folders
from cannonade_core.loading.discovery.load_order import ModSet
from cannonade_core.loading.discovery.search import SearchResult, mod_containing
from cannonade_core.loading.discovery.search import search as search_mods
from cannonade_core.loading.discovery.trust import RunTrust
from cannonade_core.loading.discovery.user_choices import Choices, read_choices
from cannonade_core.loading.files.sources import MANIFEST, is_file, shown
from cannonade_core.loading.locales import Locales, find_locales
from cannonade_core.loading.pipeline import Pipeline, Progress
from cannonade_core.loading.steps import Steps, Task
from cannonade_core.loading.wording import LEFT_OUT
from cannonade_core.sim.values.problem import Problem


class Loader:
    """Loads the base game and the mods, and loads them again after a change.

    Each of `mods` is a mod, which is then enabled, or a folder of mods. With `trust`, the
    Python of the named mods may run: see `RunTrust`. With `validate`, only those paths are loaded,
    with the base game and what they require; each is a mod, a folder of mods, a zip or one file.
    Without `search`, the current folder's mods and the user's mods and choices are ignored.
    """

    def __init__(
        self,
        mods: Iterable[Path] = (),
        trust: bool | RunTrust = False,
        *,
        validate: Iterable[Path] = (),
        search: bool = True,
    ) -> None:
        self._mods = [_absolute(path) for path in mods]
        self._targets = [_absolute(path) for path in validate]
        self._usual = usual_folders() if search else []
        self._trust = RunTrust() if trust is True else trust or None
        self._finder = Finder()
        self._pipeline = Pipeline()
        self._locales: Locales | None = None
        self._reload: Task[Content] | None = None
        self._places: tuple[Path, ...] = ()
        self.adjust: Callable[[Content], Content] = lambda content: content
        """Applied to the result of every load. `play --set` changes its values here."""
        self.began: float | None = None
        """When the last load began, by `time.time()`."""

    @property
    def places(self) -> tuple[Path, ...]:
        """The folders and files in which a change could change the content. Some may not exist."""
        return tuple(dict.fromkeys((*self._usual, *self._mods, *self._targets, *self._places)))

    def scan(self) -> SearchResult:
        """Find the mods and list their files. None of their code runs."""
        self.began = time.time()
        return search_mods(self._finder, self._targets, self._mods, self._usual)

    def reload(self, progress: Progress | None = None) -> Content:
        """Load what is there now, reading only what has changed. Mistakes come back as problems.

        A file with an error keeps its last good content.
        """
        return self.begin_reload(progress).finish()

    def begin_reload(self, progress: Progress | None = None) -> Task[Content]:
        """Return a reload that a game can spread over frames. One that is under way is finished."""
        if self._reload:
            self._reload.advance(math.inf)
        self._reload = Task(self._steps(progress or (lambda share, label: None)))
        return self._reload

    def _steps(self, progress: Progress) -> Steps[Content]:
        progress(0, "Finding mods")
        found = self.scan()
        yield
        mod_set = found.mod_set
        choices = read_choices() if self._usual else Choices()
        identities = self._trust.identities(found.meant, mod_set.found) if self._trust else ()
        mod_set.choose(choices, identities, only_named=bool(self._targets))
        self._places = tuple(mod.path for mod in mod_set.mods.values())
        problems = [*choices.problems, *found.problems]
        problems += [problem for mod in mod_set.reported() for problem in mod.problems]
        content = yield from self._pipeline.steps(mod_set, problems, progress)
        content = self._with_locales(content, mod_set)
        content = replace(content, named_faults=tuple(found.named_faults(content.problems)))
        return self.adjust(self._narrowed(content) if self._targets else content)

    def _with_locales(self, content: Content, mod_set: ModSet) -> Content:
        earlier = self._locales
        self._locales = locales = find_locales(mod_set.in_order(), mod_set.base_game, earlier)
        changes = (*content.changes, *(locales.changes_since(earlier) if earlier else ()))
        problems = (*content.problems, *locales.problems)
        return replace(content, locales=locales, changes=changes, problems=problems)

    def _narrowed(self, content: Content) -> Content:
        """Where single files were named, keep only their problems, and check those in no mod."""
        problems = list(content.problems)
        files = [path for path in self._targets if is_file(path) and not is_mod(path)]
        if len(files) == len(self._targets):
            names = {shown(path) for path in files}
            mine = [problem for problem in problems if problem.file in names]
            loaded = [mod.path for mod in content.mods if mod.state == "loaded"]
            was_checked = all(mod_containing(path) in (None, *loaded) for path in files)
            if was_checked and all(problem.code != LEFT_OUT for problem in mine):
                problems = mine
        for path in files:
            if mod_containing(path):
                continue
            if path.parent.name in content.kinds:
                problems += content.read_entry(path.parent.name, path)[1]
            else:
                message = f"this file is in no mod: no folder above it has a {MANIFEST}"
                hint = "put it in its kind's folder, such as buildings/, in a mod"
                problems.append(Problem("error", "no-manifest", message, hint, file=shown(path)))
        return replace(content, problems=tuple(problems))


def load(
    mods: Iterable[Path] = (), trust: bool | RunTrust = False, *, search: bool = True
) -> Content:
    """Load once. The arguments are those of `Loader`."""
    return Loader(mods, trust, search=search).reload()


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(Path(path).expanduser()))  # noqa: PTH100 (links stay as written)
