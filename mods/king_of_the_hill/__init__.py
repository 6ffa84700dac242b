"""King of the hill, on top of Conquest."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from cannonade_conquest import Conquest
from cannonade_core.api import (
    NOBODY,
    BuildingDef,
    BuildingId,
    Highlight,
    Hud,
    Mark,
    Match,
    Notice,
    Panel,
    Reading,
    Role,
    RuleSet,
    Terrain,
    Text,
    Tile,
    hookimpl,
    middle,
    square,
)

_CLEARING = 2


class KingOfTheHill(Conquest):
    """Whoever has ringed the middle of the board at the check wins a crown. Enough crowns win."""

    options = {**Conquest.options, "crowns": "crowns_to_win"}
    statistics = {**Conquest.statistics, "crowns": "Crowns"}

    keep: BuildingId = Field(default="keep", description="The castle that stands on the hill.")
    crowns_to_win: int = Field(default=3, ge=1, le=100, description="The crowns that win.")
    storm_radius: int = Field(default=4, ge=0, description="How far walls fall after a crown.")

    def hill(self, match: Match) -> Tile:
        return match.board.width // 2, match.board.depth // 2

    def around_hill(self, match: Match, size: int) -> tuple[Tile, ...]:
        x, z = self.hill(match)
        return tuple(square((x - size // 2, z - size // 2), size))

    def crowns(self, seat: int, match: Match) -> int:
        return match.seats[seat].statistics.get("crowns", 0)

    def start(self, match: Match) -> None:
        # It is a castle so that bots, which know no rule set by name, want it too.
        size = match.catalog.get(BuildingDef, self.keep).size
        clearing = self.around_hill(match, size + 2 * _CLEARING)
        for tile in clearing:
            if (building := match.entities.at(tile)) and building.owner is None:
                match.remove(building)
        match.board.set_terrain(clearing, Terrain.LAND)
        corner = self.around_hill(match, size)[0]
        if match.fits(self.keep, corner):
            match.spawn(self.keep, None, corner)
        super().start(match)

    def on_check(self, match: Match) -> None:
        super().on_check(match)
        king = int(match.ground()[self.hill(match)])
        if king != NOBODY:
            match.count(king, "crowns")
            news = Text("{name} holds the hill", name=Text(match.seats[king].name))
            match.emit(Notice(news, middle(self.hill(match), 3), tone="good"))
            self.storm(king, match)

    def storm(self, king: int, match: Match) -> None:
        """Throw down the walls round the hill, so that every crown is a new race."""
        has_another_castle = len(match.entities.owned_by(king, Role.CASTLE)) > 1
        for building in match.entities.near(self.hill(match), self.storm_radius):
            if Role.SEALS in building.roles:
                match.remove(building, "destroyed", origin=middle(self.hill(match)))
            elif building.definition.id == self.keep and has_another_castle:
                match.transfer(building, None)

    def decide(self, match: Match) -> None:
        for king in match.seats:
            if self.crowns(king.index, match) >= self.crowns_to_win:
                team = [seat.index for seat in match.seats if seat.team == king.team]
                match.finish(team, Text("{name} is king of the hill", name=Text(king.name)))
        super().decide(match)

    def hud(self, seat: int | None, match: Match) -> Hud:
        def with_crowns(panel: Panel) -> Panel:
            score = Text("{n} / {of}", n=self.crowns(panel.seat, match), of=self.crowns_to_win)
            return replace(panel, readings=(*panel.readings, Reading(Text("Crowns"), score)))

        hud = super().hud(seat, match)
        return replace(hud, panels=tuple(map(with_crowns, hud.panels)))

    def show(self, seat: int | None, match: Match) -> Iterable[Mark]:
        yield from super().show(seat, match)
        size = match.catalog.get(BuildingDef, self.keep).size
        yield Highlight(self.around_hill(match, size + 2), "good")


@hookimpl
def cannonade_rulesets() -> dict[str, type[RuleSet]]:
    return {"king_of_the_hill": KingOfTheHill}
