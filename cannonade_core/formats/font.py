"""Font files in mods."""

from io import BytesIO

from cannonade_core.sim.values.definition import Asset

NO_FONT = "is no TrueType or OpenType font, or it is damaged"


def is_font_path(path: str) -> bool:
    """Whether a path inside a mod is one at which the game looks for a font."""
    return path.startswith("fonts/") and path.lower().endswith((".ttf", ".otf", ".ttc"))


def is_a_font(file: Asset) -> bool:
    """Whether a file opens as a font."""
    from PIL import ImageFont  # Most loads read no font.

    try:
        ImageFont.FreeTypeFont(BytesIO(file.read()), 16)
    except OSError:
        return False
    return True
