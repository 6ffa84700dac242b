"""The language that the running game speaks."""

from cannonade_arcade.settings import AUTO
from cannonade_arcade.ui import Ui
from cannonade_core.api import Problem
from cannonade_core.frontend import Locales, system_languages


class LanguageChoice:
    """Keeps the interface in the language that is wanted, as the settings and the mods change.

    `flag` is that of the command line, which holds until the player chooses in the settings.
    """

    def __init__(self, ui: Ui, flag: str | None = None) -> None:
        self._ui = ui
        self._applied: tuple[Locales, str] | None = None
        self.flag = flag
        self.problems: tuple[Problem, ...] = ()

    def apply(self, locales: Locales, setting: str) -> None:
        """Give the interface the language that comes nearest to the one that is wanted."""
        wanted = self.flag or setting
        code = locales.best(system_languages() if wanted == AUTO else [wanted])
        if self._applied == (locales, code):
            return
        self._applied = (locales, code)
        language, _ = locales.language(code)
        # The loader has checked the mods' files, but not the game's own.
        own, problems = locales.language(code, games_own=True)
        self.problems = tuple(problems)
        self._ui.use_language(language, own, locales.fonts)
