"""Where each key of a TOML text stands. tomllib does not say, so tree-sitter reads it again."""

import tomllib
from typing import TYPE_CHECKING, NamedTuple

from cannonade_core.loading import limits
from cannonade_core.loading.wording import Key

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYS = ("bare_key", "quoted_key", "dotted_key")
_Span = tuple[int, int]


class Place(NamedTuple):
    """A stretch of one line. Lines and columns count characters from 1."""

    line: int
    column: int
    length: int


class Places:
    """The places of all keys and values in a text that is valid TOML."""

    def __init__(self, text: str) -> None:
        # Only a problem or `explain` needs a position, so a clean load never pays for this.
        import tree_sitter
        import tree_sitter_toml

        self._source = text.encode("utf-8", errors="replace")
        self._keys: dict[Key, _Span] = {}
        self._values: dict[Key, _Span] = {}
        self._lengths: dict[Key, int] = {}
        parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_toml.language()))
        self._read_table(parser.parse(self._source).root_node, ())

    def find(self, key: Key, at_value: bool) -> Place | None:
        """The place of a key or its value. Failing that, of the nearest key above it."""
        span = self._values.get(key) if at_value else None
        while span is None and key:
            span, key = self._keys.get(key), key[:-1]
        if span is None:
            return None
        start, end = span
        line_start = self._source.rfind(b"\n", 0, start) + 1
        before = self._source[line_start:start].decode(errors="replace")
        inside = self._source[start:end].decode(errors="replace").partition("\n")[0]
        return Place(self._source.count(b"\n", 0, start) + 1, len(before) + 1, max(len(inside), 1))

    def _read_table(self, table: "Node", key: Key) -> None:
        for child in table.named_children:
            parts = [part for part in child.named_children if part.type != "comment"]
            if not parts or parts[0].type not in _KEYS:
                continue
            if child.type == "pair" and len(parts) > 1:
                self._read_value(parts[1], self._read_key(parts[0], key))
            elif child.type == "table":
                self._read_table(child, self._read_key(parts[0], ()))
            elif child.type == "table_array_element":
                array = self._read_key(parts[0], ())
                index = self._lengths.get(array, 0)
                self._lengths[array] = index + 1
                self._keys[(*array, index)] = parts[0].byte_range
                self._read_table(child, (*array, index))

    def _read_key(self, node: "Node", key: Key) -> Key:
        if node.type == "dotted_key":
            for part in node.named_children:
                key = self._read_key(part, key)
            return key
        if key in self._lengths:
            key = (*key, self._lengths[key] - 1)
        name = self._source[node.start_byte : node.end_byte].decode(errors="replace")
        if node.type == "quoted_key":
            name = tomllib.loads(f"name = {name}")["name"]
        self._keys.setdefault((*key, name), node.byte_range)
        return (*key, name)

    def _read_value(self, node: "Node", key: Key) -> None:
        self._values[key] = node.byte_range
        self._keys.setdefault(key, node.byte_range)
        if len(key) > limits.TOML_LEVELS:
            return
        if node.type == "inline_table":
            self._read_table(node, key)
        elif node.type == "array":
            items = (item for item in node.named_children if item.type != "comment")
            for index, item in enumerate(items):
                self._read_value(item, (*key, index))
