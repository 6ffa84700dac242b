"""The effect `each`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import Field

from cannonade_core.api import (
    Catalog,
    Cause,
    Effect,
    Effects,
    Entity,
    Match,
    Objection,
    Subject,
    Text,
    Tile,
)
from cannonade_core.unstable import effects_in_words


class Each(Effect):
    """Runs several effects on each target, so that one selection, even a random one, serves all."""

    effects: Effects = Field(
        description="Without `to` they act on the target, and a `radius` is counted from it."
    )

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        if not self.effects:
            hint = "add one, such as damage = { amount = 5 }"
            yield Objection("effects", "it has no effects", hint, "no-effect", "warning")

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        match.run_effects(self.effects, replace(cause, focus=Subject.of(entity, match.tick)))

    def on_tile(self, tile: Tile, cause: Cause, match: Match) -> None:
        entity = match.entity_at(tile)
        focus = Subject(None, None, tile) if entity is None else Subject.of(entity, match.tick)
        match.run_effects(self.effects, replace(cause, focus=focus))

    def harm(self, catalog: Catalog) -> float:
        harm = 0.0
        for effect in self.effects.values():
            harm += effect.influence("event", catalog).harm
        return harm

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        words = effects_in_words(self.effects, Text.in_context("book: object", "it"), catalog)
        return words and Text("finds {whom} and {words}", whom=whom, words=words)
