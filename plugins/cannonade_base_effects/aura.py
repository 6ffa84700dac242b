"""The behaviour `aura`: keep a status on whatever a selection finds."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from cannonade_base_effects.appraisal import harm_of_status
from cannonade_base_effects.bearer import Conditional
from cannonade_core.api import (
    Catalog,
    Cause,
    Eliminated,
    Entity,
    Event,
    Influence,
    Match,
    Objection,
    PhaseBegan,
    Removed,
    Search,
    StatusDef,
    StatusId,
    Targets,
    Text,
)
from cannonade_core.unstable import selection_in_words

# Conditions and supply can change with nothing happening nearby, so those are looked at by clock.
_SECONDS_BETWEEN_LOOKS = 0.5
_EVERYWHERE = 512


class Aura(Conditional):
    """Gives a status to whatever fits, for as long as it fits and the bearer works."""

    hears = (PhaseBegan, Eliminated)

    status: StatusId = Field(description="The status. Its own seconds and rounds do not count.")
    to: Targets = Field(default=Targets(), description="What gets it. If absent, the bearer.")

    class State(Conditional.State):
        status: str = ""
        given: list[int] = []

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        yield from super().check(entry, catalog)
        to = self.to
        if to.tiles is not None:
            yield Objection("to.tiles", "a tile cannot have a status", "remove it", "never-runs")
        if to.around == "other":
            hint = 'select by radius, or with around = "board"'
            yield Objection("to.around", "an aura has no other entity", hint, "never-runs")
        tests = {
            "when": self.when,
            "unless": self.unless,
            "to.when": to.when,
            "to.unless": to.unless,
        }
        drawn = [f"{key}.chance" for key, test in tests.items() if test and test.chance is not None]
        for key in drawn + ["to.pick"] * (to.pick == "random"):
            hint = "use a trigger with every, and the effect status"
            yield Objection(key, "an aura that draws chance would flicker", hint)

    def area_of_effect(self) -> Targets | None:
        return self.to if self.to.radius is not None and self.to.around != "board" else None

    def influences(self, catalog: Catalog) -> Iterable[Influence]:
        harm = harm_of_status(catalog.get(StatusDef, self.status), catalog, seconds=1)
        yield Influence(harm, self.to, "second")

    # Translators: in the book, as in "While it works, it keeps friendly guns Drilled."
    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        whom = (
            Text.in_context("book", "itself")
            if self.to == Targets()
            else selection_in_words(self.to, catalog)
        )
        status = Text(catalog.get(StatusDef, self.status).name)
        words = Text("keeps {whom} {status}", whom=whom, status=status)
        yield self.sentence(Text("While it works"), words, catalog)

    def watched_radius(self) -> int | None:
        if self.to.around != "board" and self.to.radius is not None:
            return self.to.radius
        return 0 if self.to == Targets() else _EVERYWHERE

    def on_attached(self, entity: Entity, match: Match) -> None:
        if self.applies(entity, match) or self.state(entity).given:
            self.wake_at(entity, match, match.tick + 1)

    def on_redefined(self, entity: Entity, match: Match) -> None:
        self.on_attached(entity, match)

    def on_event(self, entity: Entity, match: Match, event: Event) -> None:
        if isinstance(event, Eliminated) or self._has_conditions:
            self.on_attached(entity, match)

    def on_detached(self, entity: Entity, match: Match) -> None:
        state = self.state(entity)
        for bearer in filter(None, map(match.entities.get, state.given)):
            match.release_status(bearer, self._holder(entity))
        state.given = []

    def on_removed(self, entity: Entity, match: Match, event: Removed) -> None:
        self.on_detached(entity, match)

    def on_wake(self, entity: Entity, match: Match) -> None:
        if not self._bring_up_to_date(entity, match):
            self.wake_at(entity, match, match.tick + 1)
        elif self._has_conditions or entity.definition.consumes:
            self.wake_at(entity, match, match.after(_SECONDS_BETWEEN_LOOKS))
        elif entity.stunned_until > match.tick:
            self.wake_at(entity, match, entity.stunned_until)

    @property
    def _has_conditions(self) -> bool:
        to = self.to
        return any((self.when, self.unless, to.when, to.unless, to.pick == "weakest"))

    def _holder(self, entity: Entity) -> str:
        return f"{entity.id}/{self.slot}"

    def _bring_up_to_date(self, entity: Entity, match: Match) -> bool:
        """Give and take the status. False if the tick's work ran out first."""
        state, cause = self.state(entity), Cause.of(entity, match)
        if state.status != self.status:
            self.on_detached(entity, match)
            state.status = self.status
        search = Search(cause, match)
        works = self.active(entity, match) and search.passes(self.when, self.unless)
        wanted = {found.id for found in search.entities(self.to)} if works else set()
        given, holder = set(state.given), self._holder(entity)
        for number in sorted(given ^ wanted):
            given ^= {number}
            if (bearer := match.entities.get(number)) is None:
                continue
            if number in wanted:
                match.hold_status(bearer, self.status, holder, by=cause.bearer)
            else:
                match.release_status(bearer, holder)
            # The change may have been to the aura's own bearer, and taken the aura away.
            if match.busy or self.slot not in entity.definition.behaviours:
                break
        state.given = sorted(given)
        if self.slot not in entity.definition.behaviours:
            for bearer in filter(None, map(match.entities.get, state.given)):
                match.release_status(bearer, holder)
        return given == wanted
