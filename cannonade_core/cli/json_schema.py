"""Pydantic's schema of a finished entry, made into the schema of a file.

A file may hold only what differs from its parent, so no key is required, and any value may be an
operator table or a setting. Editors know draft 7 best.
"""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from cannonade_core.loading import EntryHeading, Manifest, PatchHeading
from cannonade_core.loading.schema.field_types import Labelled, Shapes, Slot
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.definition import Entry

Schema = dict[str, Any]

_DRAFT = "http://json-schema.org/draft-07/schema#"
_REGISTRY = "x-registry"
_TABLE = "x-table"

_OPERATOR: Schema = {
    "type": "object",
    "minProperties": 1,
    "additionalProperties": False,
    "properties": {
        "replace": {"description": "Takes the place of the whole value, where tables would merge."},
        "delete": {"const": True, "description": "Removes the key, back to its default."},
        "multiply": {"type": "number", "description": "Scales the number."},
        "add": {"type": "number", "description": "Adds to the number, after `multiply`."},
        "remove": {"type": "array", "description": "Takes these out of the list."},
        "append": {"type": "array", "description": "Adds these to the list, after `remove`."},
    },
}

_SETTING: Schema = {
    "type": "object",
    "required": ["setting"],
    "additionalProperties": False,
    "properties": {
        "setting": {"type": "string", "description": "A setting that the mod.toml declares."},
        "values": {"type": "object", "description": "What each of its choices stands for here."},
    },
}


def manifest_schema() -> Schema:
    """The schema of mod.toml."""
    return {"$schema": _DRAFT, **Manifest.model_json_schema(), "title": "mod.toml"}


def entry_schema(model: type[Entry], catalog: Catalog) -> Schema:
    """The schema of a kind's files, and of patches to them."""
    writer = _Writer(catalog)
    root = writer.table(model)
    del root["properties"]["id"]
    for heading in (EntryHeading, PatchHeading):
        root["properties"] |= writer.table(heading)["properties"]
    root["properties"]["replace"] = _OPERATOR["properties"]["replace"]
    return {"$schema": _DRAFT, "title": model.folder, **root, "definitions": writer.definitions}


class _Generator(GenerateJsonSchema):
    """Marks each table with its registry or class, and allows anything for a type JSON lacks."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}

    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        written, model = super().model_schema(schema), schema["cls"]
        if issubclass(model, Mechanic):
            return {**written, _REGISTRY: model.registry}
        return {**written, _TABLE: f"{model.__module__}.{model.__name__}"}

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> Schema:
        return {}


class _Writer:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.definitions: dict[str, Schema] = {"setting": _SETTING}
        operands = {word: _settable(node) for word, node in _OPERATOR["properties"].items()}
        self.definitions["operator"] = {**_OPERATOR, "properties": operands}

    def table(self, model: type[BaseModel]) -> Schema:
        raw = model.model_json_schema(schema_generator=_Generator)
        shared = raw.pop("$defs", {})
        root = _resolved(raw, shared)
        table = self._node(
            {k: v for k, v in root.items() if k not in (_REGISTRY, _TABLE)}, shared, ()
        )
        for key, field in Shapes().keys(model).items():
            match field.shape:
                case Labelled(_, Slot(base, str(kind))) if (
                    kind in self._catalog.mechanics[base.registry]
                ):
                    # Its labels are free, and name no kind.
                    slots = table["properties"][key]["anyOf"][0]
                    slots["additionalProperties"] = self._of_kinds(base.registry, [kind])
                    del slots["properties"]
        return table

    def _node(self, raw: Schema, shared: Schema, within: tuple[str, ...]) -> Schema:
        if "$ref" in raw:
            if raw["$ref"] in within:
                return {}
            within = (*within, raw["$ref"])
        node = _resolved(raw, shared)
        notes = {key: node[key] for key in ("description", "default") if node.get(key) is not None}
        if _REGISTRY in node:
            return {**notes, "allOf": [self._slot(node[_REGISTRY])]}
        if name := node.pop(_TABLE, None):
            # Selections and conditions are in every effect, and in each other.
            if name not in self.definitions:
                self.definitions[name] = {}
                bare = {key: value for key, value in node.items() if key not in notes}
                self.definitions[name] = self._node(bare, shared, ())
            return {**notes, "allOf": [_ref(name)]}

        def inner(child: Schema) -> Schema:
            return self._node(child, shared, within)

        dropped = ("title", "required", "default", "discriminator", "oneOf", "anyOf", "prefixItems")
        node_out = {key: value for key, value in node.items() if key not in dropped} | notes
        if options := [
            o for o in node.get("anyOf") or node.get("oneOf", ()) if o != {"type": "null"}
        ]:
            node_out["anyOf"] = list(map(inner, options))
        if "prefixItems" in node:
            node_out["items"] = [_settable(inner(item)) for item in node["prefixItems"]]
        elif "items" in node:
            node_out["items"] = _settable(inner(node["items"]))
        if "properties" in node:
            node_out["properties"] = {
                k: _amendable(inner(v)) for k, v in node["properties"].items()
            }
        if patterns := node.get("patternProperties"):
            node_out["patternProperties"] = {p: _amendable(inner(v)) for p, v in patterns.items()}
        if isinstance(values := node.get("additionalProperties"), dict):
            node_out["additionalProperties"] = _amendable(inner(values))
            if registry := _resolved(values, shared).get(_REGISTRY):
                node_out["properties"] = self._labels(registry)
        return node_out

    def _slot(self, registry: str) -> Schema:
        """A table of any kind. It need not say which, as its parent may have."""
        if registry not in self.definitions:
            options: list[Schema] = []
            self.definitions[registry] = {"anyOf": options}
            for full_id, mechanic in self._catalog.mechanics.get(registry, {}).items():
                table = self.table(mechanic)
                kind = {"enum": [full_id.partition(":")[2], full_id]}
                table["properties"] = {"kind": _settable(kind), **table.get("properties", {})}
                self.definitions[_anchor(registry, full_id)] = table
                options.append(_ref(_anchor(registry, full_id)))
            options[:] = options or [{}]
        return _ref(registry)

    def _labels(self, registry: str) -> Schema:
        """A slot whose label is the name of a kind is of that kind, unless it says otherwise."""
        self._slot(registry)
        labels: dict[str, list[str]] = {}
        for full_id in self._catalog.mechanics.get(registry, {}):
            labels.setdefault(full_id.partition(":")[2], []).append(full_id)
        return {label: self._of_kinds(registry, kinds) for label, kinds in labels.items()}

    def _of_kinds(self, registry: str, kinds: list[str]) -> Schema:
        """A slot of one of these kinds, or one that names another."""
        other = {"allOf": [{"required": ["kind"]}, self._slot(registry)]}
        return {"anyOf": [*(_ref(_anchor(registry, kind)) for kind in kinds), other, *_instead()]}


def _resolved(node: Schema, shared: Schema) -> Schema:
    target = shared[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
    return {**target, **{key: value for key, value in node.items() if key != "$ref"}}


def _amendable(node: Schema) -> Schema:
    notes: Schema = {key: node.pop(key) for key in ("description", "default") if key in node}
    return {**notes, "anyOf": [node, *_instead()]}


def _settable(node: Schema) -> Schema:
    notes = {key: node[key] for key in ("description",) if key in node}
    return {**notes, "anyOf": [node, _ref("setting")]}


def _instead() -> list[Schema]:
    """What may stand in the place of a key's value."""
    return [_ref("operator"), _ref("setting")]


def _anchor(registry: str, full_id: str) -> str:
    return f"{registry}.{full_id.replace(':', '.')}"


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}
