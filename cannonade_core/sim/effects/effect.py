"""The base class of effects."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field

from cannonade_core.sim.effects.cause import Cause
from cannonade_core.sim.effects.search import Search
from cannonade_core.sim.effects.vocabulary import Conditions, Targets
from cannonade_core.sim.effects.wording import conditions_in_words, selection_in_words
from cannonade_core.sim.mechanics.mechanic import Mechanic
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.values.conventions import TAKE_OFFER
from cannonade_core.sim.values.definition import Definition, PlayerText
from cannonade_core.sim.values.space import Tile, square
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.content.catalog import Catalog
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity

Target: TypeAlias = "Entity | Tile | int | None"
"""What an effect acts on: an entity, a tile, or a seat, which may be nobody."""


Occasion = Literal["shot", "second", "key", "event"]


@dataclass(frozen=True, slots=True)
class Influence:
    """Roughly what something does to each thing in a selection, for bots.

    `harm` is in points of damage, and below 0 for help. `occasion` says with what it comes:
    each "shot", "second", "key" or other "event". Without `to` it is to the bearer, or to what a
    shot hit.
    """

    harm: float
    to: Targets | None
    occasion: Occasion


class Repeat(Definition):
    """How often an effect runs."""

    times: int = Field(ge=1, le=1000, description="How many times in all.")
    every: float = Field(default=0, ge=0, le=3600, description="Seconds from one to the next.")


class Effect(Mechanic):
    """One thing that a trigger or a projectile does.

    Write `on_entity`, `on_tile` or `on_seat`, or several. The engine tests the conditions, waits,
    makes the selection, and calls the method that fits each target. An effect keeps no state.
    """

    registry = "effects"

    wins: ClassVar[bool] = False
    """Whether it can win the match. The validator looks for one in a level without goals."""

    to: Targets | None = Field(
        default=None, description="What it acts on. If absent, the bearer, or what a shot struck."
    )
    when: Conditions | None = Field(default=None, description="The bearer must pass all of these.")
    unless: Conditions | None = Field(default=None, description="And none of these.")
    after: float = Field(default=0, ge=0, le=3600, description="Seconds to wait first.")
    repeat: Repeat | None = Field(default=None, description="Runs it several times.")

    def on_entity(self, entity: "Entity", cause: Cause, match: "Match") -> None:
        """Act on one entity, which is still on the board."""

    def on_tile(self, tile: Tile, cause: Cause, match: "Match") -> None:
        """Act on one tile. Without `on_entity`, it also gets the tiles under selected entities."""

    def on_seat(self, seat: int | None, cause: Cause, match: "Match") -> None:
        """Act on one seat: the bearer's owner, or each owner of what `to` selects."""

    def harm(self, catalog: "Catalog") -> float:
        """For bots: about what it does to one target in points of damage, below 0 if it helps."""
        return 0.0

    def in_words(self, whom: Text, catalog: "Catalog") -> Text | None:
        """For the book: what it does, as in "heals {whom} by 5". None leaves it out."""
        return Text("acts on {whom} ({effect})", whom=whom, effect=self.kind.rpartition(":")[2])

    def influence(self, occasion: Occasion, catalog: "Catalog") -> Influence:
        """Internal: its `harm` over all its repeats and its chance."""
        chance = self.when.chance if self.when and self.when.chance is not None else 1
        times = self.repeat.times if self.repeat else 1
        return Influence(self.harm(catalog) * times * chance, self.to, occasion)

    def counts(self) -> Iterable[str]:
        """The counters that it changes, so that the validator knows their names."""
        return ()

    def acts_on(self, method: str) -> bool:
        """Internal: whether this effect has its own `on_entity`, `on_tile` or `on_seat`."""
        return getattr(type(self), method) is not getattr(Effect, method)

    def selects_tiles(self) -> bool:
        """Internal: whether `to` gives tiles. An effect on tiles alone needs no `tiles` in it."""
        to = self.to
        if to is None or to.tiles is not None:
            return to is not None
        if not self.acts_on("on_tile") or to.tags or to.roles:
            return False
        if self.acts_on("on_entity"):
            return to.around == "tile" and to.radius is None and to.side == "any"
        return to.radius is not None or to.around not in ("self", "other")

    def targets(self, cause: Cause, match: "Match") -> Sequence[Target]:
        """Internal: what it acts on now, in order."""
        if self.to is None:
            return self._default_targets(cause, match)
        search = Search(cause, match)
        if self.selects_tiles():
            tiles = list(islice(search.tiles(self.to), self.to.count))
            if self.acts_on("on_tile"):
                return tiles
            entities = list(dict.fromkeys(filter(None, map(match.entity_at, tiles))))
        else:
            entities = search.entities(self.to)
        if self.acts_on("on_entity"):
            return entities
        if self.acts_on("on_tile"):
            return [t for e in entities for t in square(e.standing_on(match.tick), e.size)]
        return list(dict.fromkeys(entity.owner for entity in entities))

    def _default_targets(self, cause: Cause, match: "Match") -> Sequence[Target]:
        if (focus := cause.focus) is not None:
            entity = match.entities.get(focus.entity)
            if entity is not None and self.acts_on("on_entity"):
                return [entity]
            if self.acts_on("on_tile"):
                return [focus.centre]
            return [cause.owner] if self.acts_on("on_seat") else []
        subject = cause.bearer
        if subject.corner is None and cause.other is not None:
            subject = cause.other
        is_shot = cause.struck is not None
        if self.acts_on("on_entity") and not (is_shot and self.acts_on("on_tile")):
            ids = (subject.entity,) if cause.struck is None else cause.struck
            entities = [e for e in map(match.entities.get, ids) if e is not None and e.on_board]
            if entities:
                return entities
        if self.acts_on("on_tile"):
            subject = cause.bearer_now(match) if subject is cause.bearer else subject
            if (tile := cause.tile if is_shot else subject.centre or cause.tile) is not None:
                return [tile]
        return [cause.owner] if self.acts_on("on_seat") else []


