"""Steps into a value: an entry's parent, its own file and its patches, folded key by key.

The fold walks the model's shape beside the data. So an operator can work on a default, a name is
resolved as seen from the file that wrote it, and a number is rounded only once it is final.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from cannonade_core.loading.arithmetic import calculate
from cannonade_core.loading.defaults import default_of, unwritten
from cannonade_core.loading.documents import Document, Severity
from cannonade_core.loading.judging import complaints
from cannonade_core.loading.names import ASSETS, Answer, Names, Question
from cannonade_core.loading.shapes import (
    Choice,
    File,
    Free,
    Items,
    KeyShape,
    Labelled,
    Plain,
    Shape,
    Shapes,
    Slot,
    Table,
    is_plain,
)
from cannonade_core.loading.steps import (
    OPERATORS,
    RESERVED,
    Mistake,
    Step,
    by_key,
    flaw_of,
    is_number,
    only_adjusts,
    selects,
    steps_at,
)
from cannonade_core.loading.strays import advice
from cannonade_core.loading.wording import Key, closest, dotted, singular, spelt, suggestion
from cannonade_core.sim.definition import Asset, Ref
from cannonade_core.sim.mechanic import Mechanic

Model = TypeVar("Model", bound=BaseModel)
UNSET: Any = object()
_MOST_MISTAKES = 100
_TYPOS = ("unknown-key", "unknown-kind", "bad-operator")


class _Enough(Exception):
    """So many mistakes that the file is something else, and each would cost a suggestion."""


class Fold:
    """Folds one entry, and keeps all that it learns on the way."""

    def __init__(self, shapes: Shapes, names: Names | None = None) -> None:
        self._shapes = shapes
        self._names = names
        self.mistakes: list[Mistake] = []
        self.trail: dict[Key, Sequence[Step]] = {}
        self.asked: dict[Question, Answer] = {}
        self.references: list[tuple[Key, str, str]] = []
        self.overwritten: list[tuple[Key, Step, Step]] = []
        self._misspelt: set[Key] = set()
        self._tables: dict[Key, type[BaseModel]] = {}

    def model(
        self, model: type[Model], steps: Sequence[Step], noun: str, **given: object
    ) -> Model | None:
        """The validated model, or None with the reasons in `mistakes`."""
        try:
            return self._model(model, steps, noun, (), given)
        except _Enough:
            message = f"checking stopped here, after {_MOST_MISTAKES} problems in one entry"
            last = replace(self.mistakes[-1], code="too-many-problems", severity="error")
            self.mistakes.append(replace(last, message=message, hint=None))
            return None

    def _model(
        self,
        model: type[Model],
        steps: Sequence[Step],
        noun: str,
        key: Key,
        given: dict[str, object],
    ) -> Model | None:
        self.trail.setdefault(key, steps)
        known = len(self.mistakes)
        data = self._fields(model, steps, key, noun) | given
        spoilt = [m.key for m in self.mistakes[known:] if m.severity == "error"]
        try:
            result = model.model_validate(data)
        except ValidationError as error:
            for within, code, message, hint in complaints(error, data, noun):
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
        if len(steps) == 1 and not isinstance(steps[0].value, (dict, list)):
            shape = (
                self._shapes.choose(shape, steps[0].value) if isinstance(shape, Choice) else shape
            )
            return self._scalar(shape, steps[0], key)
        live = self.live(steps, key)
        if not live:
            return UNSET
        builds_on_default = live[0].is_operator or (live[0].is_table and live[0].amends)
        if default and builds_on_default:
            live = self.live([default, *live], key)
        if isinstance(shape, Choice):
            said = {n: s[-1].value for n, s in by_key(live).items()} if live[0].is_table else None
            shape = self._shapes.choose(shape, live[0].value if said is None else said)
        if live[-1].is_table and all(step.is_table for step in live):
            return self._table(shape, live, key)
        if isinstance(live[0].value, list) or {"append", "remove"} & live[0].words:
            return self._list(shape, live, key)
        if len(live) > 1 or live[0].is_operator:
            number = calculate(shape, live, key)
            self.mistakes += [number] if isinstance(number, Mistake) else []
            return UNSET if isinstance(number, Mistake) else number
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
        said = by_key(steps)
        self._tables[key] = model
        for name in self._shapes.linking(model):
            said.setdefault(name, [])
        data = {}
        strays = []
        for name, mine in said.items():
            field = fields.get(name)
            if field is None:
                strays.append(name)
            elif len(mine) == 1 and field.is_plain and type(mine[0].value) is not dict:
                # By far the most common case, and pydantic can take it from here.
                self.trail[(*key, name)] = mine
                data[name] = mine[0].value
            elif (value := self._field(field, mine, (*key, name))) is not UNSET:
                data[name] = value
        for name in strays:
            if name != "kind" or not issubclass(model, Mechanic):
                self._stray(model, said[name], (*key, name), noun)
        return data

    def _field(self, field: KeyShape, steps: Sequence[Step], key: Key) -> Any:
        defaults = self._shapes.defaults
        if field not in defaults:
            defaults[field] = default_of(field, self._names)
        default, known = defaults[field], len(self.mistakes)
        value = self.value(field.shape, steps, key, default) if steps else UNSET
        if value is UNSET and default and field.links_default and len(self.mistakes) == known:
            return self.value(field.shape, [*steps, default], key, None)
        return value

    def _stray(self, model: type[BaseModel], steps: Sequence[Step], key: Key, noun: str) -> None:
        here, name = key[:-1], str(key[-1])
        self._misspelt.add((*here, closest(name, self._shapes.keys(model)) or ""))
        hint = advice(name, here, self._tables, self._shapes, self._names)
        for step in steps:
            if step.document.file is not None:
                self._complain(key, "unknown-key", f'{noun} has no "{name}"', hint, [step])

    def _labelled(self, shape: Labelled, steps: Sequence[Step], key: Key) -> dict[str, Any]:
        said = by_key(steps)
        if isinstance(shape.label, Ref):
            said = self._by_meaning(shape.label, steps, key)
        for word in sorted(RESERVED.intersection(said)) if shape.value != Free() else ():
            message = f'"{word}" is a reserved word, so it cannot be a label'
            self._complain((*key, word), "reserved-word", message, None, said.pop(word))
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

    def _by_meaning(self, label: Ref, steps: Sequence[Step], key: Key) -> dict[str, list[Step]]:
        """Tables whose keys are names, which two files may spell in two ways."""
        said: dict[str, list[Step]] = {}
        for step in steps:
            for written in step.value:
                inner = step.into(written)
                meant = self._scalar(label, inner._replace(value=written), (*key, written))
                if meant is not UNSET:
                    said.setdefault(meant, []).append(inner)
        return said

    def _labelled_value(self, shape: Shape, steps: Sequence[Step], key: Key) -> Any:
        live = self.live(steps, key)
        known = len(self.mistakes), len(self.references)
        if isinstance(shape, Slot) and live and all(step.is_table for step in live):
            value = self._slot(shape.base, live, key, str(key[-1]))
        else:
            # A resource that is not listed counts as 0.
            zero = unwritten(0) if isinstance(shape, Plain) and shape.type in (int, float) else None
            value = self.value(shape, live, key, zero)
        self.trail[key] = steps
        # A patch by tag that scales one slot leaves alone the entries that lack the slot.
        if all(selects(s) and only_adjusts(s) and not s.words & {"add", "append"} for s in live):
            self.mistakes[known[0] :] = [m for m in self.mistakes[known[0] :] if m.code in _TYPOS]
            del self.references[known[1] :], self.trail[key]
            return UNSET
        return value

    def _slot(
        self, base: type[Mechanic], steps: Sequence[Step], key: Key, label: str | None
    ) -> Any:
        assert self._names
        self.trail.setdefault(key, steps)
        kinds = [step.into("kind") for step in steps if "kind" in step.value]
        if written := self.live(kinds, (*key, "kind")):
            self.trail[(*key, "kind")] = kinds
            source = written[-1]
        elif implied := label or self._names.kind_of(base):
            source = steps[0]._replace(value=implied)
        else:
            message = f'{dotted(key)} needs a "kind": the name of a {singular(base.registry)}'
            return self._complain(key, "missing-key", message, None, steps)
        answer = self._ask(base.registry, source, (*key, "kind"), at_value=bool(written))
        if answer is None or not isinstance(answer.target, type):
            return UNSET
        if len({label, *(str(step.value) for step in kinds)} - {None}) > 1:
            steps = _recast(steps, source.document, self._shapes.keys(answer.target))
        noun = f"the {answer.id.partition(':')[2]} {singular(base.registry)}"
        mechanic = self._model(answer.target, steps, noun, key, {})
        if mechanic is None:
            return UNSET
        mechanic._bind(answer.id, label or str(key[-1]))
        return mechanic

    def _list(self, shape: Shape, steps: Sequence[Step], key: Key) -> Any:
        as_written = is_plain(shape) or not isinstance(shape, Items | Free)
        if as_written and len(steps) == 1 and not steps[0].is_operator:
            return self._scalar(shape, steps[0], key)
        shapes = shape.shapes if isinstance(shape, Items) else (Free(),)
        items: list[Step] = []
        for step in steps:
            if isinstance(step.value, list):
                items = step.items()
            elif not step.words & {"remove", "append"}:
                message = f"{dotted(key)} is a list, so it takes only remove and append"
                return self._complain(key, "bad-operator", message, None, [step], at_value=True)
            else:
                if "remove" in step.value:
                    items = self._without(items, step.into("remove").items(), shapes[-1], key)
                items += step.into("append").items() if "append" in step.value else []
        values = [
            self.value(shapes[min(index, len(shapes) - 1)], [item], (*key, index), None)
            for index, item in enumerate(items)
        ]
        return UNSET if any(value is UNSET for value in values) else values

    def _without(
        self, items: list[Step], unwanted: list[Step], shape: Shape, key: Key
    ) -> list[Step]:
        # Names are compared by what they mean, and a name that is removed is no reference.
        aside = Fold(self._shapes, self._names)

        def meaning(step: Step) -> str:
            value = aside.value(shape, [step], key, None)
            return repr(
                step.value if value is UNSET else float(value) if is_number(value) else value
            )

        held, gone = [*map(meaning, items)], {meaning(step): step for step in unwanted}
        self.asked |= aside.asked
        for absent in sorted(gone.keys() - held):
            if not selects(step := gone[absent]):
                message = f"{dotted(key)} has no {spelt(step.value)} to remove"
                others = (str(item.value) for item in items[:_MOST_MISTAKES])
                hint = suggestion(str(step.value), others, "items")
                self._complain(key, "no-effect", message, hint, [step], severity="warning")
        return [item for item, meant in zip(items, held, strict=True) if meant not in gone]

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
            example = spelt(value if isinstance(value, str) else "...")
            hint = f"write: {key[-1]} = {{ kind = {example} }}"
            return self._complain(key, "wrong-type", message, hint, [step], at_value=True)
        if isinstance(shape, Free) and isinstance(value, float) and not math.isfinite(value):
            message = f"{dotted(key)} must be a finite number, not {spelt(value)}"
            return self._complain(key, "out-of-range", message, None, [step], at_value=True)
        return value

    def _ask(
        self, kind: str, step: Step, key: Key, *, optional: bool = False, at_value: bool = True
    ) -> Answer | None:
        assert self._names
        if not isinstance(step.value, str):
            message = f"{dotted(key)} must be text in quotes, not {spelt(step.value)}"
            self._complain(key, "wrong-type", message, None, [step], at_value=True)
            return None
        question = Question(kind, step.value, step.document.mod)
        answer = self.asked[question] = self._names.answer(question)
        if answer.remark and (step.document.file is not None or not (answer.id or optional)):
            severity: Severity = "warning" if answer.id or optional else "error"
            steps = [step] if step.document.file else steps_at(self.trail, key[:-1])
            self._complain(key, *answer.remark, steps, at_value=at_value, severity=severity)
        return answer if answer.id else None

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
        if len(self.mistakes) >= _MOST_MISTAKES and self._tables:
            raise _Enough
        return UNSET


def _recast(steps: Sequence[Step], since: Document, keys: Collection[str]) -> list[Step]:
    """A slot whose kind is changed keeps those earlier values that the new kind takes."""
    index = next(index for index, step in enumerate(steps) if step.document is since)
    kept = [
        s._replace(value={k: v for k, v in s.value.items() if k in keys}) for s in steps[:index]
    ]
    return [*kept, *steps[index:]]
