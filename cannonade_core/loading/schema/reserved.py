"""The words that cannot name a field, a slot or a resource, since they mean something in a file."""

OPERATOR_TABLES = ({"replace"}, {"delete"}, {"multiply", "add"}, {"remove", "append"})
"""The operators that may stand together in one table."""

OPERATORS = frozenset(word for words in OPERATOR_TABLES for word in words)
RESERVED = OPERATORS | {"setting", "min", "max"}
