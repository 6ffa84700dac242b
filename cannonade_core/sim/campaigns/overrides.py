"""A level's `rules`: a free table, laid over the parameters of whatever rule set its mode has."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.mechanics.rule_set import RuleSet
from cannonade_core.sim.mechanics.types import SetupError
from cannonade_core.sim.values.definition import Ref
from cannonade_core.spelling import suggestion


class LevelError(SetupError):
    """Why a level cannot start. `key` is the dotted key at fault, within the level."""

    def __init__(self, key: str, code: str, message: str, hint: str | None = None) -> None:
        super().__init__("; ".join(filter(None, (message, hint))))
        self.key, self.code, self.message, self.hint = key, code, message, hint


def overridden(rules: RuleSet, written: Mapping[str, Any], mod: str, catalog: Catalog) -> RuleSet:
    """A rule set with the values that a mod wrote. Tables merge. Raises `LevelError`."""
    if not written:
        return rules
    try:
        return rules._varied(_Reader(mod, catalog).changes(rules, written, "rules"))
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(("rules", *map(str, first["loc"])))
        reason = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise LevelError(key, "bad-value", f"{key}: {reason}") from None


class _Reader:
    """Checks keys, and makes names full ids as seen from one mod."""

    def __init__(self, mod: str, catalog: Catalog) -> None:
        self._mod, self._catalog = mod, catalog

    def changes(self, table: BaseModel, written: Mapping[str, Any], key: str) -> dict[str, Any]:
        fields, changes = type(table).model_fields, {}
        for name, value in written.items():
            here = f"{key}.{name}"
            if name not in fields:
                hint = suggestion(name, fields, "keys")
                hint = "for another rule set, name another mode" if name == "kind" else hint
                raise LevelError(here, "unknown-key", f'the mode\'s {key} has no "{name}"', hint)
            old, field = getattr(table, name), fields[name]
            if isinstance(value, Mapping) and isinstance(old, int | float | str | tuple):
                hint = f"write the value itself; the mode's is {json.dumps(old, default=str)}"
                raise LevelError(here, "bad-value", "a level's rules take no operators", hint)
            if isinstance(old, BaseModel) and isinstance(value, Mapping):
                changes[name] = dict(old) | self.changes(old, value, here)
                continue
            value = self._named([field.annotation, *field.metadata], value, here)
            is_merged = isinstance(old, Mapping) and isinstance(value, Mapping)
            changes[name] = {**old, **value} if is_merged else value
        return changes

    def _named(self, marks: list[Any], value: Any, key: str) -> Any:
        """A value with a full id for each name. `marks` are its type and that type's notes."""
        marks = list(_alternatives(marks))
        if isinstance(value, str):
            ref = next((mark for mark in marks if isinstance(mark, Ref)), None)
            return value if ref is None or value in ref.also else self._find(ref, value, key)
        for mark in marks:
            origin, inner = get_origin(mark), get_args(mark)
            if origin is tuple and isinstance(value, list | tuple):
                return [self._named([inner[0]], item, key) for item in value]
            if origin is Mapping and isinstance(value, Mapping):
                return {
                    self._named([inner[0]], label, f"{key}.{label}"): self._named(
                        [inner[1]], item, f"{key}.{label}"
                    )
                    for label, item in value.items()
                }
        return value

    def _find(self, ref: Ref, name: str, key: str) -> str:
        with suppress(UnknownName):
            return self._catalog.find(ref.kind, f"{self._mod}:{name}")
        try:
            return self._catalog.find(ref.kind, name)
        except UnknownName as error:
            if ref.optional:
                return name
            message, _, hint = str(error).partition("; ")
            raise LevelError(key, "unknown-id", message, hint) from None


def _alternatives(marks: list[Any] | tuple[Any, ...]) -> Iterator[Any]:
    """The members of unions and the notes of `Annotated`, all on one level."""
    for mark in marks:
        is_wrapper = get_origin(mark) is Annotated or type(None) in get_args(mark)
        yield from _alternatives(get_args(mark)) if is_wrapper else (mark,)
