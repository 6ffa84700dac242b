"""`multiply` and `add`, carried out."""

import math
from collections.abc import Sequence
from decimal import ROUND_FLOOR, Decimal

from cannonade_core.loading.merge.layers import Layer, Mistake, is_number
from cannonade_core.loading.schema.field_types import Plain, Shape
from cannonade_core.loading.wording import Key, dotted, spelt

_WORDS = {"multiply", "add"}


def apply_arithmetic(shape: Shape, layers: Sequence[Layer], key: Key) -> float | Mistake:
    """A number with the operators that follow it. A whole-number field rounds once, half up."""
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
    total = Decimal(repr(first.value))
    for layer in operators:
        total *= Decimal(repr(layer.value.get("multiply", 1)))
        total += Decimal(repr(layer.value.get("add", 0)))
        if abs(total) >= 2**63:
            message = f"this makes {dotted(key)} too large a number"
            return Mistake(key, "out-of-range", message, None, [layer], at_value=True)
    if shape == Plain(int) or (shape != Plain(float) and total == int(total)):
        return int((total + Decimal("0.5")).to_integral_value(ROUND_FLOOR))
    return float(total)
