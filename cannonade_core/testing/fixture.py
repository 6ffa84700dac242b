"""The `Workshop`, which the `workshop` fixture gives a test to load mods and set up matches."""

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import Any

import pytest

from cannonade_core.api import HUMAN, Catalog, ModeDef, Problem, Setup, UnknownName, hookimpl
from cannonade_core.loading import Content, Loader, as_text
from cannonade_core.loading.discovery.manifest import package_of
from cannonade_core.loading.plugins.importer import swap_modules
from cannonade_core.sim.content.entries import SMALLEST_BOARD
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.testing import trials
from cannonade_core.testing.arena import Arena
from cannonade_core.testing.bare_rules import bare_mode
from cannonade_core.testing.drawing import BoardGenerator, DrawnBoard, Legend

__tracebackhide__ = True

_SCRATCH = "test"


class Workshop:
    """Loads mods and sets up matches. The player's own mods and choices play no part.

    It holds the base game and the installed plugins, whatever `add` names, and a scratch mod with
    the id `test`, which `write` and `register` fill.
    """

    def __init__(
        self, new_folder: Callable[[], Path], loaders: dict[tuple[Path, ...], Loader]
    ) -> None:
        self._new_folder, self._shared_loaders = new_folder, loaders
        self._own_loaders: dict[tuple[Path, ...], Loader] = {}
        self._added: list[Path] = []
        self._scratch: Path | None = None
        self._inline = ModuleType(f"_inline_hooks_{id(self)}")
        self._mechanics: dict[str, dict[str, type[Mechanic]]] = {}
        self._registrations = 0
        self._arenas: list[Arena] = []
        self._expected: list[Problem] | None = None

    def add(self, *mods: str | Path) -> None:
        """Enable and trust mods, each a folder or a zip. Add those that they require too."""
        for mod in map(Path, mods):
            if not mod.exists():
                pytest.fail(f"there is no mod at {mod}")
            self._added.append(mod.resolve())

    def write(self, file: str, text: str) -> None:
        """Write a file of the scratch mod, such as `buildings/mortar.toml`. Indents are removed.

        Unless you write a mod.toml, it gets one that requires the mods added so far.
        """
        self._scratch = self._scratch or self._new_folder() / _SCRATCH
        path = self._scratch / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).removeprefix("\n"), encoding="utf-8")

    def register(self, *hooks: Callable[..., object], **mechanics: type[Mechanic]) -> None:
        """Give the scratch mod hook functions, and behaviours, effects and the like by name.

        `register(cannonade_damage, mason=Mason)` takes the place of its `__init__.py`.
        """
        for hook in hooks:
            setattr(self._inline, hook.__name__, hookimpl(hook))
        for name, mechanic in mechanics.items():
            self._mechanics.setdefault(mechanic.registry, {})[name] = mechanic
        for registry, named in self._mechanics.items():
            setattr(self._inline, f"cannonade_{registry}", _giving(dict(named)))
        sys.modules[self._inline.__name__] = self._inline
        # The number makes it new code, which the loader then imports again.
        self._registrations += 1
        self.write("__init__.py", f"from {self._inline.__name__} import *  # {self._registrations}")

    def problems(self) -> list[Problem]:
        """Load the mods as they are now, and give their errors and warnings."""
        return self._own_problems(self._content())

    def load(self) -> Catalog:
        """Load the mods as they are now. An error in one fails the test."""
        content = self._content()
        if errors := [p for p in self._own_problems(content) if p.severity == "error"]:
            pytest.fail("\n".join(["the mods have errors", *map(as_text, errors)]))
        return content.catalog

    def lay_out(
        self,
        board: str,
        legend: Legend | None = None,
        *,
        mode: str | None = None,
        seed: int = 0,
        players: Sequence[str] = (),
        rules: Mapping[str, object] | None = None,
    ) -> Arena:
        """Start a match on a drawn board, whose bottom left is the tile (0, 0).

        `.` is land, `~` water, `_` a hole, and a digit is land that has a name. `#` is a wall of
        seat 0 and `%` of seat 1. The legend names the rest: with `{"c": "cannon"}`, `c` is seat
        0's and `C` seat 1's; any other sign is nobody's; `("cannon", 2)` gives an owner outright.
        A big building fills its square. Land is added above and to the right, up to 16 x 16.

        Without a `mode` it is one endless battle. No bot plays unless `players` names it. `rules`
        sets parameters of the mode's rule set.
        """
        catalog = self.load()
        try:
            drawing = DrawnBoard(board, legend or {}, catalog)
            seats = max(
                [2, len(players), *[(seat or 0) + 1 for _, seat in drawing.figures.values()]]
            )
            first = catalog.get(ModeDef, mode) if mode else bare_mode(seats)
        except (ValueError, UnknownName) as error:
            mistake = "\n".join([str(error), *map(as_text, self._content().problems)])
            raise pytest.fail.Exception(mistake) from None

        def furnish(catalog: Catalog) -> Catalog:
            modes = catalog.of(ModeDef)
            drawn = modes.get(first.id, first).model_copy(
                update={"map": BoardGenerator(drawing=drawing)}
            )
            return replace(
                catalog, entries={**catalog.entries, "modes": {**modes, first.id: drawn}}
            )

        seated = (*players, *[HUMAN] * (len(first.seats) - len(players)))
        width, depth = (
            max(side, SMALLEST_BOARD) for side in (drawing.picture.width, drawing.picture.depth)
        )
        setup = Setup(first.id, seed, seated, width, depth, rules or {})
        return self._opened(Arena(self, setup, drawing, furnish))

    def start(
        self,
        mode: str,
        *,
        seed: int = 0,
        players: Sequence[str] = (),
        rules: Mapping[str, object] | None = None,
        map: str | None = None,
    ) -> Arena:
        """Start a match on a mode's own map, or on `map`, which is one of `maps/`.

        The mode fills the seats that `players` leaves.
        """
        setup = Setup(mode, seed, tuple(players), rules=rules or {}, map=map)
        return self._opened(Arena(self, setup, None, lambda catalog: catalog))

    def check_conformance(self, mod: str) -> None:
        """Put all that a mod defines through `Arena.check_conformance`. `mod` is its id.

        Buildings and units stand in a skirmish, in which statuses are given and effects are set
        off. Bots play the menu's first mode, and modes are played by bots.
        """
        trials.check_mod(self, mod)

    @contextmanager
    def faults(self) -> Iterator[list[Problem]]:
        """Expect mods' code to fail in a `with` block, and collect the faults. Fails if none."""
        faults = self._expected = []
        try:
            yield faults
            for arena in self._arenas:
                arena._settle()
        finally:
            self._expected = None
        if not faults:
            pytest.fail("a fault was expected, and none came")

    def _opened(self, arena: Arena) -> Arena:
        self._arenas.append(arena)
        arena._settle()
        return arena

    def _tell(self, faults: list[Problem]) -> None:
        if self._expected is not None:
            self._expected += faults
            return
        for warning in (fault for fault in faults if fault.severity == "warning"):
            warnings.warn(as_text(warning), stacklevel=1)
        if errors := [fault for fault in faults if fault.severity == "error"]:
            pytest.fail("\n".join(map(as_text, errors)))

    def _paths(self) -> tuple[Path, ...]:
        return (*self._added, *([self._scratch] if self._scratch else []))

    def _content(self) -> Content:
        if self._scratch is None:
            return _reloaded(self._shared_loaders, self._paths())
        if not (self._scratch / "mod.toml").exists():
            others = _reloaded(self._shared_loaders, tuple(self._added)).mods
            requires = [mod.id for mod in others if mod.path.resolve() in self._added]
            self.write("mod.toml", f'id = "{_SCRATCH}"\nversion = "1"\nrequires = {requires}')
        return _reloaded(self._own_loaders, self._paths())

    def _own_problems(self, content: Content) -> list[Problem]:
        """A stranger's broken plugin in the same environment is not this test's business."""
        paths = self._paths()
        own = {mod.id for mod in content.mods if mod.path.resolve() in paths}
        if all(problem.mod in own for problem in content.problems):
            return list(content.problems)
        anyway = _reloaded(self._shared_loaders, ()).problems
        return [p for p in content.problems if p.mod in own or p not in anyway]

    @contextmanager
    def _imported_afresh(self) -> Iterator[Catalog]:
        """The same content from code that is imported anew, as it is after a reload."""
        packages = [package_of(mod.id) for mod in self._content().mods if mod.has_code]
        running = {package: swap_modules(package, {}) for package in packages}
        try:
            yield _reloaded({}, self._paths()).catalog
        finally:
            for package, modules in running.items():
                swap_modules(package, modules)

    def _close(self) -> None:
        sys.modules.pop(self._inline.__name__, None)
        for arena in self._arenas:
            arena._settle()


def _reloaded(loaders: dict[tuple[Path, ...], Loader], paths: tuple[Path, ...]) -> Content:
    if paths not in loaders:
        loaders[paths] = Loader(mods=paths, trust=True, search=False)
    return loaders[paths].reload()


def _giving(named: Mapping[str, type[Mechanic]]) -> Any:
    return hookimpl(lambda: named)
