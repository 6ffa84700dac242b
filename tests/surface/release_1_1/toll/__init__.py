"""A plugin that uses what 1.1 added to the API."""

from dataclasses import dataclass

from cannonade_bots import Knight
from cannonade_conquest import Conquest
from cannonade_core.api import (
    Behaviour,
    Cause,
    Conditions,
    Effect,
    Effects,
    Event,
    Influence,
    Misfit,
    PlayerText,
    Search,
    StatusId,
    Targets,
    Text,
    hookimpl,
)


@dataclass(slots=True)
class Taxed(Event):
    entity: int
    other: int | None


class Tax(Effect):
    """Takes a coin for each tile that a target covers, and marks it."""

    mark: StatusId

    def on_entity(self, entity, cause, match):
        coins = match.catalog.settings["toll"]["rate"] * entity.size**2
        match.set_counter(cause.owner, "coins", match.counter(cause.owner, "coins") + coins)
        match.apply_status(entity, self.mark, by=cause.bearer, seconds=30)
        match.emit(Taxed(cause.bearer.entity, entity.id))

    def counts(self):
        return ["coins"]

    def in_words(self, whom, catalog):
        return Text("taxes {whom}", whom=whom)


class Gate(Behaviour):
    """Runs its effects once, a second after it is built, if anything is in reach."""

    motto: PlayerText
    reach: Targets
    when: Conditions | None = None
    effects: Effects

    def on_attached(self, entity, match):
        self.wake_at(entity, match, match.after(1))

    def on_wake(self, entity, match):
        cause = Cause.of(entity, match)
        search = Search(cause, match)
        if search.passes(self.when, None) and search.entities(self.reach):
            match.run_effects(self.effects, cause)

    def area_of_effect(self):
        return self.reach

    def influences(self, catalog):
        yield Influence(1, self.reach, "event")

    def book_lines(self, catalog):
        yield Text(self.motto)


class Miser(Knight):
    """Takes the last choice of every offer."""

    def take_offer(self, seat, match, offer):
        return list(offer.choices)[-1]


class Harbours(Conquest):
    """Conquest on maps that have water."""

    def fit(self, plan, mode, catalog):
        if plan.land().all():
            raise Misfit("it has no water", (0, 0))
        super().fit(plan, mode, catalog)


@hookimpl
def cannonade_effects():
    return {"tax": Tax}


@hookimpl
def cannonade_named_events():
    return {"taxed": Taxed}


@hookimpl
def cannonade_behaviours():
    return {"gate": Gate}


@hookimpl
def cannonade_strategies():
    return {"miser": Miser}


@hookimpl
def cannonade_rulesets():
    return {"harbours": Harbours}
