"""The behaviour `trigger`: when something happens, run some effects."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from cannonade_base_effects import occasions
from cannonade_base_effects.bearer import Conditional, lent_by
from cannonade_base_effects.occasions import OCCASIONS, Occasion
from cannonade_base_effects.trigger_checks import objections
from cannonade_core.api import (
    Catalog,
    Cause,
    Command,
    Control,
    Effects,
    Entity,
    Event,
    Influence,
    Match,
    Objection,
    PhaseBegan,
    PlayerText,
    Ring,
    Search,
    StatusApplied,
    Targets,
    Text,
    Tile,
    ticks,
)
from cannonade_core.unstable import Filter, Translatable, effects_in_words, selection_in_words

_PLUGIN_EVENT = Occasion(Event, other="other", tile="tile")
_IDLE = "did not run: its bearer is idle"


class Trigger(Conditional):
    """Runs effects when something happens to its bearer, or every so often."""

    on: Annotated[str | None, Translatable()] = Field(
        default=None,
        description=f"What sets it off: {', '.join(f'`{n}`' for n in occasions.BUILT_IN)}, "
        "or an event that a plugin names.",
    )
    every: float | None = Field(
        default=None, ge=0.05, le=3600, description="Or seconds, counted from when it appears."
    )
    of: Filter | None = Field(
        default=None,
        description="Hear these entities' events and not the bearer's. That entity is `other`.",
    )
    key: str | None = Field(default=None, description='For `pressed`: a key, such as "g".')
    label: PlayerText | None = Field(
        default=None, max_length=40, description="For `pressed`: the words beside the key."
    )
    once: bool = Field(default=False, description="It runs one time only.")
    cooldown: float = Field(default=0, ge=0, le=3600, description="Seconds until it can run again.")
    effects: Effects = Field(default={}, description="What it does, in the order written.")

    class State(Conditional.State):
        has_run: bool = False
        ready_at: int = 0
        due: int | None = None

    @cached_property
    def hears(self) -> tuple[type[Event], ...]:  # type: ignore[override]
        if self.on == occasions.PHASE:
            return (PhaseBegan,)
        return (self._occasion.event,) if self._occasion and self.of else ()

    @cached_property
    def hears_own(self) -> tuple[type[Event], ...]:  # type: ignore[override]
        return (self._occasion.event,) if self._occasion and not self.of else ()

    @cached_property
    def _conditions(self) -> str:
        tables = {"when": self.when, "unless": self.unless}
        keys = (f"{n}.{k}" for n, table in tables.items() if table for k in table.model_fields_set)
        return " or ".join(sorted(keys))

    @property
    def _occasion(self) -> Occasion | None:
        if self.on is None or self.on in occasions.BUILT_IN:
            return OCCASIONS.get(self.on or "")
        return _PLUGIN_EVENT

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        yield from super().check(entry, catalog)
        yield from objections(self, entry, catalog)

    def area_of_effect(self) -> Targets | None:
        selections = (effect.to for effect in self.effects.values())
        local = [to for to in selections if to and to.radius and to.around in (None, "self")]
        return max(local, key=lambda to: to.radius or 0, default=None)

    def influences(self, catalog: Catalog) -> Iterable[Influence]:
        for effect in self.effects.values():
            if self.every is not None:
                influence = effect.influence("second", catalog)
                yield replace(influence, harm=influence.harm / max(self.every, self.cooldown))
            elif self.on == occasions.PRESSED:
                yield effect.influence("key", catalog)
            else:
                is_of_shot = self.on in ("fired", "hit") and effect.to is not None
                yield effect.influence("shot" if is_of_shot else "event", catalog)

    # Translators: in the book, as in "Every 2 s, it heals itself by 5, and then rests for 3 s."
    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        words = effects_in_words(self.effects, Text.in_context("book", "itself"), catalog)
        if words is None:
            return
        if self.every is not None and self.once:
            occasion = Text("After {seconds:g} s", seconds=self.every)
        elif self.every is not None:
            occasion = Text("Every {seconds:g} s", seconds=self.every)
        elif self.on == occasions.PRESSED:
            occasion = Text("When you press {key}", key=(self.key or "").upper())
        else:
            who = Text.in_context("book: subject", "it")
            if self.of is not None:
                who = Text("one of {things}", things=selection_in_words(self.of, catalog))
            occasion = occasions.in_words(self.on or "", who)
        if self.once and self.every is None:
            words = Text("{words}, once", words=words)
        elif self.cooldown:
            words = Text(
                "{words}, and then rests for {seconds:g} s", words=words, seconds=self.cooldown
            )
        yield self.sentence(occasion, words, catalog)

    def needs_call(self, method: str) -> bool:
        return self.on == occasions.PRESSED

    def on_attached(self, entity: Entity, match: Match) -> None:
        if self.every is not None and self.applies(entity, match):
            self._wait(entity, match, match.after(self.every))

    def on_redefined(self, entity: Entity, match: Match) -> None:
        due = self.state(entity).due
        if self.every is None or not self.applies(entity, match):
            self._wait(entity, match, None)
        elif due is None or due > match.after(self.every):
            self._wait(entity, match, match.after(self.every))

    def on_detached(self, entity: Entity, match: Match) -> None:
        # A reload detaches too, and then the status is still there.
        if self.on == occasions.EXPIRED and entity.newest_stack(lent_by(self) or "") is None:
            self._run(entity, match)

    def on_wake(self, entity: Entity, match: Match) -> None:
        state = self.state(entity)
        if self.every is None or state.due is None or state.due > match.tick:
            return
        if self.active(entity, match):
            self._run(entity, match)
        else:
            match.trace(entity, self, _IDLE)
        is_done = self.once and state.has_run
        self._wait(entity, match, None if is_done else state.due + max(1, ticks(self.every)))

    def on_event(self, entity: Entity, match: Match, event: Event) -> None:
        is_own_end = not entity.alive and self.on == "destroyed"
        if not (is_own_end or self.active(entity, match)):
            if entity.alive and self.of is None and self.applies(entity, match):
                match.trace(entity, self, _IDLE)
            return
        occasion = self._occasion
        if occasion is None:
            self._run(entity, match)
        elif self._is_meant(event, match):
            if self.of is not None:
                match.spend(1)
            whose = match.entities.recall(getattr(event, occasion.whose, None))
            tile = getattr(event, occasion.tile, None) if occasion.tile else None
            for other in occasion.others(event):
                if self.of is None and whose is entity:
                    self._run(entity, match, match.entities.recall(other), tile)
                elif self.of is not None and whose is not None and whose.on_board:
                    cause = Cause.of(entity, match, whose, tile or whose.centre)
                    if Search(cause, match).admits(self.of, whose):
                        self._run(entity, match, whose, cause.tile)

    def controls(self, entity: Entity, match: Match) -> Iterable[Control]:
        state, when = self.state(entity), self.when
        if self.key is None or (self.once and state.has_run) or not self.applies(entity, match):
            return
        # Two conditions hide the key. The others, such as a price, only refuse it.
        if when and when.activity is not None and match.phase.activity not in when.activity:
            return
        test = when and when.counter
        is_switch = test and (test.at_least, test.at_most, test.rank) == (None, None, None)
        if test and is_switch and not test.fits(match.counter(entity.owner, test.name)):
            return
        yield Control(self.key, f"press/{self.key}", Text(self.label or entity.definition.name))

    def judge(self, entity: Entity, match: Match, command: Command) -> Text | None:
        if self.state(entity).ready_at > match.tick:
            return Text("It is not ready yet")
        if command.tile is not None and command.tile not in match.board:
            return Text("Point at the board")
        search = Search(Cause.of(entity, match, tile=command.tile), match, dry=True)
        return None if search.passes(self.when, self.unless) else Text("That cannot be done now")

    def perform(self, entity: Entity, match: Match, command: Command) -> None:
        self._run(entity, match, command.tile and match.entity_at(command.tile), command.tile)

    def show(self, entity: Entity, match: Match) -> Iterable[Ring]:
        left = self.state(entity).ready_at - match.tick
        if left > 0 and entity.on_board:
            yield Ring(entity.id, max(0.0, 1 - left / max(1, ticks(self.cooldown))))

    def _is_meant(self, event: Event, match: Match) -> bool:
        if self._occasion is _PLUGIN_EVENT:
            return type(event) in occasions.named_by_plugin(self.on or "", match.catalog.events)
        return not isinstance(event, StatusApplied) or event.status == lent_by(self)

    def _wait(self, entity: Entity, match: Match, tick: int | None) -> None:
        self.state(entity).due = None if tick is None else max(tick, match.tick + 1)
        self.wake_at(entity, match, tick)

    def _run(
        self, entity: Entity, match: Match, other: Entity | None = None, tile: Tile | None = None
    ) -> None:
        state = self.state(entity)
        if self.once and state.has_run:
            match.trace(entity, self, "did not run: it has run once")
            return
        if state.ready_at > match.tick:
            match.trace(entity, self, f"did not run: its cooldown lasts to tick {state.ready_at}")
            return
        cause = Cause.of(entity, match, other, tile)
        if other is None and entity.stacks and (stack := entity.newest_stack(lent_by(self) or "")):
            cause = replace(cause, other=stack.giver)
        has_conditions = self.when is not None or self.unless is not None
        if has_conditions and not Search(cause, match).passes(self.when, self.unless):
            match.trace(entity, self, f"did not run, because of {self._conditions}")
            return
        state.has_run, state.ready_at = True, match.after(self.cooldown) if self.cooldown else 0
        match.trace(entity, self, f"runs {', '.join(self.effects)}")
        match.run_effects(self.effects, cause)
