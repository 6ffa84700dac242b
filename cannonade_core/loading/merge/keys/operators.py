"""Operator tables such as `{ multiply = 2 }`: checking them, and doing their arithmetic."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from cannonade_core.loading.merge.keys.layers import Layer, Mistake, PlainTable
from cannonade_core.loading.schema.field_types import Plain, Shape
from cannonade_core.loading.schema.reserved import OPERATOR_TABLES, OPERATORS
from cannonade_core.loading.wording import Key, dotted, listed, spelt

_WORDS = {"multiply", "add"}


def operator_error(operator: dict[str, Any]) -> tuple[str, str, str | None] | None:
    """Return the key at fault, a message and a hint, if an operator table is malformed."""
    if operator.keys() <= _WORDS and all(map(is_number, operator.values())):
        return None
    first = next(word for word in operator if word in OPERATORS)
    allowed = next(words for words in OPERATOR_TABLES if first in words)
    for word, operand in operator.items():
        if word not in allowed:
            hint = f"this table may hold only {listed(sorted(allowed))}"
            return word, f'"{word}" cannot stand beside the operator "{first}"', hint
        if word == "delete" and operand is not True:
            return word, f"delete takes only true, not {spelt(operand)}", "or leave the line out"
        if word in ("multiply", "add") and not is_number(operand):
            return word, f"{word} takes a number, not {spelt(operand)}", None
        if word in ("remove", "append") and not isinstance(operand, list):
            return word, f"{word} takes a list", f"write: {word} = [{spelt(operand)}]"
    return None


def is_number(value: object) -> bool:
    """Whether a value is a number, which `true` is not."""
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def with_plain_tables(layers: Sequence[Layer], must_be_table: bool) -> Sequence[Layer]:
    """For a free table: take as plain keys those that cannot be meant as operators.

    `must_be_table` is for `[extra]` and `[extra.<mod>]`, which hold nothing but tables.
    """
    marked: list[Layer] = []
    for layer in layers:
        if layer.is_operator and not _can_operate(layer, marked, must_be_table):
            layer = layer._replace(value=PlainTable(layer.value))
        marked.append(layer)
    return marked


def _can_operate(layer: Layer, earlier: Sequence[Layer], must_be_table: bool) -> bool:
    if operator_error(layer.value):
        return False
    if "delete" in layer.value:
        return layer.amends
    if "replace" in layer.value:
        return not must_be_table or isinstance(layer.value["replace"], dict)
    if must_be_table or (earlier and earlier[-1].is_table):
        return False
    return layer.amends or not layer.words & _WORDS


def apply_arithmetic(shape: Shape, layers: Sequence[Layer], key: Key) -> float | Mistake:
    """Apply operators to the first layer's number. A whole-number field rounds once, half up."""
    first, *operators = layers
    if first.is_operator:
        message = f"{dotted(key)} has no value yet for this operator to work on"
        return Mistake(key, "no-value", message, "give it a number", [first], at_value=True)
    for layer in operators:
        if not (layer.words & _WORDS and is_number(first.value)):
            word = next(iter(layer.value), "")
            message = f"{word} cannot change {dotted(key)}, which is {spelt(first.value)}"
            return Mistake(key, "bad-operator", message, None, [layer], at_value=True)
    for operand in (first.value, *(n for layer in operators for n in layer.value.values())):
        if not math.isfinite(operand):
            message = f"{dotted(key)} must be a finite number, not {spelt(operand)}"
            return Mistake(key, "out-of-range", message, None, layers, at_value=True)
    # In decimal, as written: 10 x 1.15 is 11.5 and rounds up, which in binary it does not.
    total = _exact(first.value)
    for layer in operators:
        total = total * _exact(layer.value.get("multiply", 1)) + _exact(layer.value.get("add", 0))
        if not -(2**63) < total < 2**63:
            message = f"this makes {dotted(key)} too large a number"
            return Mistake(key, "out-of-range", message, None, [layer], at_value=True)
    wanted = shape.type if isinstance(shape, Plain) else None
    if wanted is int or (wanted is not float and total == int(total)):
        return total if isinstance(total, int) else math.floor(total + Decimal("0.5"))
    return float(total)


def _exact(number: float) -> int | Decimal:
    return number if isinstance(number, int) else Decimal(repr(number))
