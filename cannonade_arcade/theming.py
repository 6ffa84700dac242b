"""Gives the interface the colours and the font of the theme on the screen."""

from typing import TYPE_CHECKING

from cannonade_arcade.ui import theme as ours
from cannonade_arcade.ui.theme import Rgb, colour, mix
from cannonade_core.frontend import ThemeDef

if TYPE_CHECKING:
    from cannonade_arcade.app import App

_BLACK = colour("#000000")


class Theming:
    """Follows the theme of the topmost board. Without a board the look is the game's own."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._plain = ThemeDef()
        self._applied: tuple[object, object] = (None, None)

    def follow(self) -> None:
        """Apply the theme, if it or the mods' fonts have changed. Call it before each layout."""
        app = self._app
        theme = next((s.view.scene.theme for s in app.stack[::-1] if s.view), self._plain)
        fonts = app.content.locales.fonts
        if theme is self._applied[0] and fonts is self._applied[1]:
            return
        self._applied = (theme, fonts)
        app.ui.use_colours(_recoloured(theme))
        # Only a font of the mods on this machine is opened, and never a recording's or a host's.
        app.ui.use_font(next((font for font in fonts if font == theme.hud.font), None))
        before, app.renderer.theme = app.renderer.theme, theme
        if (before.models, before.colours) != (theme.models, theme.colours):
            app.ui.forget_pictures()


def _recoloured(theme: ThemeDef) -> dict[Rgb, Rgb]:
    """Each of the game's colours that the theme replaces, with the shades that go with it."""
    hud = theme.hud
    paper, ink, frame, text, trim, accent = (
        colour(code) if code else None
        for code in (hud.paper, hud.ink, hud.frame, hud.text, hud.trim, hud.accent)
    )
    shades = {
        ours.PARCHMENT: paper,
        ours.OLD_PARCHMENT: paper and mix(paper, trim or ours.BRASS, 0.25),
        ours.BUTTON: paper and mix(paper, ours.WHITE, 0.15),
        ours.INK: ink,
        ours.FAINT_INK: ink and mix(ink, paper or ours.PARCHMENT, 0.32),
        ours.WELL: ink and mix(ink, paper or ours.PARCHMENT, 0.32),
        ours.OAK: frame,
        ours.DARK_OAK: frame and mix(frame, _BLACK, 0.4),
        ours.DARK_BUTTON: frame and mix(frame, ours.WHITE, 0.1),
        ours.CREAM: text,
        ours.FAINT_CREAM: text and mix(text, frame or ours.OAK, 0.27),
        ours.BRASS: trim,
        ours.BRIGHT_BRASS: trim and mix(trim, ours.WHITE, 0.5),
        ours.ACCENT: accent,
    }
    return {old[:3]: new[:3] for old, new in shades.items() if new}
