"""The text in Python code. The code is read and never run, so it needs no trust."""

import ast
from collections.abc import Iterator, Sequence
from importlib.util import decode_source

from cannonade_core.sim.values.problem import Problem
from cannonade_core.translating.source_text import SourceText

_COMMENT = "# Translators:"
_MARKS = ("PlayerText", "Translatable")

_Holder = ast.Call | ast.AnnAssign


class CodeFile:
    """One Python file. Raises `SyntaxError` or `ValueError` if it is none."""

    def __init__(self, file: str, content: bytes) -> None:
        self._file = file
        source = decode_source(content)
        self._lines = source.split("\n")
        self._nodes = list(self._commented(ast.parse(source, file), ""))

    def texts(self) -> Iterator[SourceText]:
        """Each literal template of a `Text`, and the default of each field that is marked."""
        for node, comment in self._nodes:
            for template, plural, context in _messages(node):
                yield SourceText(template, self._file, comment, plural, context)

    def problems(self) -> Iterator[Problem]:
        """A warning for each template that is put together as the code runs."""
        for node, _ in self._nodes:
            if not isinstance(node, ast.Call) or _constructor(node) is None:
                continue
            if any(isinstance(argument, ast.JoinedStr | ast.BinOp) for argument in node.args):
                message = "text that is put together like this cannot be translated"
                hint = 'give it arguments: Text("{n} left", n=count)'
                place = (node.lineno, node.col_offset + 1, self._lines[node.lineno - 1])
                yield Problem("warning", "untranslatable", message, hint, None, self._file, *place)

    def _commented(self, node: ast.AST, comment: str) -> Iterator[tuple[_Holder, str]]:
        """Each call and field, with the comment above it or above the nearest block round it."""
        if isinstance(node, ast.stmt | ast.Call):
            comment = self._comment(node.lineno) or comment
        if isinstance(node, _Holder):
            yield node, comment
        for child in ast.iter_child_nodes(node):
            yield from self._commented(child, comment)

    def _comment(self, line: int) -> str:
        """The comment for translators that ends just above a line."""
        block: list[str] = []
        for index in range(line - 2, -1, -1):
            above = self._lines[index].strip()
            if not above.startswith("#"):
                break
            block.insert(0, above.removeprefix(_COMMENT).lstrip("# "))
            if above.startswith(_COMMENT):
                return " ".join(block)
        return ""


def _messages(node: _Holder) -> Iterator[tuple[str, str | None, str | None]]:
    """The template, plural and context of each message that a call or a field gives."""
    if isinstance(node, ast.AnnAssign):
        if any(_name(part) in _MARKS for part in ast.walk(node.annotation)):
            yield from ((default, None, None) for default in _literals(_default(node.value)))
        return
    constructor = _constructor(node)
    if constructor is None:
        return
    first, second, *_ = map(_literals, (*node.args, None, None))
    if constructor == "plural":
        yield from ((one, many, None) for one, many in zip(first, second, strict=False))
    elif constructor == "in_context":
        yield from ((template, None, context) for context in first for template in second)
    else:
        yield from ((template, None, None) for template in first)


def _constructor(call: ast.Call) -> str | None:
    """Which way of making a `Text` a call is, if any."""
    name = _name(call.func)
    if isinstance(call.func, ast.Attribute) and name in ("plural", "in_context"):
        return name if _name(call.func.value) == "Text" else None
    return name if name == "Text" else None


def _name(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _default(value: ast.expr | None) -> ast.expr | None:
    if not isinstance(value, ast.Call):
        return value
    named = (keyword.value for keyword in value.keywords if keyword.arg == "default")
    return next(named, value.args[0] if value.args else None)


def _literals(node: ast.expr | None) -> Sequence[str]:
    """The strings that an expression may give, as far as they are written in it."""
    if isinstance(node, ast.IfExp):
        return [*_literals(node.body), *_literals(node.orelse)]
    if isinstance(node, ast.BoolOp):
        return [literal for value in node.values for literal in _literals(value)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []
