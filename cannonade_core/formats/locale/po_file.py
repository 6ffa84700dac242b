"""Reading and checking a gettext .po file. Importing this imports Babel, which takes a while."""

import gettext
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from cannonade_core.formats.locale.language import MessageKey, Translation
from cannonade_core.formats.text import LEGACY_ENCODING, decode
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.text import LONGEST_TEXT, placeholders

_MOST_FORMS = 6
_MOST_PROBLEMS = 100
_KEYWORD = r"(?:msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)"
# Babel cuts the first and last character off a string, whether or not they are quotes.
_STATEMENT = re.compile(rf'(?:{_KEYWORD} +)?"(?:[^"\\]|\\.)*+"')
_PLURAL_HINT = 'English has "Plural-Forms: nplurals=2; plural=(n != 1);\\n"'


class Unreadable(ValueError):
    """The file is no .po file. The problem has a line, and no file yet."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


class Reading(NamedTuple):
    """The good translations of a file, and what is wrong with the others."""

    messages: dict[MessageKey, Translation]
    problems: tuple[Problem, ...]


@lru_cache(maxsize=32)
def read_translations(content: bytes, code: str) -> Reading:
    """Read a file of the language `code`, less what is empty or fuzzy. Raises `Unreadable`."""
    lines = _lines_of(content)
    catalog = _parsed(lines, code)
    form_for = _plural_rule(catalog, lines)
    messages: dict[MessageKey, Translation] = {}
    problems: list[Problem] = []
    for message in catalog:
        if not message.id or message.fuzzy or not any(forms := forms_of(message)):
            continue
        if mistakes := list(_mistakes(message, lines)):
            problems += mistakes
        else:
            messages[key_of(message)] = Translation(forms, form_for)
    return Reading(messages, tuple(problems[:_MOST_PROBLEMS]))


def read_catalog(content: bytes, code: str) -> Catalog:
    """All that a file holds, with its comments and obsolete messages. Raises `Unreadable`."""
    return _parsed(_lines_of(content), code)


def key_of(message: Message) -> MessageKey:
    """What a message is looked up by."""
    return message.context, message.id if isinstance(message.id, str) else message.id[0]


def forms_of(message: Message) -> tuple[str, ...]:
    """A message's `msgstr`, or each of its plural forms."""
    return (message.string,) if isinstance(message.string, str) else tuple(message.string or ())


class _CheckedCatalog(Catalog):
    """Refuses what Babel's own would drop without a word, or would fill the memory for."""

    def __setitem__(self, id: str | tuple[str, ...] | list[str], message: Message) -> None:
        earlier = self.get(id, message.context) if id else None
        if earlier and any(forms_of(message)) and forms_of(earlier) != forms_of(message):
            reason = f"this message is already on line {earlier.lineno}"
            raise PoFileError(reason, self, "", (message.lineno or 1) - 1)
        super().__setitem__(id, message)
        if not id and not 1 <= self.num_plurals <= _MOST_FORMS:
            raise ValueError(f"nplurals is from 1 to {_MOST_FORMS}")


def _lines_of(content: bytes) -> list[str]:
    decoded = decode(content)
    # Which old encoding it is cannot be told, and a wrong guess would garble every word.
    if decoded is None or decoded.encoding == LEGACY_ENCODING:
        problem = Problem("error", "encoding", "this file is not UTF-8", "save it as UTF-8")
        raise Unreadable(problem)
    return re.split(r"\r\n|\r|\n", decoded.text)


def _parsed(lines: Sequence[str], code: str) -> Catalog:
    for index, line in enumerate(lines):
        statement = line.strip()
        if statement and statement[0] != "#" and not _STATEMENT.fullmatch(statement):
            hint = 'write msgstr "..." in straight quotes, and a quote inside it as \\"'
            raise Unreadable(_at(lines, index, "syntax", "this is no line of a .po file", hint))
    catalog = _CheckedCatalog(locale=code)
    parser = PoFileParser(catalog, abort_invalid=True)
    try:
        parser.parse(lines)
    except PoFileError as error:
        reason = str(error).removesuffix(f" on {error.lineno}")
        raise Unreadable(_at(lines, error.lineno, "syntax", reason)) from None
    except (ValueError, LookupError) as error:
        reason = f"this entry cannot be read: {error}"
        raise Unreadable(_at(lines, parser.offset, "syntax", reason)) from None
    return catalog


def _plural_rule(catalog: Catalog, lines: Sequence[str]) -> Callable[[int], int]:
    try:
        rule = gettext.c2py(catalog.plural_expr)
        if all(0 <= rule(number) < catalog.num_plurals for number in range(200)):
            return rule
        reason = f"it gives a form that is not one of the {catalog.num_plurals}"
    except (ValueError, ArithmeticError, SyntaxError) as error:
        reason = str(error)
    index = next((i for i, line in enumerate(lines) if "plural-forms" in line.lower()), 0)
    message = f"the rule for plurals cannot be used: {reason}"
    raise Unreadable(_at(lines, index, "bad-value", message, _PLURAL_HINT))


def _mistakes(message: Message, lines: Sequence[str]) -> Iterator[Problem]:
    sources = [message.id] if isinstance(message.id, str) else message.id
    allowed = frozenset().union(*(placeholders(source) or () for source in sources))
    # "One part" is a good form of "{n} parts".
    needed = {field for field in allowed if not (message.pluralizable and field[0] == "n")}
    for number, form in enumerate(forms_of(message)):
        used = placeholders(form)
        if len(form) > LONGEST_TEXT:
            code, fault = "bad-value", f"a translation has at most {LONGEST_TEXT:,} characters"
        elif not form or any(placeholders(source) is None for source in sources):
            continue
        elif used is None:
            code, fault = "bad-placeholder", "this has braces that are no placeholder"
        elif strange := sorted(used - allowed):
            code, fault = "bad-placeholder", f"the original has no {_spelt(strange[0])}"
        elif lost := sorted(needed - used):
            code, fault = "bad-placeholder", f"the original's {_spelt(lost[0])} is missing"
        else:
            continue
        names = " ".join(map(_spelt, sorted(allowed)))
        hint = f"keep its placeholders as they are: {names}" if names else None
        yield _at(lines, _line_of_form(message, number, lines), code, fault, hint)


def _spelt(field: tuple[str, str]) -> str:
    return "{" + ":".join(filter(None, field)) + "}"


def _line_of_form(message: Message, number: int, lines: Sequence[str]) -> int:
    start = (message.lineno or 1) - 1
    keywords = (f"msgstr[{number}]", "msgstr ")
    found = (i for i in range(start, len(lines)) if lines[i].lstrip().startswith(keywords))
    return next(found, start)


def _at(
    lines: Sequence[str], index: int, code: str, message: str, hint: str | None = None
) -> Problem:
    line = lines[index]
    start = len(line) - len(line.lstrip())
    length = max(len(line.strip()), 1)
    return Problem("error", code, message, hint, None, None, index + 1, start + 1, line, length)
