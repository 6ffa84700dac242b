"""Calling a mod's code in a match, so that its faults are reported and switch it off."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, get_args

from cannonade_core.sim.content.catalog import Hook
from cannonade_core.sim.faults.blame import NOT_FAULTS, Halt, Stuck, fault_problem
from cannonade_core.sim.faults.watchdog import Watchdog
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.limits import LimitReached
from cannonade_core.sim.values.problem import Problem

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity

T = TypeVar("T")

Switch = tuple[str, ...]
"""Names code that a fault turns off as one, such as a building's id and a behaviour's slot."""

OFF = "it is off until the file is saved again"
HELD = "the match is held until the file is saved again"


class Guard:
    """Catches the faults of mods' code: adds each to `problems`, and its switch to `off`.

    `stopped` tells the modder what comes of a fault that abandons the whole call.
    """

    def __init__(
        self, watchdog: Watchdog, problems: list[Problem], off: set[Switch], stopped: str = HELD
    ) -> None:
        self.watchdog, self.problems, self.off, self._stopped = watchdog, problems, off, stopped
        self.held = False
        """Whether a call had to be abandoned."""
        self.entered = False
        """Whether a call of `enter` is under way."""

    def enter(self, call: Callable[[], T], fallback: T) -> T:
        """Make a call from outside the match. If it has to be abandoned, `held` is set."""
        if self.entered:
            return call()
        try:
            self.entered = True
            return self.watchdog.run(call)
        except Stuck as error:
            self.report(fault_problem(error, "a mod's code", None, self._stopped))
            self.held = True
        except Halt:
            self.held = True
        finally:
            self.entered = False
        return fallback

    def essential(self, mechanic: Mechanic, method: Callable[..., T], *arguments: Any) -> T:
        """Call a method without which the match cannot go on."""
        try:
            return method(*arguments)
        except BaseException as error:
            self.halt(mechanic, error)

    def optional(self, key: Switch, mechanic: Mechanic, call: Callable[[], T], fallback: T) -> T:
        """Make a call that can be done without. After a fault, all calls under `key` are off."""
        if self.off and key in self.off:
            return fallback
        try:
            return call()
        except BaseException as error:
            self.switch_off(key, mechanic, error)
            return fallback

    def halt(self, mechanic: Mechanic, error: BaseException) -> NoReturn:
        """Handle what an essential call raised. The busiest callers catch it themselves."""
        if isinstance(error, NOT_FAULTS):
            raise error
        self.report(fault_of(mechanic, error, self._stopped))
        raise Halt from None

    def switch_off(self, key: Switch, mechanic: Mechanic, error: BaseException) -> None:
        """Handle what an optional call raised. The busiest callers catch it themselves."""
        if isinstance(error, NOT_FAULTS):
            raise error
        self.off.add(key)
        self.report(fault_of(mechanic, error, OFF))

    def tell(
        self, entity: "Entity", behaviour: Behaviour, method: str, match: "Match", *more: object
    ) -> None:
        """Call one of a behaviour's `on_...` methods, as `optional` does."""
        if not (self.off and (entity.definition.id, behaviour.slot) in self.off):
            try:
                getattr(behaviour, method)(entity, match, *more)
            except BaseException as error:
                self.switch_off((entity.definition.id, behaviour.slot), behaviour, error)
            else:
                return
        if method in ("on_attached", "on_wake"):
            match.state.missed.setdefault((entity.id, behaviour.slot), method)

    def tell_event(
        self, entity: "Entity", behaviour: Behaviour, match: "Match", event: Event
    ) -> None:
        """Call a behaviour's `on_event`, as `tell` would, only quicker."""
        if not (self.off and (entity.definition.id, behaviour.slot) in self.off):
            try:
                behaviour.on_event(entity, match, event)
            except BaseException as error:
                self.switch_off((entity.definition.id, behaviour.slot), behaviour, error)

    def hook(
        self, name: str, hook: Hook, read: Callable[[Any], T], **arguments: object
    ) -> T | None:
        """Call one mod's hook. `read` converts what it returns, unless that is None."""
        key = (name, hook.mod)
        if self.off and key in self.off:
            return None
        try:
            answer = hook.call(arguments)
            return None if answer is None else read(answer)
        except NOT_FAULTS:
            raise
        except BaseException as error:
            self.off.add(key)
            self.report(fault_problem(error, f"the hook {name}", hook.mod, OFF, hook.function))
            return None

    def report(self, problem: Problem) -> None:
        """Add a problem, unless it is there already."""
        if problem not in self.problems:
            self.problems.append(problem)


def expect(answer: T, kind: Any, method: str) -> T:
    """What a mod's method gave. Raises `TypeError` unless it is of a class, or of a union's."""
    if not isinstance(answer, kind):
        wanted = " or ".join(map(_name, get_args(kind) or [kind]))
        raise TypeError(f"{method}() cannot give {_name(type(answer))}, only {wanted}")
    return answer


def expect_each(answers: Iterable[T], kind: Any, method: str) -> list[T]:
    """What a mod's method yielded, as a list. Raises `TypeError` as `expect` does."""
    if not hasattr(answers, "__iter__"):
        raise TypeError(f"{method}() must yield, or return a list, and gave {_name(type(answers))}")
    return [each if isinstance(each, kind) else expect(each, kind, method) for each in answers]


def _name(kind: type) -> str:
    return "None" if kind is type(None) else kind.__name__


def fault_of(mechanic: Mechanic, error: BaseException, outcome: str) -> Problem:
    """The Problem for an error that a mechanic's code raised."""
    is_data = mechanic.registry == "effects" or getattr(mechanic, "paced_by_budget", False)
    if is_data and isinstance(error, LimitReached) and mechanic.slot_origin is not None:
        return mechanic.slot_origin.problem("limit-reached", str(error), outcome)
    noun = {"strategies": "bot", "rulesets": "rule set"}.get(mechanic.registry)
    title = f"the {noun or mechanic.registry.removesuffix('s').replace('_', ' ')} {mechanic.kind}"
    return fault_problem(error, title, mechanic.kind.partition(":")[0], outcome, type(mechanic))
