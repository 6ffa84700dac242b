"""What the interface accepts as words, and the language and fonts in which it writes them."""

from typing import NamedTuple, NewType

from cannonade_arcade.ui.text.layout import TextLayout
from cannonade_core.api import Text
from cannonade_core.frontend import Language

Verbatim = NewType("Verbatim", str)
"""A string that is shown as it is: a user's own text, a number, a path, or translated text."""

Words = Text | Verbatim
"""A plain string is refused, so that no word can be left untranslatable by mistake."""

NOTHING = Verbatim("")


class Lettering(NamedTuple):
    """A language, and the fonts that draw it."""

    language: Language
    layout: TextLayout