Effects = Annotated[Mapping[str, Effect], Field(max_length=64)]
"""A table of effects, as a field's type. A slot's label is its kind, unless it has `kind`."""


# Translators: in the book. {words} is what an effect does, such as "heals itself by 5".
def effects_in_words(effects: Mapping[str, Effect], whom: Text, catalog: "Catalog") -> Text | None:
    """What a table of effects does, or None if it only shows. `whom` is its default target."""
    parts = []
    for effect in effects.values():
        target = whom
        if effect.to is not None:
            target = selection_in_words(effect.to, catalog, tiles=effect.selects_tiles())
        words = effect.in_words(target, catalog)
        if words is None:
            continue
        if effect.repeat is not None:
            words = Text.plural(
                "{words}, {n} time over",
                "{words}, {n} times over",
                n=effect.repeat.times,
                words=words,
            )
        if effect.after:
            words = Text("{words} after {seconds:g} s", words=words, seconds=effect.after)
        tests = conditions_in_words(effect.when, effect.unless, catalog)
        parts.append(
            words if tests is None else Text("{words} ({tests})", words=words, tests=tests)
        )
    return Text.listed(parts) if parts else None


class Choice(Definition):
    """One of the things that a seat may be offered."""

    name: PlayerText = Field(min_length=1, max_length=80, description="What its card is called.")
    description: PlayerText = Field(
        default="", max_length=400, description="A sentence on its card."
    )
    when: Conditions | None = Field(default=None, description="Offered only if all of these hold.")
    unless: Conditions | None = Field(default=None, description="And none of these.")
    effects: Effects = Field(default={}, description="What taking it does.")


@dataclass(frozen=True, slots=True)
class Offer:
    """The choices before a seat, by label. At the tick `ends` the first is taken for it."""

    seat: int
    title: Text
    choices: Mapping[str, Choice]
    began: int
    ends: int

    def command(self, label: str) -> Command:
        """The command that takes a choice."""
        return Command(self.seat, TAKE_OFFER, value=label)
