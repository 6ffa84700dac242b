"""Steps into a value: an entry's parent, its own file and its patches, folded key by key.

The fold walks the model's shape beside the data. So an operator can work on a default, a name is
resolved as seen from the file that wrote it, and a number is rounded only once it is final.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_FLOOR, Decimal
from itertools import islice
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from cannonade_core.loading.documents import Document, Severity
from cannonade_core.loading.judging import complaints
from cannonade_core.loading.names import ASSETS, Answer, Question
from cannonade_core.loading.shapes import (
    Choice,
    File,
    Free,
    Items,
    Labelled,
    Plain,
    Shape,
    Shapes,
    Slot,
    Table,
)
from cannonade_core.loading.steps import (
    HEADING_KEYS,
    OPERATORS,
    RESERVED,
    Mistake,
    Step,
    flaw_of,
    is_number,
    only_adjusts,
    selects,
    steps_at,
)
from cannonade_core.loading.wording import Key, closest, dotted, singular, spelt, suggestion
from cannonade_core.sim.definition import Asset, Ref
from cannonade_core.sim.mechanic import Mechanic

Model = TypeVar("Model", bound=BaseModel)
UNSET: Any = object()
_MOST_MISTAKES = 100


class Scope(Protocol):
    """What a fold may ask about the mods that are loaded."""

    def answer(self, question: Question) -> Answer:
        """What a name means."""

    def kind_of(self, mechanic: type[Mechanic]) -> str | None:
        """The full id under which a class is registered."""


class Fold:
    """Folds one entry, and keeps all that it learns on the way."""

    def __init__(self, shapes: Shapes, scope: Scope | None = None) -> None:
        self._shapes = shapes
        self._scope = scope
        self.mistakes: list[Mistake] = []
        self.trail: dict[Key, Sequence[Step]] = {}
        self.asked: dict[Question, Answer] = {}
        self.references: list[tuple[Key, str, str]] = []
        self.overwritten: list[tuple[Key, Step, Step]] = []
        self._misspelt: set[Key] = set()

    def model(
        self, model: type[Model], steps: Sequence[Step], noun: str, key: Key = (), **given: object
    ) -> Model | None:
        """The validated model, or None with the reasons in `mistakes`."""
        self.trail.setdefault(key, steps)
        known = len(self.mistakes)
        data = self._fields(model, steps, key, noun) | given
        spoilt = [m.key for m in self.mistakes[known:] if m.severity == "error"]
        try:
            result = model.model_validate(data)
        except ValidationError as error:
            for within, code, message, hint in islice(
                complaints(error, data, noun), _MOST_MISTAKES
            ):
                at = (*key, *within)
                if at not in self._misspelt and all(other[: len(at)] != at for other in spoilt):
                    steps_there = steps_at(self.trail, at)
                    is_scalar = code != "missing-key" and not steps_there[-1].is_table
                    self._complain(at, code, message, hint, steps_there, at_value=is_scalar)
            return None
        return None if spoilt else result

    def value(self, shape: Shape, steps: Sequence[Step], key: Key, default: Step | None) -> Any:
        """The value at one key, as pydantic takes it, or `UNSET`."""
        self.trail[key] = steps
        live = self.live(steps, key)
        if not live:
            return UNSET
        builds_on_default = live[0].is_operator or (live[0].is_table and live[0].amends)
        if default and builds_on_default:
            live = self.live([default, *live], key)
        if isinstance(shape, Choice):
            shape = self._choose(shape, live)
        if live[-1].is_table and all(step.is_table for step in live):
            return self._table(shape, live, key)
        if isinstance(live[0].value, list) or {"append", "remove"} & _words(live[0]):
            return self._list(shape, live, key)
        if len(live) > 1 or live[0].is_operator:
            return self._number(shape, live, key)
        return self._scalar(shape, live[0], key)

    def live(self, steps: Sequence[Step], key: Key) -> Sequence[Step]:
        """The steps that still count, after those that replace or delete."""
        if len(steps) == 1 and not steps[0].is_operator:
            return steps
        live: list[Step] = []
        for step in steps:
            if step.is_operator and (flaw := flaw_of(step.value)):
                self._complain(key, "bad-operator", *flaw[1:], [step.into(flaw[0])])
            elif step.replaces or (step.is_table and live and not live[-1].is_table):
                self.overwritten += [(key, earlier, step) for earlier in live]
                if not step.is_operator:
                    live = [step]
                elif "replace" in step.value:
                    live = [*self.live([step.into("replace")._replace(amends=False)], key)]
                else:
                    live = []
            else:
                live.append(step)
        return live

    def _table(self, shape: Shape, steps: Sequence[Step], key: Key) -> Any:
        match shape:
            case Table(model):
                return self._fields(model, steps, key, dotted(key))
            case Slot(base):
                return self._slot(base, steps, key, None)
            case Labelled():
                return self._labelled(shape, steps, key)
            case Free() | Plain(type=None):
                return self._labelled(Labelled(Plain(), Free()), steps, key)
        for word in steps[-1].value:
            if best := closest(word, OPERATORS):
                message, hint = f'there is no operator "{word}"', f'did you mean "{best}"?'
                return self._complain(key, "bad-operator", message, hint, [steps[-1].into(word)])
        return self._scalar(shape, steps[-1], key)

    def _fields(
        self, model: type[BaseModel], steps: Sequence[Step], key: Key, noun: str
    ) -> dict[str, Any]:
        fields = self._shapes.keys(model)
        said = _by_key(steps)
        if issubclass(model, Mechanic):
            said.pop("kind", None)
        data = {}
        for name, field in fields.items():
            if name not in said and not field.links_default:
                continue
            here, mine, default = (*key, name), said.pop(name, []), None
            if field.links_default or any(isinstance(step.value, dict) for step in mine):
                default = self._default(field.info.get_default, field.mod)
            known = len(self.mistakes)
            value = self.value(field.shape, mine, here, default) if mine else UNSET
            if value is UNSET and default and field.links_default and len(self.mistakes) == known:
                value = self.value(field.shape, [*mine, default], here, None)
            if value is not UNSET:
                data[name] = value
        for name, mine in islice(said.items(), _MOST_MISTAKES):
            writable = [*fields.keys() - {"id"}, *HEADING_KEYS] if "id" in fields else [*fields]
            writable += ["kind"] if issubclass(model, Mechanic) else []
            self._misspelt.add((*key, closest(name, writable) or ""))
            message, hint = f'{noun} has no "{name}"', suggestion(name, writable, "keys")
            for step in mine:
                if step.document.file is not None:
                    self._complain((*key, name), "unknown-key", message, hint, [step])
        return data

    def _labelled(self, shape: Labelled, steps: Sequence[Step], key: Key) -> dict[str, Any]:
        said: dict[str, list[Step]] = {}
        for step in steps:
            for written in step.value:
                inner = step.into(written)
                label = self._scalar(shape.label, inner._replace(value=written), (*key, written))
                if written in RESERVED and shape.value != Free():
                    message = f'"{written}" is a reserved word, so it cannot be a label'
                    self._complain((*key, written), "reserved-word", message, None, [inner])
                elif label is not UNSET:
                    said.setdefault(label, []).append(inner)
        data = {}
        for label, mine in said.items():
            here = (*key, label)
            if mine[0].value == {"delete": True} and not selects(mine[0]):
                message = f'{dotted(key)} has no "{label}" to delete'
                hint = suggestion(label, set(said) - {label}, "labels")
                self._complain(here, "no-effect", message, hint, mine[:1], severity="warning")
            value = self._labelled_value(shape.value, mine, here)
            if value is not UNSET:
                data[label] = value
        return data

    def _labelled_value(self, shape: Shape, steps: Sequence[Step], key: Key) -> Any:
        # A patch by tag that scales one slot leaves alone the entries that lack the slot.
        if all(selects(step) and only_adjusts(step) for step in steps):
            adds = any({"add", "append"} & _words(step) for step in steps)
            if isinstance(shape, Slot) and steps[0].is_table:
                known = len(self.mistakes)
                self._slot(shape.base, steps, key, str(key[-1]))
                typos = ("unknown-key", "unknown-kind", "bad-operator")
                self.mistakes[known:] = [m for m in self.mistakes[known:] if m.code in typos]
                self.references = [r for r in self.references if r[0][: len(key)] != key]
            if not adds:
                return UNSET
        if isinstance(shape, Slot):
            self.trail[key] = steps
            live = self.live(steps, key)
            if live and all(step.is_table for step in live):
                return self._slot(shape.base, live, key, str(key[-1]))
            return self.value(shape, live, key, None) if live else UNSET
        # A resource that is not listed counts as 0.
        is_amount = shape in (Plain(int), Plain(float))
        return self.value(
            shape, steps, key, self._default(lambda **_: 0, "") if is_amount else None
        )

    def _slot(
        self, base: type[Mechanic], steps: Sequence[Step], key: Key, label: str | None
    ) -> Any:
        assert self._scope
        self.trail.setdefault(key, steps)
        kinds = _by_key(steps).get("kind", [])
        if written := self.live(kinds, (*key, "kind")):
            self.trail[(*key, "kind")] = kinds
            source = written[-1]
        elif implied := label or self._scope.kind_of(base):
            source = steps[0]._replace(value=implied)
        else:
            message = f'{dotted(key)} needs a "kind": the name of a {singular(base.registry)}'
            return self._complain(key, "missing-key", message, None, steps)
        answer = self._ask(base.registry, source, (*key, "kind"), at_value=bool(written))
        if answer is None or not isinstance(answer.target, type):
            return UNSET
        noun = f"the {answer.id.partition(':')[2]} {singular(base.registry)}"
        mechanic = self.model(answer.target, steps, noun, key)
        if mechanic is None:
            return UNSET
        mechanic._bind(answer.id, label or str(key[-1]))
        return mechanic

    def _list(self, shape: Shape, steps: Sequence[Step], key: Key) -> Any:
        as_written = _is_plain(shape) or not isinstance(shape, Items | Free)
        if as_written and len(steps) == 1 and not steps[0].is_operator:
            return self._scalar(shape, steps[0], key)
        shapes = shape.shapes if isinstance(shape, Items) else (Free(),)
        items: list[Step] = []
        for step in steps:
            if isinstance(step.value, list):
                items = _items(step)
            elif not _words(step) & {"remove", "append"}:
                message = f"{dotted(key)} is a list, so it takes only remove and append"
                return self._complain(key, "bad-operator", message, None, [step], at_value=True)
            else:
                for unwanted in _items(step.into("remove")) if "remove" in step.value else ():
                    items = self._without(items, unwanted, shapes[-1], key)
                items += _items(step.into("append")) if "append" in step.value else []
        values = [
            self.value(shapes[min(index, len(shapes) - 1)], [item], (*key, index), None)
            for index, item in enumerate(items)
        ]
        return UNSET if any(value is UNSET for value in values) else values

    def _without(self, items: list[Step], unwanted: Step, shape: Shape, key: Key) -> list[Step]:
        # Names are compared by what they mean, and a name that is removed is no reference.
        meaning = Fold(self._shapes, self._scope)
        gone = meaning.value(shape, [unwanted], key, None)
        kept = [
            item
            for item in items
            if item.value != unwanted.value
            and (gone is UNSET or meaning.value(shape, [item], key, None) != gone)
        ]
        self.asked |= meaning.asked
        if len(kept) == len(items) and not selects(unwanted):
            message = f"{dotted(key)} has no {spelt(unwanted.value)} to remove"
            hint = suggestion(str(unwanted.value), (str(item.value) for item in items), "items")
            self._complain(key, "no-effect", message, hint, [unwanted], severity="warning")
        return kept

    def _number(self, shape: Shape, steps: Sequence[Step], key: Key) -> Any:
        first = steps[0]
        if first.is_operator:
            message = f"{dotted(key)} has no value yet for this operator to work on"
            return self._complain(
                key, "no-value", message, "give it a number", [first], at_value=True
            )
        stray = next((s for s in steps[1:] if not _words(s) & {"multiply", "add"}), None)
        if stray or not is_number(first.value):
            step = stray or steps[1]
            word = next(iter(step.value), "")
            message = f"{word} cannot change {dotted(key)}, which is {spelt(first.value)}"
            return self._complain(key, "bad-operator", message, None, [step], at_value=True)
        operands = [first.value, *(n for step in steps[1:] for n in step.value.values())]
        if not all(map(math.isfinite, operands)):
            return next(number for number in operands if not math.isfinite(number))
        # In decimal, as written: 10 x 1.15 is 11.5 and rounds up, which in binary it does not.
        total = Decimal(repr(first.value))
        for step in steps[1:]:
            total *= Decimal(repr(step.value.get("multiply", 1)))
            total += Decimal(repr(step.value.get("add", 0)))
            if abs(total) >= 2**63:
                message = f"this makes {dotted(key)} too large a number"
                return self._complain(key, "out-of-range", message, None, [step], at_value=True)
        if shape == Plain(int) or (shape != Plain(float) and total == int(total)):
            return int((total + Decimal("0.5")).to_integral_value(ROUND_FLOOR))
        return float(total)

    def _scalar(self, shape: Shape, step: Step, key: Key) -> Any:
        value = step.value
        if isinstance(shape, Ref) and isinstance(value, str) and value not in shape.also:
            answer = self._ask(shape.kind, step, key, optional=shape.optional)
            if answer and not shape.optional:
                self.references.append((key, shape.kind, answer.id))
                self.trail.setdefault(key, [step])
            return answer.id if answer else value if shape.optional else UNSET
        if isinstance(shape, File) and not isinstance(value, Asset):
            answer = self._ask(ASSETS, step, key)
            return answer.target if answer else UNSET
        if isinstance(shape, Slot):
            message = f"{dotted(key)} must be a table, not {spelt(value)}"
            hint = (
                f"write: {key[-1]} = {{ kind = {spelt(value)} }}"
                if isinstance(value, str)
                else None
            )
            return self._complain(key, "wrong-type", message, hint, [step], at_value=True)
        if isinstance(shape, Free) and isinstance(value, float) and not math.isfinite(value):
            message = f"{dotted(key)} must be a finite number, not {spelt(value)}"
            return self._complain(key, "out-of-range", message, None, [step], at_value=True)
        return value

    def _ask(
        self, kind: str, step: Step, key: Key, *, optional: bool = False, at_value: bool = True
    ) -> Answer | None:
        assert self._scope
        if not isinstance(step.value, str):
            message = f"{dotted(key)} must be text in quotes, not {spelt(step.value)}"
            self._complain(key, "wrong-type", message, None, [step], at_value=True)
            return None
        question = Question(kind, step.value, step.document.mod)
        answer = self.asked[question] = self._scope.answer(question)
        if answer.remark and (step.document.file is not None or not (answer.id or optional)):
            severity: Severity = "warning" if answer.id or optional else "error"
            steps = (
                [step]
                if step.document.file is not None
                else [*steps_at(self.trail, key[:-1]), step]
            )
            self._complain(key, *answer.remark, steps, at_value=at_value, severity=severity)
        return answer if answer.id else None

    def _choose(self, choice: Choice, steps: Sequence[Step]) -> Shape:
        value = steps[0].value
        if steps[0].is_table:
            said = _by_key(steps)
            tables = [option for option in choice.options if isinstance(option, Table)]
            if choice.tag:
                tag = said[choice.tag][-1].value if choice.tag in said else None
                tables = [table for table in tables if self._has_tag(table, choice.tag, tag)]
            if tables:
                return max(tables, key=lambda t: len(self._shapes.keys(t.model).keys() & said))
        wanted: Any = {str: Ref | File, list: Items, dict: Labelled | Slot}.get(type(value), ())
        literals = [
            word
            for option in choice.options
            if isinstance(option, Plain)
            for word in getattr(option.type, "__args__", ())
        ]
        fitting = (o for o in choice.options if isinstance(o, wanted) and value not in literals)
        return next(fitting, Plain())

    def _has_tag(self, table: Table, name: str, tag: object) -> bool:
        return tag in getattr(self._shapes.keys(table.model)[name].info.annotation, "__args__", ())

    def _default(self, get_default: Callable[..., object], mod: str) -> Step | None:
        value = self._as_data(get_default(call_default_factory=True, validated_data={}))
        is_data = isinstance(value, str | int | float | list | dict)
        return Step(value, Document(mod, "", None, None), ()) if is_data else None

    def _as_data(self, value: object) -> object:
        """A default as TOML would have given it."""
        if isinstance(value, BaseModel):
            fields = self._shapes.keys(type(value)).items()
            data = {
                key: getattr(value, f.name) for key, f in fields if f.name in value.model_fields_set
            }
            if isinstance(value, Mechanic) and self._scope:
                data["kind"] = self._scope.kind_of(type(value))
            value = data
        if isinstance(value, Mapping):
            return {key: self._as_data(item) for key, item in value.items() if item is not None}
        if isinstance(value, tuple | list | frozenset):
            return [self._as_data(item) for item in value]
        return value

    def _complain(
        self,
        key: Key,
        code: str,
        message: str,
        hint: str | None,
        steps: Sequence[Step],
        *,
        at_value: bool = False,
        severity: Severity = "error",
    ) -> Any:
        self.mistakes.append(Mistake(key, code, message, hint, steps, at_value, severity))
        return UNSET


def _by_key(steps: Sequence[Step]) -> dict[str, list[Step]]:
    said: dict[str, list[Step]] = {}
    for step in steps:
        for name in step.value:
            said.setdefault(name, []).append(step.into(name))
    return said


def _items(step: Step) -> list[Step]:
    return [step.into(index)._replace(amends=False) for index in range(len(step.value))]


def _words(step: Step) -> set[str]:
    return set(step.value) if step.is_operator else set()


def _is_plain(shape: Shape) -> bool:
    """Whether pydantic can take a list as it is written."""
    return (
        all(map(_is_plain, shape.shapes)) if isinstance(shape, Items) else isinstance(shape, Plain)
    )
