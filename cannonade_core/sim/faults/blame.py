"""Turning a failure in a mod's code into a Problem at the mod's own line."""

import inspect
import linecache
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from types import TracebackType
from typing import TypeVar

from pydantic import PydanticUserError, ValidationError

from cannonade_core.sim.values.problem import Call, Problem
from cannonade_core.spelling import did_you_mean

T = TypeVar("T")

_PREFIX = "cannonade_"
_ENGINE = ("cannonade_core", "cannonade_arcade")
_MOST_CALLS = 20
_OF_AN_ENTITY = ("alive", "definition", "health", "id", "owner", "position", "roles", "tile")


class Stuck(BaseException):
    """Raised by the watchdog inside code that does not end. `except Exception` lets it pass."""


class Halt(BaseException):
    """Unwinds from a rule set's fault, past the guards of whoever called it."""


NOT_FAULTS = (KeyboardInterrupt, Stuck, Halt)
"""What a guard round a mod's code lets pass. Any other `BaseException` is the mod's fault."""


def attempt(call: Callable[[], T], fallback: T) -> T:
    """Call a mod's code whose fault needs no report, and return `fallback` if it raises."""
    try:
        return call()
    except NOT_FAULTS:
        raise
    except BaseException:
        return fallback


def fault_problem(
    error: BaseException,
    doing: str,
    mod: str | None = None,
    outcome: str | None = None,
    source: Callable[..., object] | None = None,
) -> Problem:
    """The Problem for an error raised while `doing` something, such as "importing the mod".

    It points at the innermost line of `mod`, else of any mod, else at `source`, the class or
    function that gave a wrong answer. `outcome` says what became of the code, and is the hint
    unless Python has a better one.
    """
    code, what = _describe(error)
    message = f"{doing} {what}"
    hint = _suggestion(error) or outcome
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        excerpt = error.text.rstrip("\r\n") if error.text else None
        return Problem(
            "error", code, message, hint, mod, error.filename, error.lineno, error.offset, excerpt
        )
    place = _culprit(error.__traceback__, mod)
    if place is None:
        return at_source(Problem("error", code, message, hint, mod), source)
    package, frame = _package(place), place.tb_frame
    if package.startswith(_PREFIX) and package not in _ENGINE:
        mod = package.removeprefix(_PREFIX)
    file, line = frame.f_code.co_filename, place.tb_lineno or frame.f_code.co_firstlineno
    linecache.checkcache(file)
    text = linecache.getline(file, line, frame.f_globals).rstrip("\r\n")
    column, length = _span(place, text)
    stack = _calls(
        each
        for each in _chain(error.__traceback__)
        if (name := _package(each)) == package or (name.startswith(_PREFIX) and name not in _ENGINE)
    )
    return Problem(
        "error", code, message, hint, mod, file, line, column, text or None, length, stack
    )


def whole_stack(error: BaseException) -> tuple[Call, ...]:
    """Every call that led to an error, the game's own too, innermost first."""
    return _calls(_chain(error.__traceback__))


def _calls(places: Iterable[TracebackType]) -> tuple[Call, ...]:
    """A line that recursion came back to is given once."""
    lines = {(place.tb_frame.f_code, place.tb_lineno or 1): place for place in [*places][::-1]}
    calls = []
    for (code, line), place in islice(lines.items(), _MOST_CALLS):
        linecache.checkcache(code.co_filename)
        text = linecache.getline(code.co_filename, line, place.tb_frame.f_globals)
        calls.append(Call(code.co_qualname, code.co_filename, line, text.strip()[:200]))
    # At a module's top level the problem's own line says it all.
    return () if [call.function for call in calls] == ["<module>"] else tuple(calls)


def at_source(problem: Problem, source: Callable[..., object] | None) -> Problem:
    """The problem, pointing at the first line of a class or a function."""
    if source is None:
        return problem
    try:
        file, (lines, line) = inspect.getfile(source), inspect.getsourcelines(source)
    except (OSError, TypeError):
        return problem
    text = lines[0].rstrip()
    column, length = len(text) - len(text.lstrip()) + 1, len(text.strip())
    return replace(problem, file=file, line=line, column=column, excerpt=text, length=length)


def _describe(error: BaseException) -> tuple[str, str]:
    if isinstance(error, Stuck):
        return "endless-loop", "did not end and was stopped"
    if isinstance(error, SystemExit):
        return "mod-exit", "tried to exit the game"
    if isinstance(error, SyntaxError):
        return "python-syntax", f"failed: {error.msg}"
    if isinstance(error, PydanticUserError) and error.code == "model-field-missing-annotation":
        written = "".join(error.message.split("`")[1:2])
        return "mod-fault", f"failed: the parameter `{written}` needs a type, as in `n: int = 3`"
    if isinstance(error, ValidationError) and error.errors()[0]["type"] == "frozen_instance":
        name = f"{error.title}.{error.errors()[0]['loc'][0]}"
        return "mod-fault", f"failed: {name} cannot be set; keep what changes in a State class"
    detail = attempt(lambda: str(error), "")
    return "mod-fault", f"failed: {type(error).__name__}{': ' if detail else ''}{detail[:500]}"


def _suggestion(error: BaseException) -> str | None:
    """A close name for a misspelt one. Python 3.11 offers none outside its own crash report."""
    name = getattr(error, "name", None)
    if not isinstance(name, str) or not isinstance(error, AttributeError | NameError):
        return None
    if isinstance(error, AttributeError) and name in _OF_AN_ENTITY:
        if error.obj is None:
            return "an entity may be gone, and a tile empty: test for None first"
        if type(error.obj) is int:
            return "that is an id, and match.entities.get(id) gives its entity"
    if isinstance(error, AttributeError):
        names = dir(error.obj)
    else:
        last = _chain(error.__traceback__)[-1].tb_frame
        names = [*last.f_locals, *last.f_globals, *last.f_builtins]
    return did_you_mean(name, [known for known in names if known[:1] != "_" and known != name])


def _chain(traceback: TracebackType | None) -> list[TracebackType]:
    chain = []
    while traceback is not None:
        chain.append(traceback)
        traceback = traceback.tb_next
    return chain


def _package(place: TracebackType) -> str:
    return str(place.tb_frame.f_globals.get("__name__", "")).partition(".")[0]


def _culprit(traceback: TracebackType | None, mod: str | None) -> TracebackType | None:
    outside = [place for place in _chain(traceback) if _package(place) not in _ENGINE]
    in_mods = [place for place in outside if _package(place).startswith(_PREFIX)]
    own = [place for place in in_mods if _package(place) == f"{_PREFIX}{mod}"]
    places = own or in_mods or outside[:1]
    return places[-1] if places else None


def _span(place: TracebackType, text: str) -> tuple[int, int]:
    """The column and length of the failing expression. Python counts them in bytes."""
    positions = islice(place.tb_frame.f_code.co_positions(), max(0, place.tb_lasti) // 2, None)
    first, last, start, end = next(positions, (None, None, None, None))
    if start is None or end is None or first != place.tb_lineno:
        return len(text) - len(text.lstrip()) + 1, max(1, len(text.strip()))
    raw = text.encode()
    before = len(raw[:start].decode(errors="replace"))
    inside = raw[start : end if last == first else None].decode(errors="replace")
    return before + 1, max(1, len(inside))
