"""Parsing the texts of `--set`, `--sweep` and `--balance`."""

import re
from decimal import Decimal

import tomli

from cannonade_core.lab.errors import BadCall

MOST_POINTS = 2_000
"""In a sweep, or in the grid of several."""

_NUMBER = re.compile(r"[-+]?(\d{1,15}\.?\d{0,15}|\.\d{1,15})([eE][-+]?\d{1,2})?")
# A separator inside quotes or brackets belongs to the value.
_ITEM = r"""(?:"[^"]*"|'[^']*'|\[[^\]]*\]|\{{[^}}]*\}}|[^{0}])+"""


def assignments(text: str, example: str) -> list[tuple[str, str]]:
    """Split "a=1;b=2" into paths and the texts of their values."""
    found = []
    for item in _items(text, ";") or [text]:
        path, _, value = (part.strip() for part in item.partition("="))
        if not path or not value:
            raise BadCall(f'"{item}" needs a path and a value, as in {example}')
        found.append((path, value))
    return found


def value_of(text: str) -> object:
    """Parse a TOML value. A word needs no quotes."""
    if _NUMBER.fullmatch(text):
        return _plain(Decimal(text))
    try:
        return tomli.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def sweep_values(text: str) -> list[object]:
    """Return the values of "from:to:step" or "a,b,c"."""
    if not re.match(r"[-+.\d][^:]*(:|\.\.|-\d+$)|:", text) or _NUMBER.fullmatch(text):
        values = [value_of(item) for item in _items(text, ",")]
        if not values:
            raise BadCall(f'"{text}" has no values; write from:to:step or a,b,c')
        return list({repr(value): value for value in values}.values())
    start, end, step = _numbers(text, "from:to:step", "0.5:3:0.5")
    if step == 0:
        raise BadCall(f'the step of "{text}" is 0; write from:to:step, as in 0.5:3:0.5')
    if (end - start) * step < 0:
        meant = f"{end}:{start}:{step}" if step > 0 else f"{start}:{end}:{-step}"
        raise BadCall(f'"{text}" steps away from its end; did you mean {meant}?')
    count = int((end - start) / step) + 1
    if count > MOST_POINTS:
        raise BadCall(f'"{text}" has {count:,} values, and the limit is {MOST_POINTS:,}')
    return [_plain(start + step * number) for number in range(count)]


def span(text: str) -> tuple[float, float]:
    """Return the ends of "from:to"."""
    low, high = _numbers(text, "from:to", "10:80")
    if low >= high:
        hint = f"did you mean {high}:{low}?" if low > high else "write from:to, as in 10:80"
        raise BadCall(f'"{text}" does not rise; {hint}')
    return _plain(low), _plain(high)


def _numbers(text: str, form: str, example: str) -> list[Decimal]:
    """In decimal, so that 0.1 three times is 0.3."""
    parts = [part.strip() for part in text.split(":")]
    if len(parts) != form.count(":") + 1 or not all(map(_NUMBER.fullmatch, parts)):
        hint = "write decimals with a point" if "," in text else f"write {form}, as in {example}"
        raise BadCall(f'"{text}" is not a range; {hint}')
    return [Decimal(part) for part in parts]


def _plain(number: Decimal) -> float:
    """A whole number is an int, which suits fields of both types."""
    return int(number) if number == int(number) else float(number)


def _items(text: str, separator: str) -> list[str]:
    return [item.strip() for item in re.findall(_ITEM.format(separator), text) if item.strip()]
