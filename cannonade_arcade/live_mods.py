"""The mods of the running game: reloading them after a save, installing and uninstalling."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from cannonade_arcade.ui import Verbatim
from cannonade_core.api import Catalog, Text
from cannonade_core.frontend import Content, Loader, Mod, Refused, loading

if TYPE_CHECKING:
    from cannonade_arcade.app import App


class LiveMods:
    """Keeps `content` up to date, hands each change to the screens, and tells the player of it."""

    def __init__(self, app: "App", loader: Loader, content: Content) -> None:
        self._app, self._loader = app, loader
        self._watcher = loading.Watcher(loader)
        self._reload: loading.Task[Content] | None = None
        self.content = content
        self.has_frozen = False
        """Whether a large reload has hidden what was alive from the garbage collector."""
        self.borrowed: Catalog | None = None
        self.asked_to_trust: set[str] = set()
        """The identities of the mods that the player was asked about in this run."""

    def update(self) -> None:
        """Reload if a file has changed. A long reload is spread over frames."""
        if self._reload is None and self._watcher.changed():
            self._reload = self._loader.begin_reload()
        if self._reload and self._reload.advance_a_frame():
            self.has_frozen |= self._reload.has_frozen
            self._take(self._reload.result, asked=False)

    def reload(self, *, asked: bool = True) -> None:
        """Read what has changed. If the player `asked`, they get an answer even if nothing has."""
        if self._reload:
            self._take(self._reload.finish(), asked=False)
        self._take(self._loader.reload(), asked=asked)

    def _take(self, content: Content, *, asked: bool) -> None:
        app, self._reload = self._app, None
        before, self.content = self.content, content
        app.language.apply(self.content.locales, app.settings.language)
        if asked or self.content.catalog is not before.catalog:
            app.guard.forget()
        if self.content.catalog is not before.catalog:
            self._hand_out_catalog()
        failed = app.notifications.report(app.problems, again=asked)
        mended = not failed and len(self.content.problems) < len(before.problems)
        if self.content.changes:
            app.notifications.say(Text("Reloaded"), [*map(Verbatim, self.content.changes)], "good")
        elif mended or (asked and not failed):
            outcome = Text("Mended" if mended else "Nothing has changed")
            app.notifications.say(Text("Reloaded"), [outcome], "good")
        elif not failed:
            return
        app.audio.play("reload_failed" if failed else "reload_ok")

    def borrow(self, catalog: Catalog | None) -> None:
        """Have the screens show and sound a catalog from elsewhere, or with None their own."""
        if catalog is not self.borrowed:
            self.borrowed = catalog
            self._hand_out_catalog()

    def change(self, mod: Mod, change: Callable[[], object]) -> None:
        """Store a choice about a mod by calling `change`, and reload."""
        try:
            change()
        except Refused as refusal:
            self._tell_refusal(Text("{mod} could not be changed", mod=Text(mod.name)), refusal)
        else:
            self.reload(asked=False)

    def install(self, path: Path) -> None:
        """Install a zipped mod."""
        try:
            mod, kept = loading.install(path)
        except Refused as refusal:
            self._tell_refusal(Text("{file} was not installed", file=path.name), refusal)
            return
        self.asked_to_trust.discard(mod.identity)
        self.reload(asked=False)
        notes = [Text("What was there is kept as {path}", path=str(place)) for place in kept]
        title = Text("Installed {mod} {version}", mod=Text(mod.name), version=mod.version)
        self._app.notifications.say(title, notes, "good")

    def uninstall(self, mod: Mod) -> None:
        """Take a mod out of the user's folder, and say where it is kept."""
        try:
            kept = loading.uninstall(mod)
        except Refused as refusal:
            self._tell_refusal(Text("{mod} was not uninstalled", mod=Text(mod.name)), refusal)
            return
        self.reload(asked=False)
        notes = [Text("It is kept as {path}", path=str(place)) for place in kept]
        self._app.notifications.say(Text("Uninstalled {mod}", mod=mod.name), notes, "good")

    def close(self) -> None:
        self._watcher.close()

    def _hand_out_catalog(self) -> None:
        app = self._app
        with app.guard:
            app.audio.use(app.catalog)
        app.ui.forget_pictures()
        for screen in app.stack[:]:
            with app.guard:
                screen.on_catalog()

    def _tell_refusal(self, title: Text, refusal: Refused) -> None:
        self._app.notifications.say_error(title, refusal)
        self._app.audio.play("reload_failed")
