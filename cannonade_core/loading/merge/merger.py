"""Steps into a value: an entry's parent, its own file and its patches, folded key by key.

The fold walks the model's shape beside the data. So an operator can work on a default, a name is
resolved as seen from the file that wrote it, and a number is rounded only once it is final.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.defaults import default_of, unwritten
from cannonade_core.loading.merge.field_types import (
    Choice,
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
from cannonade_core.loading.merge.layers import (
    OPERATORS,
    RESERVED,
    Mistake,
    Step,
    by_key,
    is_number,
    only_adjusts,
    selects,
    steps_at,
)
from cannonade_core.loading.merge.leaves import items_of, scalar
from cannonade_core.loading.merge.operators import calculate
from cannonade_core.loading.merge.resolver import Names
from cannonade_core.loading.merge.trace import MOST_MISTAKES, UNSET, Enough, Notes
from cannonade_core.loading.validate.misplaced_keys import advice
from cannonade_core.loading.validate.pydantic_errors import complaints
from cannonade_core.loading.wording import Key, closest, dotted, singular, suggestion
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Ref

Model = TypeVar("Model", bound=BaseModel)
_TYPOS = ("unknown-key", "unknown-kind", "bad-operator")


class Fold:
    """Folds one entry. All that it learns on the way is in its `notes`."""

    def __init__(self, shapes: Shapes, names: Names | None = None) -> None:
        self._shapes = shapes
        self._names = names
        self.notes = Notes(names)
        self._misspelt: set[Key] = set()

    def model(
        self, model: type[Model], steps: Sequence[Step], noun: str, **given: object
    ) -> Model | None:
        """The validated model, or None with the reasons in the notes."""
        try:
            return self._model(model, steps, noun, (), given)
        except Enough:
            message = f"checking stopped here, after {MOST_MISTAKES} problems in one entry"
            last = replace(self.notes.mistakes[-1], code="too-many-problems", severity="error")
            self.notes.mistakes.append(replace(last, message=message, hint=None))
            return None

    def _model(
        self,
        model: type[Model],
        steps: Sequence[Step],
        noun: str,
        key: Key,
        given: dict[str, object],
    ) -> Model | None:
        self.notes.trail.setdefault(key, steps)
        known = len(self.notes.mistakes)
        data = self._fields(model, steps, key, noun) | given
        spoilt = [m.key for m in self.notes.mistakes[known:] if m.severity == "error"]
        try:
            result = model.model_validate(data)
        except ValidationError as error:
            for within, code, message, hint in complaints(error, data, noun):
                at = (*key, *within)
                if at not in self._misspelt and all(other[: len(at)] != at for other in spoilt):
                    steps_there = steps_at(self.notes.trail, at)
                    is_scalar = code != "missing-key" and not steps_there[-1].is_table
                    self.notes.complain(at, code, message, hint, steps_there, at_value=is_scalar)
            return None
        return None if spoilt else result

    def value(self, shape: Shape, steps: Sequence[Step], key: Key, default: Step | None) -> Any:
        """The value at one key, as pydantic takes it, or `UNSET`."""
        self.notes.trail[key] = steps
        if len(steps) == 1 and not isinstance(steps[0].value, (dict, list)):
            shape = (
                self._shapes.choose(shape, steps[0].value) if isinstance(shape, Choice) else shape
            )
            return scalar(self.notes, shape, steps[0], key)
        live = self.notes.live(steps, key)
        if not live:
            return UNSET
        builds_on_default = live[0].is_operator or (live[0].is_table and live[0].amends)
        if default and builds_on_default:
            live = self.notes.live([default, *live], key)
        if isinstance(shape, Choice):
            said = {n: s[-1].value for n, s in by_key(live).items()} if live[0].is_table else None
            shape = self._shapes.choose(shape, live[0].value if said is None else said)
        if live[-1].is_table and all(step.is_table for step in live):
            return self._table(shape, live, key)
        if isinstance(live[0].value, list) or {"append", "remove"} & live[0].words:
            return self._list(shape, live, key)
        if len(live) > 1 or live[0].is_operator:
            number = calculate(shape, live, key)
            self.notes.mistakes += [number] if isinstance(number, Mistake) else []
            return UNSET if isinstance(number, Mistake) else number
        return scalar(self.notes, shape, live[0], key)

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
                return self.notes.complain(
                    key, "bad-operator", message, hint, [steps[-1].into(word)]
                )
        return scalar(self.notes, shape, steps[-1], key)

    def _fields(
        self, model: type[BaseModel], steps: Sequence[Step], key: Key, noun: str
    ) -> dict[str, Any]:
        fields = self._shapes.keys(model)
        said = by_key(steps)
        self.notes.tables[key] = model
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
                self.notes.trail[(*key, name)] = mine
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
        default, known = defaults[field], len(self.notes.mistakes)
        value = self.value(field.shape, steps, key, default) if steps else UNSET
        if value is UNSET and default and field.links_default and len(self.notes.mistakes) == known:
            return self.value(field.shape, [*steps, default], key, None)
        return value

    def _stray(self, model: type[BaseModel], steps: Sequence[Step], key: Key, noun: str) -> None:
        here, name = key[:-1], str(key[-1])
        self._misspelt.add((*here, closest(name, self._shapes.keys(model)) or ""))
        hint = advice(name, here, self.notes.tables, self._shapes, self._names)
        for step in steps:
            if step.document.file is not None:
                self.notes.complain(key, "unknown-key", f'{noun} has no "{name}"', hint, [step])

    def _labelled(self, shape: Labelled, steps: Sequence[Step], key: Key) -> dict[str, Any]:
        said = by_key(steps)
        if isinstance(shape.label, Ref):
            said = self._by_meaning(shape.label, steps, key)
        for word in sorted(RESERVED.intersection(said)) if shape.value != Free() else ():
            message = f'"{word}" is a reserved word, so it cannot be a label'
            self.notes.complain((*key, word), "reserved-word", message, None, said.pop(word))
        data = {}
        for label, mine in said.items():
            here = (*key, label)
            if mine[0].value == {"delete": True} and not selects(mine[0]):
                message = f'{dotted(key)} has no "{label}" to delete'
                hint = suggestion(label, set(said) - {label}, "labels")
                self.notes.complain(here, "no-effect", message, hint, mine[:1], severity="warning")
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
                meant = scalar(self.notes, label, inner._replace(value=written), (*key, written))
                if meant is not UNSET:
                    said.setdefault(meant, []).append(inner)
        return said

    def _labelled_value(self, shape: Shape, steps: Sequence[Step], key: Key) -> Any:
        live = self.notes.live(steps, key)
        known = len(self.notes.mistakes), len(self.notes.references)
        if isinstance(shape, Slot) and live and all(step.is_table for step in live):
            value = self._slot(shape.base, live, key, str(key[-1]))
        else:
            # A resource that is not listed counts as 0.
            zero = unwritten(0) if isinstance(shape, Plain) and shape.type in (int, float) else None
            value = self.value(shape, live, key, zero)
        self.notes.trail[key] = steps
        # A patch by tag that scales one slot leaves alone the entries that lack the slot.
        if all(selects(s) and only_adjusts(s) and not s.words & {"add", "append"} for s in live):
            mistakes = self.notes.mistakes
            mistakes[known[0] :] = [m for m in mistakes[known[0] :] if m.code in _TYPOS]
            del self.notes.references[known[1] :], self.notes.trail[key]
            return UNSET
        return value

    def _slot(
        self, base: type[Mechanic], steps: Sequence[Step], key: Key, label: str | None
    ) -> Any:
        assert self._names
        self.notes.trail.setdefault(key, steps)
        kinds = [step.into("kind") for step in steps if "kind" in step.value]
        if written := self.notes.live(kinds, (*key, "kind")):
            self.notes.trail[(*key, "kind")] = kinds
            source = written[-1]
        elif implied := label or self._names.kind_of(base):
            source = steps[0]._replace(value=implied)
        else:
            message = f'{dotted(key)} needs a "kind": the name of a {singular(base.registry)}'
            return self.notes.complain(key, "missing-key", message, None, steps)
        answer = self.notes.ask(base.registry, source, (*key, "kind"), at_value=bool(written))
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
            return scalar(self.notes, shape, steps[0], key)
        shapes = shape.shapes if isinstance(shape, Items) else (Free(),)
        items = items_of(self.notes, steps, key, partial(self._meaning, shapes[-1], key))
        if items is None:
            return UNSET
        values = [
            self.value(shapes[min(index, len(shapes) - 1)], [item], (*key, index), None)
            for index, item in enumerate(items)
        ]
        return UNSET if any(value is UNSET for value in values) else values

    def _meaning(self, shape: Shape, key: Key, item: Step) -> str:
        # Aside, since a name that is removed is no reference.
        aside = Fold(self._shapes, self._names)
        value = aside.value(shape, [item], key, None)
        self.notes.asked |= aside.notes.asked
        return repr(item.value if value is UNSET else float(value) if is_number(value) else value)


def _recast(steps: Sequence[Step], since: Document, keys: Collection[str]) -> list[Step]:
    """A slot whose kind is changed keeps those earlier values that the new kind takes."""
    index = next(index for index, step in enumerate(steps) if step.document is since)
    kept = [
        s._replace(value={k: v for k, v in s.value.items() if k in keys}) for s in steps[:index]
    ]
    return [*kept, *steps[index:]]
