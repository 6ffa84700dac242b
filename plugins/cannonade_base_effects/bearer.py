"""What triggers and auras share: conditions, and the seats for which a mode's ones run."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from cannonade_core.api import (
    Behaviour,
    Catalog,
    Conditions,
    Effect,
    Entity,
    EntityDef,
    Match,
    ModeDef,
    Objection,
    StatusDef,
    Text,
)
from cannonade_core.unstable import conditions_in_words, suggestion

NOBODY = "nobody"


def lent_by(mechanic: Behaviour | Effect) -> str | None:
    """The status in whose file a behaviour or an effect is written, if it is in one."""
    address = mechanic.slot_origin.address if mechanic.slot_origin else ()
    return address[1] if address[:1] == (StatusDef.folder,) else None


class Conditional(Behaviour):
    """A behaviour that acts only under conditions, on an entity, in a status or in a mode."""

    paced_by_budget = True

    when: Conditions | None = Field(default=None, description="The bearer must pass all of these.")
    unless: Conditions | None = Field(default=None, description="And none of these.")
    seat: int | str | None = Field(
        default=None,
        description="In a mode: the one seat for which it runs, by label or by number from 0, "
        'or "nobody" to run once. If absent, it runs for each seat.',
    )

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        hint: str | None
        if self.seat is None:
            return
        if isinstance(entry, EntityDef | StatusDef):
            hint = "remove it: here it runs for its bearer's owner"
            yield Objection("seat", "only a mode's triggers and auras name a seat", hint)
        elif isinstance(entry, ModeDef):
            known = [*entry.seats, NOBODY]
            if self.seat not in (*known, *range(len(entry.seats))):
                hint = suggestion(str(self.seat), known, "seats")
                yield Objection("seat", f"the mode has no seat {self.seat!r}", hint, "unknown-id")

    # Translators: a line of the book. {occasion} is such as "When it fires", and {words} such as
    # "heals itself by 5".
    def sentence(self, occasion: Text, words: Text, catalog: Catalog) -> Text:
        """A line of the book: when, under which conditions, and what."""
        if (tests := conditions_in_words(self.when, self.unless, catalog)) is not None:
            occasion = Text("{words} ({tests})", words=occasion, tests=tests)
        return Text("{occasion}, it {words}.", occasion=occasion, words=words)

    def applies(self, entity: Entity, match: Match) -> bool:
        """Whether it runs on this bearer at all. A mode has a bearer for each seat and nobody."""
        if entity.on_board:
            return True
        if entity.owner is None:
            return self.seat == NOBODY
        return self.seat in (None, entity.owner, list(match.mode.seats)[entity.owner])

    def active(self, entity: Entity, match: Match) -> bool:
        """Whether it runs now. A status acts even on a bearer that stands idle."""
        works = entity.alive if lent_by(self) else match.working(entity)
        return works and self.applies(entity, match)
