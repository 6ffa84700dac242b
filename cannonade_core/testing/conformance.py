"""Checking that a mod gives the same match when copied, drawn, reloaded and replayed."""

from collections.abc import Callable

import pytest

from cannonade_core.api import TICKS_PER_SECOND, Catalog, Match, Problem
from cannonade_core.sim import bot_runner

__tracebackhide__ = True

_CHECKPOINTS = 12
_FRAME_TICKS = 13
_KEPT_OUTSIDE = "keep all that changes in a State, not in a global, a class or a cache"


def check(
    match: Match, reloaded: Catalog, span: int, tell: Callable[[list[Problem]], None]
) -> None:
    """Fail unless a match's next `span` ticks play alike in every way of running them."""
    known, stride = match.problems, max(TICKS_PER_SECOND, span // _CHECKPOINTS)

    def history(run: Match, step: Callable[[Match, int], Match] = _advance) -> list[str]:
        hashes = []
        for done in range(0, span, stride):
            run = step(run, min(span - done, stride))
            hashes.append(run.state_hash())
        tell([problem for problem in run.problems if problem not in known])
        return hashes

    def compare(name: str, one: list[str], other: list[str], advice: str) -> None:
        if one != other:
            equal = next(n for n, (a, b) in enumerate(zip(one, other, strict=True)) if a != b)
            seconds = min(span, (equal + 1) * stride) / TICKS_PER_SECOND
            pytest.fail(f"{name} differs within {seconds:.3g} s: {advice}")

    def reloading(run: Match, ticks: int) -> Match:
        run.advance(ticks)
        tell([problem for problem in run.problems if problem not in known])
        run.swap(match.catalog if run.catalog.mechanics is reloaded.mechanics else reloaded)
        return run

    def replaying(run: Match, ticks: int) -> Match:
        end = run.tick + ticks
        while commands and commands[0][0] <= end:
            tick, command = commands.pop(0)
            run.advance(tick - run.tick)
            run.command(command)
        return _advance(run, end - run.tick)

    first, second = (history(Match(match.catalog, match.setup)) for _ in range(2))
    advice = f"take chance from match.random, never read the clock, and {_KEPT_OUTSIDE}"
    compare("a second match from the same seed", first, second, advice)

    played = match.copy()
    expected = history(played)
    compare("a copy", expected, history(match.copy(), _copying), _KEPT_OUTSIDE)
    advice = "show(), hud() and controls() must change nothing, nor draw chance"
    compare("a match that is drawn", expected, history(match.copy(), _drawing), advice)
    advice = f"each State field must hold the type that it declares; {_KEPT_OUTSIDE}"
    compare("a match that is reloaded", expected, history(match.copy(), reloading), advice)

    commands, unmanned = played.log[len(match.log) :], match.copy()
    bot_runner.dismiss(unmanned)
    advice = "a bot must act by match.command alone, and take chance from its own random()"
    compare("a replay of the commands", expected, history(unmanned, replaying), advice)


def _advance(match: Match, ticks: int) -> Match:
    match.advance(ticks)
    return match


def _copying(match: Match, ticks: int) -> Match:
    """Go on in a copy, after the original has run ahead: they must share nothing."""
    twin = match.copy()
    match.advance(ticks)
    return _advance(twin, ticks)


def _drawing(match: Match, ticks: int) -> Match:
    for done in range(0, ticks, _FRAME_TICKS):
        match.advance(min(ticks - done, _FRAME_TICKS))
        for seat in (0, None):
            match.marks(seat)
            match.hud(seat)
        match.controls(0)
        match.take_events()
    return match
