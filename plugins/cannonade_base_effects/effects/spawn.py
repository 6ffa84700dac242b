"""The effect `spawn`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from pydantic import Field

from cannonade_base_effects.effects.parameters import Owner, seat_of
from cannonade_base_effects.walker import walker_of
from cannonade_core.api import (
    BuildingDef,
    BuildingId,
    Catalog,
    Cause,
    Effect,
    Match,
    Objection,
    Search,
    Subject,
    Targets,
    Text,
    Tile,
    UnitDef,
    UnitId,
    square,
)
from cannonade_core.unstable import name_of

_BESIDE = Targets(around="self", radius=3)


class Spawn(Effect):
    """Puts buildings or units on free tiles of the selection, or beside the entities in it."""

    building: BuildingId | None = Field(default=None, description="The building to make.")
    unit: UnitId | None = Field(default=None, description="Or the unit.")
    like: Literal["self", "other"] | None = Field(
        default=None,
        description="Or a new one of the bearer's sort, or `other`'s, even if it is gone.",
    )
    amount: int = Field(default=1, ge=1, le=1000, description="How many, if there is room.")
    owner: Owner = Field(default="own", description="The bearer's owner, `other`'s, or nobody.")

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        named = [key for key in ("building", "unit", "like") if getattr(self, key) is not None]
        if not named:
            yield Objection("", "it names nothing to make", 'add building = "..." or unit = "..."')
        elif len(named) > 1:
            message = f"it has both {named[0]} and {named[1]}"
            yield Objection(named[1], message, "use one effect for each")

    def targets(self, cause: Cause, match: Match) -> Sequence[Tile]:
        if (thing := self._thing(cause, match.catalog)) is None:
            return []
        size = thing.size if isinstance(thing, BuildingDef) else 1
        most = min(self.amount, (self.to and self.selects_tiles() and self.to.count) or self.amount)
        chosen: list[Tile] = []
        taken: set[Tile] = set()
        for tile in self._candidates(cause, match):
            if taken.isdisjoint(square(tile, size)) and _has_room(thing, tile, match):
                chosen.append(tile)
                taken.update(square(tile, size))
                if len(chosen) == most:
                    break
        return chosen

    def on_tile(self, tile: Tile, cause: Cause, match: Match) -> None:
        thing = self._thing(cause, match.catalog)
        if thing is None or not _has_room(thing, tile, match):
            return
        if isinstance(thing, BuildingDef):
            match.spawn(thing.id, seat_of(self.owner, cause), tile, parts=0)
        else:
            match.spawn_unit(thing.id, seat_of(self.owner, cause), tile)

    def _thing(self, cause: Cause, catalog: Catalog) -> BuildingDef | UnitDef | None:
        """What to make. None if there is nothing to be like, or a reload removed its entry."""
        if self.building is not None:
            return catalog.get(BuildingDef, self.building)
        if self.unit is not None:
            return catalog.get(UnitDef, self.unit)
        model = cause.bearer if self.like == "self" else cause.other
        if model is None or model.entry is None:
            return None
        folder, full_id = model.entry
        return (catalog.of(UnitDef) if folder == UnitDef.folder else catalog.of(BuildingDef)).get(
            full_id
        )

    def _candidates(self, cause: Cause, match: Match) -> Iterator[Tile]:
        if self.to is not None and self.selects_tiles():
            yield from Search(cause, match).tiles(self.to)
            return
        if self.to is not None:
            found = Search(cause, match).entities(self.to)
            places = [Subject.of(entity, match.tick) for entity in found]
        elif cause.focus is not None:
            places = [cause.focus]
        elif cause.struck is None and cause.bearer.corner is not None:
            places = [cause.bearer_now(match)]
        else:
            places = [Subject(None, cause.owner, cause.tile)]
        for place in places:
            # Its corner first, so that a building can take the very place of one that is gone.
            yield from filter(None, [place.corner])
            yield from Search(Cause(place), match).tiles(_BESIDE)

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        folder = BuildingDef.folder if self.building else UnitDef.folder
        thing = name_of(folder, self.building or self.unit or "", catalog)
        if self.like is not None:
            thing = Text("its twin") if self.like == "self" else Text("a twin of the other")
        if self.amount > 1:
            thing = Text("{n} x {thing}", n=self.amount, thing=thing)
        if self.to is None:
            return Text("makes {thing}", thing=thing)
        return Text("makes {thing} next to {whom}", thing=thing, whom=whom)


def _has_room(thing: BuildingDef | UnitDef, tile: Tile, match: Match) -> bool:
    if isinstance(thing, BuildingDef):
        return match.fits(thing.id, tile) and not match.within(tile, thing.size, 0)
    walker = walker_of(thing)
    return not match.within(tile, 1, 0) and (walker is None or walker.can_stand(tile, match))
