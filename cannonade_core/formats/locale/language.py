"""A language that text can be put into, and the codes that name languages."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from cannonade_core.sim.values.text import Text, filled

ENGLISH = "en"

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?", re.IGNORECASE)
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

MessageKey = tuple[str | None, str]
"""A message's context and its `msgid`."""


class Translation(NamedTuple):
    """One message in some language. `form_for` gives the index of the form that suits a number."""

    forms: tuple[str, ...]
    form_for: Callable[[int], int]


@dataclass(frozen=True, eq=False)
class Language:
    """Puts text into a language. What it has no translation of stays as it was written.

    `number_marks` maps the comma, point and percent sign of an English number to this language's.
    """

    code: str = ENGLISH
    messages: Mapping[MessageKey, Translation] = field(default_factory=dict)
    number_marks: Mapping[int, str] = field(default_factory=dict)

    def translate(self, text: Text) -> str:
        """The text in this language, with its arguments put in."""
        if not (self.messages or self.number_marks):
            return str(text)
        template = self._template(text)
        if not text.arguments:
            return template
        return filled(template, {name: self._argument(a) for name, a in text.arguments.items()})

    def _template(self, text: Text) -> str:
        found = self.messages.get((text.context, text.template))
        if found is None:
            return text.english
        count = text.arguments.get("n")
        if text.plural_template is None or not isinstance(count, int | float):
            count = 1
        try:
            # The rules of gettext know only whole numbers. Most languages treat a fraction as 2.
            return found.forms[found.form_for(2 if count % 1 else abs(int(count)))] or text.english
        except (ArithmeticError, IndexError):
            return text.english

    def _argument(self, value: object) -> object:
        if isinstance(value, Text):
            return self.translate(value)
        if self.number_marks and isinstance(value, int | float):
            return _Number(value, self.number_marks)
        return value


class _Number(NamedTuple):
    value: float
    marks: Mapping[int, str]

    def __format__(self, spec: str) -> str:
        return format(self.value, spec).translate(self.marks)


def language_code(written: str) -> str | None:
    """A code such as "pt-br" in the usual spelling, "pt_BR". None if it is no code."""
    parts = _CODE.fullmatch(written)
    if parts is None:
        return None
    language, script, region = parts.groups("")
    return "_".join(filter(None, (language.lower(), script.title(), region.upper())))


def system_languages() -> list[str]:
    """The codes of the languages that the user has set, the most wanted first."""
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not setting:
        import ctypes
        import locale

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (language_code(re.split("[.@]", each)[0]) for each in setting.split(":"))
    return [code for code in codes if code]


@lru_cache(maxsize=256)
def own_name(code: str) -> str:
    """What a language calls itself, such as "Deutsch", or else its code."""
    if code == ENGLISH:
        return "English"
    from babel import Locale, UnknownLocaleError

    try:
        name = Locale.parse(code).display_name or code
    except (UnknownLocaleError, ValueError):
        return code
    return name[0].upper() + name[1:]


def number_marks(code: str) -> dict[int, str]:
    """The marks that a language writes for the comma, the point and the sign in 1,234.5%."""
    from babel import Locale, UnknownLocaleError, numbers

    try:
        group, point = numbers.get_group_symbol(code), numbers.get_decimal_symbol(code)
        percent = Locale.parse(code).percent_formats[None].suffix[0] or "%"
    except (UnknownLocaleError, ValueError):
        return {}
    return {ord(","): group, ord("."): point, ord("%"): percent}
