"""Running tables of effects: in order, after their waits, and a target at a time."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from cannonade_core.sim.effect_actions import work
from cannonade_core.sim.effects.cause import Cause, Subject
from cannonade_core.sim.effects.effect import Effect, Target
from cannonade_core.sim.effects.search import Search
from cannonade_core.sim.faults.guard import OFF, Switch
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.state.checked import set_unchecked
from cannonade_core.sim.state.effect_state import Chain, Job, KeptTarget
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.values.alarms import EFFECTS
from cannonade_core.sim.values.definition import Address
from cannonade_core.sim.values.limits import MOST_REPEATS, MOST_WAITING, LimitReached

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

_METHODS = {"entity": "on_entity", "tile": "on_tile", "seat": "on_seat", "nobody": "on_seat"}


def run_effects(match: "Match", effects: Mapping[str, Effect], cause: Cause) -> None:
    """Run a table of effects from a mod's data, once the present call has returned.

    They run in this tick if its budget lasts, and else in the next ones.
    """
    match.state.scope.require_writable()
    first = next(iter(effects.values()), None)
    if first is None:
        return
    if first.slot_origin is None:
        raise TypeError("effects come from a mod's data: give the behaviour a field of Effects")
    table = first.slot_origin.address[:-1]
    if _switch(table) in match.state.off:
        return
    chain = _linked(match, cause)
    if chain.repeats > MOST_REPEATS:
        message = f"these effects keep setting themselves off, {MOST_REPEATS} times so far"
        _turn_off(match, table, first, "endless-loop", message, "give the trigger a cooldown")
    elif _waiting(match) >= MOST_WAITING:
        message = f"a match holds at most {MOST_WAITING:,} waiting effects"
        _turn_off(match, table, first, "limit-reached", message, "give the trigger a cooldown")
    else:
        work.enqueue(match, Job(table, tuple(effects), cause, chain))


def carry_on(match: "Match", job: Job, hear: Callable[[], None]) -> Job | None:
    """Do as much of a job as the tick has time for, and give what is left of it."""
    table = match.catalog.at(job.table)
    match.chain = job.chain
    try:
        while job.labels and isinstance(table, Mapping) and match.result is None:
            if _switch(job.table) in match.state.off:
                break
            if work.is_busy(match):
                return job
            effect = table.get(job.labels[0])
            if isinstance(effect, Effect):
                step = partial(_step, match, job, effect, hear)
                job = match.guard.optional(_switch(job.table), effect, step, job)
            else:
                job = _next(job)
    finally:
        match.chain = None
    return None


def resume(match: "Match", number: int) -> None:
    """Queue the delayed job whose alarm has rung."""
    job = match.state.effects.delayed.pop(number, None)
    if job is not None:
        work.enqueue(match, replace(job, chain=Chain(match.tick, match.state.last_id)))


def _step(match: "Match", job: Job, effect: Effect, hear: Callable[[], None]) -> Job:
    """Run the job's first effect once, or as far as the budget goes."""
    runs, targets = job.runs, job.targets
    if runs is None:
        runs = effect.repeat.times if effect.repeat else 1
        if effect.after:
            _delay(match, job, runs, effect.after)
            return _next(job)
    if targets is None:
        work.spend(match, 1)
        is_free = effect.when is None and effect.unless is None
        holds = is_free or Search(job.cause, match).passes(effect.when, effect.unless)
        targets = tuple(map(_kept, effect.targets(job.cause, match))) if holds else ()
    bearer = match.entities.get(job.cause.bearer.entity) if targets else None
    for done, target in enumerate(targets, 1):
        _apply(match, effect, target, job.cause)
        if match.state.unheard:
            hear()
        if bearer is not None and match.entities.get(bearer.id) is None:
            # Later effects test it as it last was, with what the earlier ones did to it.
            job = replace(job, cause=replace(job.cause, bearer=Subject.of(bearer, match.tick)))
            bearer = None
        if match.result is not None:
            break
        if done < len(targets) and work.is_busy(match):
            return replace(job, runs=runs, targets=targets[done:])
    if runs > 1 and effect.repeat is not None:
        if not effect.repeat.every:
            return replace(job, runs=runs - 1, targets=None)
        _delay(match, job, runs - 1, effect.repeat.every)
    return _next(job)


def _next(job: Job) -> Job:
    return Job(job.table, job.labels[1:], job.cause, job.chain)


def _delay(match: "Match", job: Job, runs: int, seconds: float) -> None:
    if _waiting(match) >= MOST_WAITING:
        raise LimitReached(f"a match holds at most {MOST_WAITING:,} waiting effects")
    work.spend(match, 1)
    state = match.state.effects
    state.last_delayed += 1
    state.delayed[state.last_delayed] = Job(job.table, job.labels[:1], job.cause, job.chain, runs)
    match.state.set_alarm((EFFECTS, state.last_delayed, ""), match.after(seconds))


def _kept(target: Target) -> KeptTarget:
    if isinstance(target, Entity):
        return "entity", target.id, 0
    if isinstance(target, tuple):
        return "tile", int(target[0]), int(target[1])
    return ("nobody", 0, 0) if target is None else ("seat", int(target), 0)


def _apply(match: "Match", effect: Effect, kept: KeptTarget, cause: Cause) -> None:
    sort, first, second = kept
    target: Target = None
    if sort == "entity":
        if (target := match.entities.get(first)) is None:
            return
    elif sort == "tile":
        target = match.state.scope.checked_tile((first, second))
    elif sort == "seat":
        target = match.state.scope.checked_owner(first)
    work.spend(match, 1)
    getattr(effect, _METHODS[sort])(target, cause, match)


def _linked(match: "Match", cause: Cause) -> Chain:
    """The chain that new effects belong to. A row of mines never comes back to one of them."""
    chain = match.chain
    subject = cause.other if cause.bearer.corner is None and cause.other else cause.bearer
    entity = match.entities.recall(subject.entity)
    is_repeat = entity is None or not entity.on_board
    if entity is not None and entity.on_board:
        is_repeat = chain is not None and (
            entity.id > chain.newest or entity.stirred >= chain.began
        )
        set_unchecked(entity, "stirred", match.tick)
    if chain is None:
        return Chain(match.tick, match.state.last_id)
    return Chain(chain.began, chain.newest, chain.repeats + 1) if is_repeat else chain


def _waiting(match: "Match") -> int:
    state = match.state.effects
    return len(state.queue) - len(state.queued_alarms) + len(state.delayed)


def _switch(table: Address) -> Switch:
    return "effects", *table


def _turn_off(
    match: "Match", table: Address, first: Effect, code: str, message: str, hint: str
) -> None:
    """Blame the trigger that holds a table, or else the table's first effect."""
    match.state.off.add(_switch(table))
    holder = match.catalog.at(table[:-1])
    origin = (holder if isinstance(holder, Mechanic) else first).slot_origin
    if origin is not None:
        match.guard.report(origin.problem(code, message, f"{hint}; {OFF}"))
