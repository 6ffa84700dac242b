"""The widget kit. A screen describes itself afresh for each frame, by calling a `Ui`."""

from cannonade_arcade.kit import theme
from cannonade_arcade.kit.rect import Rect
from cannonade_arcade.kit.ui import Ui

__all__ = ["Rect", "Ui", "theme"]
