"""Choices that wait for a seat. `make_offer` and `offer` are methods of `Match`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cannonade_core.sim.actions import timers
from cannonade_core.sim.effect_actions.jobs import run_effects
from cannonade_core.sim.effects.cause import Cause
from cannonade_core.sim.effects.effect import Choice, Effect, Offer
from cannonade_core.sim.state.effect_state import OpenOffer
from cannonade_core.sim.values.alarms import TIMER
from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks
from cannonade_core.sim.values.events import Chosen
from cannonade_core.sim.values.limits import MOST_OFFERS, LimitReached
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


def make_offer(
    match: "Match", seat: int, effect: Effect, labels: Sequence[str], cause: Cause, seconds: float
) -> None:
    """Internal: let a seat take one of an effect's `choices`, after the offers that it has already.

    When the seconds are over, the first is taken. The effect may have a `title` too.
    """
    match.state.scope.require_writable()
    offers, seat = match.state.effects.offers, match.seats[seat].index
    if effect.slot_origin is None or not set(labels) <= set(getattr(effect, "choices", ())):
        raise TypeError("an offer takes an effect from a mod's data, and labels of its choices")
    if sum(offer.seat == seat for offer in offers) >= MOST_OFFERS:
        raise LimitReached(f"at most {MOST_OFFERS} offers can wait for a seat")
    if labels and not match.seats[seat].out:
        address, wait = effect.slot_origin.address, max(1, ticks(seconds))
        offers.append(OpenOffer(seat, address, tuple(labels), cause, wait))
        _start_clock(match, seat)


def offer(match: "Match", seat: int) -> Offer | None:
    """The choice that a seat has to make now, if any. Its `command` takes one of them."""
    waiting = _first(match, seat)
    if waiting is None or match.result is not None or match.seats[seat].out:
        return None
    effect = match.catalog.at(waiting.effect)
    written = getattr(effect, "choices", None)
    known = written if isinstance(written, Mapping) else {}
    choices = {label: c for label in waiting.labels if isinstance(c := known.get(label), Choice)}
    title, ends = Text(str(getattr(effect, "title", ""))), waiting.ends or 0
    return Offer(seat, title, choices, ends - waiting.ticks, ends) if choices else None


def take(match: "Match", seat: int, label: object = None) -> None:
    """Internal: close a seat's first offer, and run the choice with a label, or else its first."""
    waiting, shown = _first(match, seat), offer(match, seat)
    if waiting is None:
        return
    match.state.effects.offers.remove(waiting)
    _start_clock(match, seat)
    if shown is not None:
        taken = label if isinstance(label, str) else next(iter(shown.choices))
        match.emit(Chosen(seat, taken))
        run_effects(match, shown.choices[taken].effects, waiting.cause)


def lapse(match: "Match", seat: int) -> None:
    """Take the first choice for a seat whose time is over."""
    waiting = _first(match, seat)
    if waiting is not None and (waiting.ends or 0) <= match.tick:
        take(match, seat)


def _first(match: "Match", seat: int) -> OpenOffer | None:
    return next((offer for offer in match.state.effects.offers if offer.seat == seat), None)


def _start_clock(match: "Match", seat: int) -> None:
    state, waiting = match.state, _first(match, seat)
    if waiting is None:
        state.set_alarm((TIMER, seat, timers.OFFER), None)
    elif waiting.ends is None:
        offers, ends = state.effects.offers, match.tick + waiting.ticks
        offers[offers.index(waiting)] = replace(waiting, ends=ends)
        state.set_alarm((TIMER, seat, timers.OFFER), ends)
        if seat in match.strategies:
            # A bot takes a moment, so that onlookers see the choices.
            thought = max(1, min(TICKS_PER_SECOND, waiting.ticks // 2))
            state.bots.schedule.set((TIMER, seat, timers.OFFER), match.tick + thought)
