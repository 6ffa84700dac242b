"""Replacing each `{ setting = "power" }` in a file with the value of that setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cannonade_core.loading import limits
from cannonade_core.loading.discovery.settings import Setting
from cannonade_core.loading.files.sources import MANIFEST
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.schema.reserved import OPERATORS
from cannonade_core.loading.wording import Key, as_id, listed, spelt
from cannonade_core.sim.content.catalog import SettingValue
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import suggestion

_WORD, _VALUES = "setting", "values"
_OMITTED: Any = object()


@dataclass(frozen=True)
class ModSettings:
    """The settings that one mod declares, and their values in one load."""

    declared: Mapping[str, Setting] = field(default_factory=dict)
    values: Mapping[str, SettingValue] = field(default_factory=dict)


class Substitution:
    """One file's `data` with the settings' values in it. A key with a mistake is left out.

    `uses` has the name of the setting at each key that names one.
    """

    def __init__(self, document: Document, settings: ModSettings) -> None:
        self._document, self._settings = document, settings
        self.uses: dict[Key, str] = {}
        self.problems: list[Problem] = []
        self.data = dict(document.data or {})
        if _WORD in document.text:
            self.data = self._table(self.data, ())

    def _value(self, value: Any, key: Key) -> Any:
        if isinstance(value, list):
            items = [self._value(item, (*key, index)) for index, item in enumerate(value)]
            return _OMITTED if _OMITTED in items else items
        if not isinstance(value, dict):
            return value
        if self._names_a_setting(value, key):
            return self._setting(value, key)
        table = self._table(value, key)
        lacks_operand = len(table) < len(value) and not OPERATORS.isdisjoint(value)
        is_kept = table == {"delete": False} and (*key, "delete") in self.uses
        return _OMITTED if lacks_operand or is_kept else table

    def _table(self, table: dict[str, Any], key: Key) -> dict[str, Any]:
        values = {name: self._value(value, (*key, name)) for name, value in table.items()}
        return {name: value for name, value in values.items() if value is not _OMITTED}

    def _names_a_setting(self, table: dict[str, Any], key: Key) -> bool:
        if not isinstance(table.get(_WORD), str):
            return False
        within = key[1:] if key[0] == "replace" else key
        if within[:1] != ("extra",):
            return True
        is_mods_table = len(within) <= 2 and not table.keys() <= {_WORD, _VALUES}
        return bool(self._settings.declared) and not is_mods_table

    def _setting(self, table: dict[str, Any], key: Key) -> Any:
        name, declared = table[_WORD], self._settings.declared
        self.uses[key] = name
        if name not in declared:
            hint = suggestion(name, declared, "settings")
            hint = hint or f"declare it in {MANIFEST}, under [settings.{as_id(name)}]"
            text = f"this mod has no setting {spelt(name)}"
            return self._report((*key, _WORD), "unknown-setting", text, hint, at_value=True)
        for word in (word for word in table if word not in (_WORD, _VALUES)):
            hint = suggestion(word, (_WORD, _VALUES), "keys")
            if word in OPERATORS:
                hint = f"a setting can be the operand: {{ {word} = {{ setting = {spelt(name)} }} }}"
            text = f'"{word}" cannot stand beside "{_WORD}"'
            return self._report((*key, word), "unknown-key", text, hint)
        if _VALUES in table:
            return self._mapped(name, table[_VALUES], (*key, _VALUES))
        return self._settings.values[name]

    def _mapped(self, name: str, values: object, key: Key) -> Any:
        """Return the one of `values` that stands for the setting's value."""
        setting = self._settings.declared[name]
        if setting.is_number:
            text = f'only text and booleans have values, and "{name}" is a number'
            return self._report(key, "unknown-key", text, f"give it choices in {MANIFEST}")
        choices = list(map(_as_key, setting.extremes))
        if not isinstance(values, dict):
            hint = f"write: values = {{ {', '.join(f'{choice} = ...' for choice in choices)} }}"
            text = f"values must be a table, not {spelt(values)}"
            return self._report(key, "wrong-type", text, hint, at_value=True)
        for word in (word for word in values if word not in choices):
            text = f'the setting "{name}" has no choice {spelt(word)}'
            return self._report(
                (*key, word), "unknown-key", text, suggestion(word, choices, "choices")
            )
        if absent := [spelt(choice) for choice in choices if choice not in values]:
            text = f'values lacks {listed(absent)}, which the setting "{name}" can be'
            return self._report(key, "missing-key", text, "give each choice a value")
        return self._table(values, key).get(_as_key(self._settings.values[name]), _OMITTED)

    def _report(
        self, key: Key, code: str, text: str, hint: str | None, *, at_value: bool = False
    ) -> Any:
        if len(self.problems) < limits.PROBLEMS_PER_ENTRY:
            problem = self._document.problem(code, text, hint, key=key, at_value=at_value)
            self.problems.append(problem)
        return _OMITTED


def _as_key(value: SettingValue) -> str:
    return value if isinstance(value, str) else spelt(value)
