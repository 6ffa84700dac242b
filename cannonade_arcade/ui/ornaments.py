"""The parts of the interface that only show something: plaques, headings, bars and key caps."""

from cannonade_arcade.ui import theme
from cannonade_arcade.ui.painter import QuadPainter
from cannonade_arcade.ui.rect import Rect
from cannonade_arcade.ui.text.lettering import Words
from cannonade_arcade.ui.theme import Colour, faded, mix


class OrnamentPainter(QuadPainter):
    """Paints the parts in the game's style that take no input."""

    def plaque(
        self, rect: Rect, fill: Colour = theme.OAK, *, radius: float = 10, alpha: float = 1
    ) -> None:
        """A brass-edged plate that the mouse passes through."""
        darker = mix(self.themed(fill), self.themed(theme.DARK_OAK), 0.3)
        lower = theme.OLD_PARCHMENT if fill == theme.PARCHMENT else darker
        self.box(rect.moved(0, 3), faded(theme.SHADOW, alpha), radius, blur=6)
        edge, brass = faded(theme.DARK_OAK, alpha), faded(theme.BRASS, alpha)
        self.box(rect.inset(-1.5), theme.CLEAR, radius + 1.5, border=2.5, rim=edge)
        self.box(rect, faded(fill, alpha), radius, lower=faded(lower, alpha), border=2, rim=brass)

    def heading(self, area: Rect, text: Words) -> None:
        """A section's name over a thin line, cut off the top of `area`."""
        self.label(area.cut_top(28), text, theme.STRONG, theme.AMBER)
        self.box(area.cut_top(1.5, 8), faded(theme.AMBER, 0.35))

    def bar(self, rect: Rect, share: float, colour: Colour = theme.BRASS) -> None:
        """A bar filled from 0 to 1."""
        self.box(rect, faded(theme.DARK_OAK, 0.3), rect.height / 2)
        filled = Rect(rect.x, rect.y, rect.width * max(0, min(share, 1)), rect.height)
        self.box(filled, mix(colour, theme.WHITE, 0.2), rect.height / 2, lower=colour)

    def keycap(self, area: Rect, name: Words, alpha: float = 1) -> None:
        """A key's name on a cap, cut off the left of `area`. It takes `keycap_width`."""
        rect = area.cut_left(self.keycap_width(name))
        rect = rect.centred(rect.width - 4, 22)
        self.box(rect.moved(0, 2), faded(theme.colour("#9c8158"), alpha), 5)
        self.box(rect, faded(theme.PARCHMENT, alpha), 5)
        self.label(rect, name, theme.SMALL_STRONG, faded(theme.INK, alpha), "centre")

    def keycap_width(self, name: Words) -> float:
        return max(self.measure(name, theme.SMALL_STRONG) + 12, 22) + 4
