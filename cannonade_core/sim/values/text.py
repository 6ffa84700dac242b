"""Text for players."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from string import Formatter
from typing import Annotated

from pydantic_core import CoreSchema, core_schema

from cannonade_core.sim.values.definition import Translatable

LONGEST_TEXT = 4000
"""A filled template is cut here, so that nested ones cannot grow without bound."""

_SAFE_FORMAT = re.compile(r"(?!.*\d{3})[^{}]*")


class Text:
    """A template and its arguments, kept apart so that it can be translated.

    `Text("{n} parts left", n=3)`. Without arguments the template is shown as it is. An argument
    that is a `Text` is translated too, and one that is a string never is.
    """

    __slots__ = ("arguments", "context", "plural_template", "template")

    def __init__(self, template: str, /, **arguments: "str | float | Text") -> None:
        self.template = template
        self.arguments = arguments
        self.plural_template: str | None = None
        """Internal: the template for other numbers than 1."""
        self.context: str | None = None
        """Internal: what tells it from its look-alikes in a .po file."""

    @classmethod
    def plural(cls, one: str, many: str, /, n: float, **arguments: "str | float | Text") -> "Text":
        """Text whose form goes by the number `n`: `Text.plural("{n} part", "{n} parts", n=3)`."""
        text = cls(one, n=n, **arguments)
        text.plural_template = many
        return text

    @classmethod
    def in_context(
        cls, context: str, template: str, /, **arguments: "str | float | Text"
    ) -> "Text":
        """Text that is translated apart from its look-alikes: `Text.in_context("key", "Home")`."""
        text = cls(template, **arguments)
        text.context = context
        return text

    @classmethod
    def of_key(cls, key: str, *, capital: bool = False) -> "Text":
        """Internal: a key in words: "burn time", or with a `capital` "Burn time"."""
        return cls(key_as_label(key) if capital else key_in_words(key))

    @classmethod
    def listed(cls, parts: Iterable["Text"]) -> "Text":
        """Some phrases with commas between them."""
        first, *rest = [*parts] or [cls("")]
        # Translators: joins the items of a list.
        return reduce(lambda a, b: Text("{first}, {second}", first=a, second=b), rest, first)

    def with_arguments(self, **arguments: "str | float | Text") -> "Text":
        """Internal: a copy with more arguments, for a template that is kept in a table."""
        text = Text(self.template, **self.arguments | arguments)
        text.plural_template, text.context = self.plural_template, self.context
        return text

    @property
    def english(self) -> str:
        """Internal: the template as it was written, in the form that suits `n`."""
        if self.plural_template is None or self.arguments.get("n") == 1:
            return self.template
        return self.plural_template

    def __str__(self) -> str:
        return filled(self.english, self.arguments)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: object) -> CoreSchema:
        def printable(text: Text) -> Text:
            str(text)
            return text

        instance = core_schema.is_instance_schema(cls)
        return core_schema.no_info_after_validator_function(printable, instance)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Text)
            and self.template == other.template
            and self.arguments == other.arguments
            and self.context == other.context
        )

    def __hash__(self) -> int:
        return hash(self.template)


def key_in_words(key: str) -> str:
    """A key such as `burn_time` as it reads in a sentence: "burn time"."""
    return key.replace("_", " ")


def key_as_label(key: str) -> str:
    """A key such as `burn_time` as it reads by itself: "Burn time"."""
    return key[:1].upper() + key_in_words(key[1:])


@dataclass(frozen=True)
class TranslatableKey(Translatable):
    """Marks a key that players are shown as `spell` gives it."""

    spell: Callable[[str], str]


WordKey = Annotated[str, TranslatableKey(key_in_words)]
LabelKey = Annotated[str, TranslatableKey(key_as_label)]


@lru_cache(maxsize=4096)
def placeholders(template: str) -> frozenset[tuple[str, str]] | None:
    """The name and format of each placeholder, or None if the template is not safe to fill.

    A placeholder is a plain name, with no attribute or index, and its widths are below 100.
    """
    try:
        fields = [(name, spec or "") for _, name, spec, _ in Formatter().parse(template)]
    except ValueError:
        return None
    found = frozenset((name, spec) for name, spec in fields if name is not None)
    is_safe = all(name.isidentifier() and _SAFE_FORMAT.fullmatch(spec) for name, spec in found)
    return found if is_safe else None


def filled(template: str, arguments: Mapping[str, object]) -> str:
    """A template with its arguments put in. One that does not take them stays as it is."""
    if not arguments or placeholders(template) is None:
        return template
    try:
        return template.format_map(arguments)[:LONGEST_TEXT]
    except (LookupError, ValueError, TypeError, OverflowError):
        return template
