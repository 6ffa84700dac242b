"""Merging an entry's parent, own file and patches into one table, key by key.

The merge walks the model's shape beside the data. So an operator can work on a default, a name is
resolved as seen from the file that wrote it, and a number is rounded only once it is final.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from cannonade_core.loading import limits
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.keys.layers import (
    Layer,
    Mistake,
    all_tables,
    by_key,
    default_of,
    layers_at,
    only_adjusts,
    selects,
    unwritten,
)
from cannonade_core.loading.merge.keys.misplaced_keys import advice
from cannonade_core.loading.merge.keys.operators import (
    apply_arithmetic,
    is_number,
    with_plain_tables,
)
from cannonade_core.loading.merge.keys.shared_keys import Plan, SharedKeys
from cannonade_core.loading.merge.keys.trace import UNSET, MergeTrace, TooManyErrors
from cannonade_core.loading.merge.keys.values import items_of, scalar
from cannonade_core.loading.merge.resolver import Resolver
from cannonade_core.loading.schema.field_types import (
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
    is_free,
    is_plain,
)
from cannonade_core.loading.schema.pydantic_errors import explain
from cannonade_core.loading.schema.reserved import OPERATORS, RESERVED
from cannonade_core.loading.wording import Key, dotted, singular
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Origin, Ref
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import closest, suggestion

Model = TypeVar("Model", bound=BaseModel)
_TYPOS = ("unknown-key", "unknown-kind", "bad-operator")


class Merger:
    """Merges one entry, and records its mistakes and origins in `trace`."""

    def __init__(
        self, shapes: Shapes, resolver: Resolver | None = None, shared: SharedKeys | None = None
    ) -> None:
        self._shared = shared
        self._shapes = shapes
        self._resolver = resolver
        self.trace = MergeTrace(resolver)
        self._misspelt: set[Key] = set()
        self._entry: tuple[str, ...] = ()

    def model(
        self, model: type[Model], layers: Sequence[Layer], noun: str, **given: object
    ) -> Model | None:
        """Return the validated model, or None with the reasons in the trace."""
        self._entry = getattr(model, "folder", ""), str(given.get("id", ""))
        try:
            return self._model(model, layers, noun, (), given)
        except TooManyErrors:
            message = f"checking stopped after {limits.PROBLEMS_PER_ENTRY} problems in one entry"
            last = replace(self.trace.mistakes[-1], code="too-many-problems", severity="error")
            self.trace.mistakes.append(replace(last, message=message, hint=None))
            return None

    def _model(
        self,
        model: type[Model],
        layers: Sequence[Layer],
        noun: str,
        key: Key,
        given: dict[str, object],
    ) -> Model | None:
        self.trace.origins.setdefault(key, layers)
        known = len(self.trace.mistakes)
        data = self._fields(model, layers, key, noun) | given
        failed = [m.key for m in self.trace.mistakes[known:] if m.severity == "error"]
        try:
            result = model.model_validate(data)
        except ValidationError as error:
            for within, (code, message, hint) in explain(error, data, noun):
                at = (*key, *within)
                if at not in self._misspelt and all(other[: len(at)] != at for other in failed):
                    layers_there = layers_at(self.trace.origins, at)
                    is_scalar = code != "missing-key" and not layers_there[-1].is_table
                    self.trace.report(at, code, message, hint, layers_there, at_value=is_scalar)
            return None
        return None if failed else result

    def value(self, shape: Shape, layers: Sequence[Layer], key: Key, default: Layer | None) -> Any:
        """The value at one key, as pydantic takes it, or `UNSET`."""
        self.trace.origins[key] = layers
        if len(layers) == 1 and not isinstance(layers[0].value, (dict, list)):
            shape = (
                self._shapes.choose(shape, layers[0].value) if isinstance(shape, Choice) else shape
            )
            return scalar(self.trace, shape, layers[0], key)
        if not isinstance(shape, Choice) and all_tables(layers):
            if default and layers[0].amends:
                layers = self.trace.live([default, *layers], key)
            return self._table(shape, layers, key)
        live = self._live(shape, layers, key)
        if not live:
            return UNSET
        if len(live) > 1 and isinstance(shape, Plain) and is_number(live[0].value):
            return self._number(shape, live, key)
        builds_on_default = live[0].is_operator or (live[0].is_table and live[0].amends)
        if default and builds_on_default:
            live = self.trace.live([default, *live], key)
        if isinstance(shape, Choice):
            written = (
                {n: s[-1].value for n, s in by_key(live).items()} if live[0].is_table else None
            )
            shape = self._shapes.choose(shape, live[0].value if written is None else written)
        if all_tables(live):
            return self._table(shape, live, key)
        if isinstance(live[0].value, list) or {"append", "remove"} & live[0].words:
            return self._list(shape, live, key)
        if len(live) > 1 or live[0].is_operator:
            return self._number(shape, live, key)
        return scalar(self.trace, shape, live[0], key)

    def _number(self, shape: Shape, layers: Sequence[Layer], key: Key) -> Any:
        number = apply_arithmetic(shape, layers, key)
        self.trace.mistakes += [number] if isinstance(number, Mistake) else []
        return UNSET if isinstance(number, Mistake) else number

    def _live(self, shape: Shape, layers: Sequence[Layer], key: Key) -> Sequence[Layer]:
        if is_free(shape):
            layers = with_plain_tables(layers, must_be_table=isinstance(shape, Labelled))
        return self.trace.live(layers, key)

    def _table(self, shape: Shape, layers: Sequence[Layer], key: Key) -> Any:
        match shape:
            case Table(model):
                return self._fields(model, layers, key, dotted(key))
            case Slot(base):
                return self._slot(base, layers, key, None)
            case Labelled():
                return self._labelled(shape, layers, key)
            case Free() | Plain(type=None):
                return self._labelled(Labelled(Plain(), Free()), layers, key)
        for word in layers[-1].value:
            if best := closest(word, OPERATORS):
                message, hint = f'there is no operator "{word}"', f'did you mean "{best}"?'
                return self.trace.report(
                    key, "bad-operator", message, hint, [layers[-1].into(word)]
                )
        return scalar(self.trace, shape, layers[-1], key)

    def _fields(
        self, model: type[BaseModel], layers: Sequence[Layer], key: Key, noun: str
    ) -> dict[str, Any]:
        fields = self._shapes.keys(model)
        self.trace.tables[key] = model
        data, unknown = {}, {}
        if plan := self._plan(model, layers, key):
            self.trace.include(plan.trace)
            data = plan.values.copy()
            written = {n: [s.into(n) for s in layers if n in s.value] for n in plan.other}
        else:
            written = self._written(model, layers)
        for name, mine in written.items():
            field = fields.get(name)
            if field is None:
                unknown[name] = mine
            elif field.is_plain and mine and dict not in [type(s.value) for s in mine]:
                # By far the most common case, and pydantic can take it from here.
                self.trace.origins[here := (*key, name)] = mine
                if len(mine) > 1:
                    self.trace.overwritten += [(here, *pair) for pair in pairwise(mine)]
                data[name] = mine[-1].value
            elif (value := self._field(field, mine, (*key, name))) is not UNSET:
                data[name] = value
        for name, mine in unknown.items():
            if name != "kind" or not issubclass(model, Mechanic):
                self._unknown_key(model, mine, (*key, name), noun)
        return data

    def _written(self, model: type[BaseModel], layers: Sequence[Layer]) -> dict[str, list[Layer]]:
        written = by_key(layers)
        for name in self._shapes.linking(model):
            written.setdefault(name, [])
        return written

    def _plan(self, model: type[BaseModel], layers: Sequence[Layer], key: Key) -> Plan | None:
        """Return the inherited keys of a table, merged once, if another entry has had the same."""
        if self._shared is None or (len(layers) == 1 and layers[0].document in self._shared.own):
            return None
        plans, own = self._shared
        signature = (model, key, self._shared.signature(layers))
        if (plan := plans.get(signature)) or signature not in plans:
            return plans.setdefault(signature, plan)
        values: dict[str, Any] = {}
        trace, other = MergeTrace(self._resolver), []
        for name, mine in self._written(model, layers).items():
            field = self._shapes.keys(model).get(name)
            # A mechanic knows the entry that it is in.
            if field and not field.holds_slots and all(s.document not in own for s in mine):
                aside = Merger(self._shapes, self._resolver)
                aside.trace.origins[()] = layers
                with suppress(TooManyErrors):
                    value = aside._field(field, mine, (*key, name))
                    del aside.trace.origins[()]
                    if not aside.trace.mistakes:
                        trace.include(aside.trace)
                        values |= {} if value is UNSET else {name: value}
                        continue
            other.append(name)
        plan = plans[signature] = Plan(values, trace, other)
        return plan

    def _field(self, field: KeyShape, layers: Sequence[Layer], key: Key) -> Any:
        defaults = self._shapes.defaults
        if field not in defaults:
            defaults[field] = default_of(field, self._resolver)
        default, known = defaults[field], len(self.trace.mistakes)
        value = self.value(field.shape, layers, key, default) if layers else UNSET
        if value is UNSET and default and field.links_default and len(self.trace.mistakes) == known:
            return self.value(field.shape, [*layers, default], key, None)
        return value

    def _unknown_key(
        self, model: type[BaseModel], layers: Sequence[Layer], key: Key, noun: str
    ) -> None:
        here, name = key[:-1], str(key[-1])
        self._misspelt.add((*here, closest(name, self._shapes.keys(model)) or ""))
        hint = advice(name, here, self.trace.tables, self._shapes, self._resolver)
        for layer in layers:
            if layer.document.file is not None:
                self.trace.report(key, "unknown-key", f'{noun} has no "{name}"', hint, [layer])

    def _labelled(self, shape: Labelled, layers: Sequence[Layer], key: Key) -> dict[str, Any]:
        written = by_key(layers)
        if isinstance(shape.label, Ref):
            written = self._by_meaning(shape.label, layers, key)
        for word in sorted(RESERVED.intersection(written)) if not is_free(shape) else ():
            message = f'"{word}" is a reserved word, so it cannot be a label'
            self.trace.report((*key, word), "reserved-word", message, None, written.pop(word))
        data = {}
        for label, mine in written.items():
            here = (*key, label)
            if mine[0].value == {"delete": True} and not (
                selects(mine[0]) or (is_free(shape) and not mine[0].amends)
            ):
                message = f'{dotted(key)} has no "{label}" to delete'
                hint = suggestion(label, set(written) - {label}, "labels")
                self.trace.report(here, "no-effect", message, hint, mine[:1], severity="warning")
            value = self._labelled_value(shape.value, mine, here)
            if value is not UNSET:
                data[label] = value
        return data

    def _by_meaning(self, label: Ref, layers: Sequence[Layer], key: Key) -> dict[str, list[Layer]]:
        """Like `by_key`, for keys that are ids, which two files may spell in two ways."""
        written: dict[str, list[Layer]] = {}
        for layer in layers:
            for spelling in layer.value:
                inner = layer.into(spelling)
                meant = scalar(self.trace, label, inner._replace(value=spelling), (*key, spelling))
                if meant is not UNSET:
                    written.setdefault(meant, []).append(inner)
        return written

    def _labelled_value(self, shape: Shape, layers: Sequence[Layer], key: Key) -> Any:
        is_slot = isinstance(shape, Slot) and all_tables(layers)
        live = layers if is_slot else self._live(shape, layers, key)
        known = len(self.trace.mistakes), len(self.trace.references)
        if isinstance(shape, Slot) and (is_slot or all_tables(live)):
            value = self._slot(shape.base, live, key, str(key[-1]), shape.default_kind)
        else:
            # A resource that is not listed counts as 0.
            zero = unwritten(0) if isinstance(shape, Plain) and shape.type in (int, float) else None
            value = self.value(shape, live, key, zero)
        self.trace.origins[key] = layers
        # A patch by tag that scales one slot leaves alone the entries that lack the slot.
        if all(map(_scales_by_tag, live)):
            mistakes = self.trace.mistakes
            mistakes[known[0] :] = [m for m in mistakes[known[0] :] if m.code in _TYPOS]
            del self.trace.references[known[1] :], self.trace.origins[key]
            return UNSET
        return value

    def _slot(
        self,
        base: type[Mechanic],
        layers: Sequence[Layer],
        key: Key,
        label: str | None,
        default_kind: str | None = None,
    ) -> Any:
        assert self._resolver
        self.trace.origins.setdefault(key, layers)
        kinds = [layer.into("kind") for layer in layers if "kind" in layer.value]
        if explicit := kinds and self.trace.live(kinds, (*key, "kind")):
            self.trace.origins[(*key, "kind")] = kinds
            source = explicit[-1]
        elif implied := default_kind or label or self._resolver.kind_of(base):
            source = Layer(implied, *layers[0][1:])
        else:
            message = f'{dotted(key)} needs a "kind": the name of a {singular(base.registry)}'
            return self.trace.report(key, "missing-key", message, None, layers)
        resolution = self.trace.resolve(
            base.registry, source, (*key, "kind"), at_value=bool(explicit)
        )
        if resolution is None or not isinstance(resolution.target, type):
            return UNSET
        if kinds and len({default_kind or label, *(str(s.value) for s in kinds)} - {None}) > 1:
            layers = _keep_shared_keys(
                layers, source.document, self._shapes.keys(resolution.target)
            )
        noun = f"the {resolution.id.partition(':')[2]} {singular(base.registry)}"
        mechanic = self._model(resolution.target, layers, noun, key, {})
        if mechanic is None:
            return UNSET
        last = next((s for s in reversed(layers) if s.document.file is not None), layers[-1])
        origin = Origin((*self._entry, *map(str, key)), partial(_placed, key, last))
        mechanic._bind(resolution.id, label or str(key[-1]), origin)
        return mechanic

    def _list(self, shape: Shape, layers: Sequence[Layer], key: Key) -> Any:
        as_written = is_plain(shape) or not isinstance(shape, Items | Free)
        if as_written and len(layers) == 1 and not layers[0].is_operator:
            return scalar(self.trace, shape, layers[0], key)
        shapes = shape.shapes if isinstance(shape, Items) else (Free(),)
        items = items_of(self.trace, layers, key, partial(self._meaning, shapes[-1], key))
        if items is None:
            return UNSET
        values = [
            self.value(shapes[min(index, len(shapes) - 1)], [item], (*key, index), None)
            for index, item in enumerate(items)
        ]
        return UNSET if any(value is UNSET for value in values) else values

    def _meaning(self, shape: Shape, key: Key, item: Layer) -> str:
        # By another merger, so that a name that is removed does not count as a reference.
        aside = Merger(self._shapes, self._resolver)
        value = aside.value(shape, [item], key, None)
        self.trace.lookups |= aside.trace.lookups
        return repr(item.value if value is UNSET else float(value) if is_number(value) else value)


def _scales_by_tag(layer: Layer) -> bool:
    return selects(layer) and only_adjusts(layer) and not layer.words & {"add", "append"}


def _keep_shared_keys(
    layers: Sequence[Layer], since: Document, keys: Collection[str]
) -> list[Layer]:
    """A slot whose kind is changed keeps those earlier values that the new kind takes."""
    index = next(index for index, layer in enumerate(layers) if layer.document is since)
    kept = [
        s._replace(value={k: v for k, v in s.value.items() if k in keys}) for s in layers[:index]
    ]
    return [*kept, *layers[index:]]


def _placed(key: Key, last: Layer, problem: Problem) -> Problem:
    """Return a problem that a match found, at the last file that wrote a slot."""
    return Mistake(key, problem.code, problem.message, problem.hint, [last]).problem()
