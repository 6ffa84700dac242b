"""Every call into a mod's code in a match goes through here."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from cannonade_core.sim.content.catalog import Hook
from cannonade_core.sim.faults.blame import FAULTS, Stuck, fault_problem
from cannonade_core.sim.faults.watchdog import Watchdog
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.problem import Problem

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity

T = TypeVar("T")

_OFF = "it is off until the file is saved again"
_HELD = "the match is held until the file is saved again"


class Halt(BaseException):
    """Unwinds from a rule set's fault, past the guards of whoever called it."""


class Guard:
    """Which code is off, and why."""

    def __init__(self, watchdog: Watchdog) -> None:
        self.watchdog = watchdog
        self.problems: list[Problem] = []
        self.held = False
        self.off: set[tuple[str, ...]] = set()
        self.missed: dict[tuple[int, str], str] = {}
        """For an entity's slot that is off, the method with which to resume it."""
        self._entered = False

    def __copy__(self) -> "Guard":
        twin = Guard(self.watchdog)
        twin.problems, twin.held = list(self.problems), self.held
        twin.off, twin.missed = set(self.off), dict(self.missed)
        return twin

    def enter(self, call: Callable[[], T], fallback: T) -> T:
        """Make a call from outside the match. If it has to be abandoned, the match is held."""
        if self._entered:
            return call()
        try:
            self._entered = True
            return self.watchdog.run(call)
        except Stuck as error:
            self.report(fault_problem(error, "a mod's code", None, _HELD))
            self.held = True
        except Halt:
            self.held = True
        finally:
            self._entered = False
        return fallback

    def essential(self, mechanic: Mechanic, method: Callable[..., T], *arguments: Any) -> T:
        """Call a method without which the match cannot go on."""
        try:
            return method(*arguments)
        except FAULTS as error:
            self.report(_fault_of(mechanic, error, _HELD))
            raise Halt from None

    def optional(
        self, key: tuple[str, ...], mechanic: Mechanic, call: Callable[[], T], fallback: T
    ) -> T:
        """Make a call that can be done without. After a fault, all calls under `key` are off."""
        if key in self.off:
            return fallback
        try:
            return call()
        except FAULTS as error:
            self.off.add(key)
            self.report(_fault_of(mechanic, error, _OFF))
            return fallback

    def tell(
        self, entity: "Entity", behaviour: Behaviour, method: str, match: "Match", *more: object
    ) -> None:
        """Call one of a behaviour's `on_...` methods."""
        key = (entity.definition.id, behaviour.slot)
        self.optional(
            key, behaviour, lambda: getattr(behaviour, method)(entity, match, *more), None
        )
        if self.off and key in self.off and method in ("on_attached", "on_wake"):
            self.missed.setdefault((entity.id, behaviour.slot), method)

    def hook(
        self, name: str, hook: Hook, read: Callable[[Any], T], **arguments: object
    ) -> T | None:
        """Call one mod's hook. `read` converts what it returns, unless that is None."""
        key = (name, hook.mod)
        if key in self.off:
            return None
        try:
            answer = hook(**arguments)
            return None if answer is None else read(answer)
        except FAULTS as error:
            self.off.add(key)
            self.report(fault_problem(error, f"the hook {name}", hook.mod, _OFF, hook.function))
            return None

    def report(self, problem: Problem) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def expect(answer: T, kind: Any, method: str) -> T:
    """What a mod's method gave. Raises `TypeError` unless it is of a class, or of a union's."""
    if not isinstance(answer, kind):
        wanted = " or ".join(map(_name, get_args(kind) or [kind]))
        raise TypeError(f"{method}() cannot give {_name(type(answer))}, only {wanted}")
    return answer


def expect_each(answers: Iterable[T], kind: Any, method: str) -> list[T]:
    if not isinstance(answers, Iterable):
        raise TypeError(f"{method}() must yield, or return a list, and gave {_name(type(answers))}")
    return [expect(answer, kind, method) for answer in answers]


def _name(kind: type) -> str:
    return "None" if kind is type(None) else kind.__name__


def _fault_of(mechanic: Mechanic, error: BaseException, outcome: str) -> Problem:
    noun = {"strategies": "bot", "rulesets": "rule set"}.get(mechanic.registry)
    title = f"the {noun or mechanic.registry.removesuffix('s').replace('_', ' ')} {mechanic.kind}"
    return fault_problem(error, title, mechanic.kind.partition(":")[0], outcome, type(mechanic))
