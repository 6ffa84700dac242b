"""From a command line to a window. A wrong call is refused before any window opens."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from cannonade_arcade.cli.problem_log import log_problems
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.settings import Settings
from cannonade_arcade.startup import USUAL, NoWindow, open_window
from cannonade_core.api import ModeDef, Problem, Setup, SetupError, Tile, UnknownName
from cannonade_core.frontend import (
    Content,
    Failed,
    ProgressFile,
    WrongCall,
    exit_on_errors,
    find_entry,
    language_code,
    listed,
    make_loader,
    match_options,
    recording_options,
    refusals_reported,
    report,
)

if TYPE_CHECKING:
    from cannonade_arcade.app import App
    from cannonade_core.frontend import Playback, Resumed, ScenarioDef

_WITHOUT_A_WINDOW = (
    "These commands need no window: "
    "sim, lab, tournament, validate, list, explain, mods, new, pack, schema and translate."
)


class Launch:
    """One run of a window command."""

    def __init__(self, mods: Iterable[Path] | None, trust: bool) -> None:
        self._loader = make_loader(mods, trust)
        self._told: set[Problem] = set()
        self._logged: Sequence[Problem] = ()

    def find(self, kind: str, name: str) -> str:
        return find_entry(self._content(), kind, name)

    def theme(self, name: str | None, setup: Setup) -> str | None:
        """The full id of the theme that `--theme` names, unless the option is the rule set's."""
        return None if name is None or self._rules_take_theme(setup) else self.find("themes", name)

    def find_among(self, kinds: Sequence[str], name: str) -> tuple[str, str]:
        """Return the first of some kinds that has a name, and the full id.

        The name may be written as a file's is, `models/hut.glb`, which says its kind.
        """
        path, content = PurePath(name), self._content()
        if path.parent.name in kinds:
            kinds, name = [path.parent.name], path.stem
        for kind in kinds[:-1]:
            with contextlib.suppress(UnknownName):
                return kind, content.catalog.find(kind, name)
        return kinds[-1], find_entry(content, kinds[-1], name)

    def setup(
        self,
        options: Mapping[str, Any],
        extra: Sequence[str],
        tiles: Mapping[str, Tile | None] | None = None,
        *,
        played: bool = False,
    ) -> Setup:
        """The set-up that the options of `play` ask for, with any `tiles` on its board.

        A level that is to be `played` starts with what the player has earned.
        """
        content = self._content()
        changes = match_options.changes_from(content, options["sets"], self._loader)
        content = changes.in_content(content)
        scenario = self._scenario(options, content)
        options = {**options, "mode": scenario.mode} if scenario else options
        seed = fresh_seed() if options["seed"] is None else options["seed"]
        progress = ProgressFile().progress if played else None
        setup = match_options.setup_from(content, {**options, "seed": seed}, extra, progress)
        if scenario:
            layout = scenario.layout(content.catalog)
            setup = replace(setup, width=scenario.width, depth=scenario.depth, layout=layout)
        if options["theme"] is not None and self._rules_take_theme(setup):
            extra = [*extra, f"--theme={options['theme']}"]
            return self.setup({**options, "theme": None}, extra, tiles, played=played)
        board = match_options.start_match(content.catalog, setup).board
        match_options.check_changes(changes, setup)
        for option, tile in (tiles or {}).items():
            if tile and tile not in board:
                last = f"{board.width - 1},{board.depth - 1}"
                raise WrongCall(f"{option} is off the board, which runs from 0,0 to {last}")
        return setup

    def language(self, written: str | None) -> str | None:
        """The code of the language that `--language` asks for, if it is given."""
        if written is None:
            return None
        locales, code = self._content().locales, language_code(written) or ""
        nearest = locales.best([code])
        if nearest.partition("_")[0] != code.partition("_")[0]:
            hint = (
                f"the languages are {listed(locales.codes)}; `cannonade translate` begins another"
            )
            raise WrongCall(f'no mod has the language "{written}"', hint)
        return nearest

    def resumed(self, options: Mapping[str, Any]) -> "Resumed":
        """The match that `play --resume` asks for."""
        content = self._content()
        changes = match_options.changes_from(content, options["sets"], self._loader)
        file, seconds, players = (options[name] for name in ("resume", "resume_at", "players"))
        today = changes.in_content(content)
        return recording_options.resume_from(Path(file), seconds, today, players, people=True)

    def playback(self, file: Path, seconds: float) -> "Playback":
        """The playback that `replay` asks for."""
        return recording_options.open_playback(file, self._content(), seconds)

    @contextlib.contextmanager
    def window(
        self,
        quit_after: float | None = None,
        *,
        for_pictures: bool = False,
        language: str | None = None,
    ) -> Iterator["App"]:
        """Yields the app in its window. Errors that are left at the end make the exit status 1."""
        try:
            window = open_window(USUAL if for_pictures else None, sound=not for_pictures)
        except NoWindow as error:
            raise Failed(f"Cannonade cannot open its window: {error}", _WITHOUT_A_WINDOW) from None
        from cannonade_arcade.app import App
        from cannonade_arcade.audio import Audio
        from cannonade_arcade.menu.main_menu import MainMenu
        from cannonade_arcade.replays.viewer import accept_drops

        try:
            if for_pictures:
                fixed, silence = Settings(quality="high"), Audio(lambda: None)
                app = App(
                    window, self._loader, MainMenu, settings=fixed, language=language, audio=silence
                )
            else:
                app = App(window, self._loader, MainMenu, language=language)
        except Exception as error:
            window.close()
            cause = f"{type(error).__name__}: {error}"
            raise Failed(f"Cannonade cannot start: {cause}", _WITHOUT_A_WINDOW) from None
        app.seconds_to_live = quit_after
        accept_drops(app)
        self._tell(app.problems)
        window.push_handlers(on_update=lambda _: self._follow(app.notifications.problems))
        try:
            with refusals_reported():
                yield app
            problems = app.problems
        except (UnknownName, SetupError) as error:
            raise WrongCall(str(error)) from None
        finally:
            app.close()
            window.close()
        self._follow(problems)
        exit_on_errors(problems)

    def _scenario(self, options: Mapping[str, Any], content: Content) -> "ScenarioDef | None":
        if options["scenario"] is None:
            return None
        from cannonade_core.frontend import scenario_store

        for name in ("mode", "map", "campaign", "level", "size", "width"):
            if options.get(name) is not None:
                raise WrongCall(f"--{name} cannot go with --scenario, which has its own board")
        try:
            with refusals_reported():
                return scenario_store.find(options["scenario"], content, self._tell)
        except UnknownName as error:
            raise WrongCall(str(error)) from None

    def _rules_take_theme(self, setup: Setup) -> bool:
        """A rule set's own option of that name wins in its modes."""
        mode = self._content().catalog.of(ModeDef).get(setup.mode)
        return mode is not None and "theme" in mode.rules.options

    def _content(self) -> Content:
        content = self._loader.reload()
        self._tell(content.problems)
        return content

    def _follow(self, problems: Sequence[Problem]) -> None:
        """Print and log what has gone wrong since the last frame, also if it once was mended."""
        if problems == self._logged:
            return
        if news := [problem for problem in problems if problem not in self._logged]:
            log_problems(news)
        self._told.difference_update(set(self._logged) - set(problems))
        self._logged = problems
        self._tell(problems)

    def _tell(self, problems: Sequence[Problem]) -> None:
        report(problem for problem in problems if problem not in self._told)
        self._told.update(problems)
