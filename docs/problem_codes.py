"""The table of problem codes in mods.md: the codes that the source uses, with their meanings."""

import ast
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import cannonade_core

_CORE = Path(cannonade_core.__file__).parent
_MEANINGS = Path(__file__).with_suffix(".toml")
_FOLDERS = ("loading", "formats", "sim", "lab", "sessions")
# The index of the code among the arguments of the calls that make a problem.
_CODE_ARGUMENT = {"Problem": 1, "Message": 0, "problem": 0, "problem_at": 1}


def codes_in_source() -> set[str]:
    """Return every problem code that the core can report."""
    files = (file for folder in _FOLDERS for file in (_CORE / folder).rglob("*.py"))
    return {code for file in files for code in _codes(ast.parse(file.read_text("utf-8")))}


def rows() -> list[tuple[str, str]]:
    """Return each code with its meaning. Raises `LookupError` if the two lists differ."""
    meanings, used = tomllib.loads(_MEANINGS.read_text("utf-8")), codes_in_source()
    if differing := sorted(used ^ meanings.keys()):
        raise LookupError(f"add to {_MEANINGS.name}, or remove from it: {', '.join(differing)}")
    return [(f"`{code}`", meanings[code]) for code in sorted(used)]


def _codes(tree: ast.AST) -> Iterator[str]:
    """Yield each text that is passed as a code, or is spelt like one and not just compared."""
    compared = {
        id(part)
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare)
        for part in ast.walk(node)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and id(node) not in compared:
            yield from re.findall(r"\A[a-z]+(?:-[a-z]+)+\Z", str(node.value))
        elif isinstance(node, ast.Call):
            name = ast.unparse(node.func).rpartition(".")[2]
            index = 0 if name == "PydanticCustomError" else _CODE_ARGUMENT.get(name, len(node.args))
            if index < len(node.args) and isinstance(code := node.args[index], ast.Constant):
                yield str(code.value).replace("_", "-")
