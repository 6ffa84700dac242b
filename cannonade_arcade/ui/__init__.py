"""The widget kit. A screen describes itself afresh for each frame, by calling a `Ui`."""

from cannonade_arcade.ui import theme
from cannonade_arcade.ui.rect import Rect
from cannonade_arcade.ui.text.lettering import NOTHING, Verbatim, Words
from cannonade_arcade.ui.widgets import Ui

__all__ = ["NOTHING", "Rect", "Ui", "Verbatim", "Words", "theme"]
