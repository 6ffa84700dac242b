"""The effect `spawn`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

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
    name_of,
    square,
)

_BESIDE = Targets(around="self", radius=3)


class Spawn(Effect):
    """Puts buildings or units on free tiles of the selection, or beside the entities in it."""

    building: BuildingId | None = Field(default=None, description="The building to make.")
    unit: UnitId | None = Field(default=None, description="Or the unit.")
    amount: int = Field(default=1, ge=1, le=1000, description="How many, if there is room.")
    owner: Owner = Field(default="own", description="The bearer's owner, `other`'s, or nobody.")

    def check(self, entry: Any, catalog: Catalog) -> Iterable[Objection]:
        if self.building is None and self.unit is None:
            yield Objection("", "it names nothing to make", 'add building = "..." or unit = "..."')
        elif self.building is not None and self.unit is not None:
            yield Objection("unit", "it names a building and a unit", "use one effect for each")

    def targets(self, cause: Cause, match: Match) -> Sequence[Tile]:
        size = match.catalog.get(BuildingDef, self.building).size if self.building else 1
        most = min(self.amount, (self.to and self.selects_tiles() and self.to.count) or self.amount)
        chosen: list[Tile] = []
        taken: set[Tile] = set()
        for tile in self._candidates(cause, match):
            if taken.isdisjoint(square(tile, size)) and self._is_free(tile, match):
                chosen.append(tile)
                taken.update(square(tile, size))
                if len(chosen) == most:
                    break
        return chosen

    def on_tile(self, tile: Tile, cause: Cause, match: Match) -> None:
        if not self._is_free(tile, match):
            return
        if self.building is not None:
            match.spawn(self.building, seat_of(self.owner, cause), tile, parts=0)
        elif self.unit is not None:
            match.spawn_unit(self.unit, seat_of(self.owner, cause), tile)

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

    def _is_free(self, tile: Tile, match: Match) -> bool:
        if self.building is not None:
            size = match.catalog.get(BuildingDef, self.building).size
            return match.fits(self.building, tile) and not match.within(tile, size, 0)
        if self.unit is None or match.within(tile, 1, 0):
            return False
        walker = walker_of(match.catalog.get(UnitDef, self.unit))
        return walker is None or walker.can_stand(tile, match)

    # Translators: in the book, after "it". {whom} is such as "itself" or "enemy guns".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        folder = BuildingDef.folder if self.building else UnitDef.folder
        thing = name_of(folder, self.building or self.unit or "", catalog)
        if self.amount > 1:
            thing = Text("{n} x {thing}", n=self.amount, thing=thing)
        if self.to is None:
            return Text("makes {thing}", thing=thing)
        return Text("makes {thing} next to {whom}", thing=thing, whom=whom)
