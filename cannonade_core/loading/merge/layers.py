"""What files say about one key, in order, and what the operators among them mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cannonade_core.loading.files.toml_document import Document, Severity
from cannonade_core.loading.schema.reserved import OPERATOR_TABLES, OPERATORS
from cannonade_core.loading.schema.reserved import RESERVED as RESERVED
from cannonade_core.loading.wording import Key, listed, spelt
from cannonade_core.sim.values.problem import Problem

HEADING_KEYS = ("extends", "abstract", "renamed_from")


class Layer(NamedTuple):
    """What one file says about one key. It `amends` if the file is a patch or has a parent."""

    value: Any
    document: Document
    key: Key
    amends: bool = False

    def into(self, part: str | int) -> "Layer":
        """What the same file says one level down."""
        return Layer(self.value[part], self.document, (*self.key, part), self.amends)

    def items(self) -> "list[Layer]":
        """The items of a list. Nothing merges into those."""
        return [self.into(index)._replace(amends=False) for index in range(len(self.value))]

    @property
    def words(self) -> set[str]:
        """The operators in an operator table."""
        return set(self.value) if self.is_operator else set()

    @property
    def is_operator(self) -> bool:
        """Whether the value is an operator table."""
        return isinstance(self.value, dict) and not OPERATORS.isdisjoint(self.value)

    @property
    def is_table(self) -> bool:
        """Whether the value is a table that merges."""
        return isinstance(self.value, dict) and OPERATORS.isdisjoint(self.value)

    @property
    def replaces(self) -> bool:
        """Whether nothing said before this step still counts."""
        return not isinstance(self.value, dict) or "replace" in self.value or "delete" in self.value


@dataclass(frozen=True)
class Mistake:
    """Something wrong at a key of an entry, before it is known which file is to blame."""

    key: Key
    code: str
    message: str
    hint: str | None
    layers: Sequence[Layer]
    at_value: bool = False
    severity: Severity = "error"
    fault: Problem | None = None
    """Set if a validator's code failed. The problem is then in that code."""

    def problem(self, culprit: Document | None = None) -> Problem:
        """Pointing into the culprit, or else at the last file that wrote the value."""
        if self.fault:
            return self.fault
        written = [layer for layer in self.layers if layer.document.file is not None]
        layer = next((s for s in reversed(written) if culprit in (None, s.document)), None)
        document = layer.document if layer else culprit or self.layers[-1].document
        # A culprit that never wrote the value is shown at the nearest key, or else at its first.
        keys = [*(document.data or ())]
        nearest = self.key if not keys or not self.key or self.key[0] in keys else (keys[0],)
        return document.problem(
            self.code,
            self.message,
            self.hint,
            key=layer.key if layer else nearest,
            at_value=self.at_value and layer is not None,
            severity=self.severity,
        )


def by_key(tables: Sequence[Layer]) -> dict[str, list[Layer]]:
    """What some tables say about each of their keys."""
    written: dict[str, list[Layer]] = {}
    for table in tables:
        _, document, key, amends = table
        for name, value in table.value.items():
            written.setdefault(name, []).append(Layer(value, document, (*key, name), amends))
    return written


def layers_at(origins: Mapping[Key, Sequence[Layer]], key: Key) -> Sequence[Layer]:
    """The steps that made a value. If no file wrote it, those of the nearest table round it."""
    for depth in range(len(key), -1, -1):
        layers = origins.get(key[:depth], ())
        if any(layer.document.file is not None for layer in layers):
            return [layer._replace(key=(*layer.key, *key[depth:])) for layer in layers]
    return origins[()]


def operator_error(operator: dict[str, Any]) -> tuple[str, str, str | None] | None:
    """What is wrong with an operator table, if anything: the key at fault, message and hint."""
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
    return isinstance(value, int | float) and not isinstance(value, bool)


def selects(layer: Layer) -> bool:
    """Whether a step is from a patch with `select`, which cannot know what each entry holds."""
    return layer.document.path.rpartition("/")[0].lower() == "patches"


def only_adjusts(layer: Layer) -> bool:
    """Whether a step holds nothing but operators that need a value to work on."""
    if layer.is_table:
        return bool(layer.value) and all(only_adjusts(layer.into(part)) for part in layer.value)
    return layer.is_operator and "replace" not in layer.value
