"""TOML syntax errors in plain words, with the corrected line where that can be guessed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import tomli

from cannonade_core.loading import limits
from cannonade_core.loading.files.toml_positions import Place


class _Fix(NamedTuple):
    """A common mistake and its correction. The pattern's group `at` is the part at fault."""

    pattern: str
    correction: str
    message: str


_FIXES = (
    _Fix(r"(?P<at>[“”„‟«»‘’‚])", '"', "TOML takes straight quotes, not curly ones"),  # noqa: RUF001
    _Fix(r"(?P<at>[\u00a0\u2000-\u200a\u202f\u3000])", " ", "this is not an ordinary space"),
    _Fix(r"(?P<at>[\u200b-\u200f\u2060\ufeff])", "", "there is an invisible character here"),
    _Fix(r"(?P<at>[\u2212\u2013\u2014])(?=\d)", "-", "this is not an ordinary minus sign"),
    _Fix(
        r"(?P<at>(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?![\d,]))",
        r"\2\3",
        "a number takes no comma: leave it out, or write a point for a fraction",
    ),
    _Fix(r"(?P<at>(?<![\d.])(\d+),(\d+))", r"\2.\3", "a fraction takes a point, not a comma"),
    _Fix(r"(?P<at>(?<![\w.])\.(\d+))", r"0.\2", "a number needs a digit before its point"),
    _Fix(r"(?P<at>(\d)\.)(?![\d.])", r"\2.0", "a number needs a digit after its point"),
    _Fix(r"(?P<at>(?<![\w.])0+)(?=\d)", "", "a number may not start with 0"),
    _Fix(r"(?P<at>\\+)", "/", "a backslash starts an escape; a path takes forward slashes"),
    _Fix(r"(?i)(?<==)\s*(?P<at>true|yes|on)\b", " true", "the word for yes is true"),
    _Fix(r"(?i)(?<==)\s*(?P<at>false|no|off)\b", " false", "the word for no is false"),
    _Fix(r"^(\s*[\w.-]+)\s*(?P<at>:|==)\s*", r"\1 = ", "a key and its value are joined by ="),
    _Fix(r"(?P<at>[,;])(\s*(#.*)?)$", r"\2", "nothing follows a value on its line"),
    _Fix(r"(?P<at>//|^\s*;)", "#", "a comment starts with #"),
    _Fix(r"(?<=\d)(?P<at> ?(s|sec|seconds|tiles|%))\s*$", "", "a number takes no unit"),
    _Fix(r"(?<==)\s*(?P<at>#[0-9a-fA-F]{6})\s*$", r' "\g<at>"', "a colour needs quotes"),
    _Fix(r'(?<==)\s*(?P<at>"[^"]*)$', r' \g<at>"', "this text has no closing quote"),
    _Fix(
        r"""(?<==)\s*(?P<at>(?:[^\W\d]|\d+\.\d+\.)[^"#=]*?)\s*$""",
        r' "\g<at>"',
        "text needs quotes",
    ),
    _Fix(r"^(?P<at>\s*\[[\w.]+)\s*$", r"\g<at>]", "this heading has no closing bracket"),
)
_REASONS = {
    "Cannot overwrite a value": "this key is already set above",
    "Invalid value": "this is not a value: write a number, true, false, a [list] or text in quotes",
    "Invalid statement": "this line is neither a [heading] nor key = value",
    "Unclosed array": "this list lacks a comma or its closing ]",
    "Unclosed inline table": "this table lacks a comma or its closing }",
    "Expected newline or end of document after a statement": "the line should end here",
}
_MOST_MISTAKES = 20
_LONGEST_LINE = 400
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_TOO_MANY = limits.TOML_LEVELS + 1
_DEEP_KEY = re.compile(
    rf"(?:^|[\[{{,])[ \t]*+({_KEY_PART}(?:[ \t]*+\.[ \t]*+{_KEY_PART}){{{_TOO_MANY}}})",
    re.MULTILINE,
)


def too_deep_at(text: str) -> Place | None:
    """The first key with too many dots, on which tomli would spend quadratic time and memory."""
    match = _DEEP_KEY.search(text) if text.count(".") > limits.TOML_LEVELS else None
    if match is None:
        return None
    start = match.start(1)
    return Place(text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start), 1)


def diagnose(text: str, error: Exception) -> Iterator[tuple[Place | None, str, str | None]]:
    """Yield the place, message and hint of each error, until one cannot be corrected."""
    lines = text.split("\n")
    for _ in range(_MOST_MISTAKES):
        if not isinstance(error, tomli.TOMLDecodeError):
            if not isinstance(error, RecursionError):
                yield None, "a number in this file is too long", None
            return
        place, reason = _locate(error, lines)
        if lines[place.line - 1].startswith("```"):
            yield place, "this line is Markdown, copied along with the TOML", "delete it"
            return
        mended = _mend(lines[place.line - 1], place)
        if mended is None:
            yield place, _REASONS.get(reason, reason[:1].lower() + reason[1:]), None
            return
        place, message, lines[place.line - 1] = mended
        yield place, message, f"write: {lines[place.line - 1].strip()}"
        try:
            tomli.loads("\n".join(lines))
        except (ValueError, RecursionError) as later:
            error = later
        else:
            return


def _locate(error: tomli.TOMLDecodeError, lines: list[str]) -> tuple[Place, str]:
    if error.pos < len(error.doc):
        return Place(error.lineno, error.colno, 1), error.msg
    line = max((n for n, written in enumerate(lines, 1) if written.strip()), default=1)
    return Place(line, len(lines[line - 1]) + 1, 1), error.msg


def _mend(line: str, place: Place) -> tuple[Place, str, str] | None:
    """Return the place, message and corrected line of the first fix that makes a line parse."""
    if len(line) > _LONGEST_LINE or _parses(line):
        return None
    for fix in _FIXES:
        match = re.search(fix.pattern, line)
        if match and _parses(corrected := re.sub(fix.pattern, fix.correction, line)):
            return (
                Place(place.line, match.start("at") + 1, len(match["at"])),
                fix.message,
                corrected,
            )
    # One row of a list that runs over several lines is no TOML by itself.
    if match := re.search(_FIXES[0].pattern, line):
        corrected = re.sub(_FIXES[0].pattern, _FIXES[0].correction, line)
        return Place(place.line, match.start() + 1, 1), _FIXES[0].message, corrected
    return None


def _parses(line: str) -> bool:
    try:
        tomli.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
