"""What Conquest draws on the board before the check: gaps, and what would be lost or gained."""

from collections.abc import Iterator

from cannonade_conquest.ground import breaches, open_corners
from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import check
from cannonade_conquest.phases.sequence import GUNS, WALLS
from cannonade_core.api import NOBODY, Badge, Entity, Highlight, Mark, Match, Role, Text, Tile


def show(rules: ConquestParameters, seat: int | None, match: Match) -> Iterator[Mark]:
    """The marks for a seat. An onlooker gets none."""
    if seat is None or match.seats[seat].out or match.phase.name not in (WALLS, GUNS):
        return
    yield from _castles(rules, seat, match)
    if buildings := at_risk(seat, match)[1]:
        # One badge for all, since a badge on each would hide the gaps.
        words = Text.plural("Will burn", "{n} will burn", n=len(buildings))
        yield Badge(buildings[0].id, words, "bad")
        yield Highlight(tuple(tile for entity in buildings for tile in entity.tiles), "warning")
    if match.phase.name == WALLS:
        if tiles := gaps(seat, match):
            yield Highlight(tiles, "bad", through=True)
        if tiles := corners(seat, match):
            yield Highlight(tiles, "warning", through=True)


def at_risk(seat: int, match: Match) -> tuple[list[Entity], list[Entity]]:
    """The castles and the other buildings that a seat would lose at the check."""

    def find() -> tuple[list[Entity], list[Entity]]:
        castles, ground = match.entities.owned_by(seat, Role.CASTLE), match.ground()
        return [c for c in castles if ground[c.centre] != seat], check.exposed(seat, match)

    return match.cached(("conquest/risk", seat), find)


def gaps(seat: int, match: Match) -> tuple[Tile, ...]:
    """Where the rings that a seat had at the last check are broken."""
    return match.cached(("conquest/gaps", seat), lambda: breaches(seat, match))


def corners(seat: int, match: Match) -> tuple[Tile, ...]:
    """The missing corners of rings that are otherwise closed, but for those that are `gaps`."""

    def find() -> tuple[Tile, ...]:
        broken = set(gaps(seat, match))
        return tuple(tile for tile in open_corners(seat, match) if tile not in broken)

    return match.cached(("conquest/corners", seat), find)


def _castles(rules: ConquestParameters, seat: int, match: Match) -> Iterator[Badge]:
    ground = match.ground()
    for castle in match.entities.with_role(Role.CASTLE):
        taker = ground.item(castle.centre)
        if castle.owner != seat and taker == seat:
            yield Badge(castle.id, Text("Will be yours"), "good")
        elif castle.owner == seat and taker == NOBODY:
            burns = rules.protection.castles_burn
            gap = Text.in_context("castle whose wall has a gap", "Open")
            yield Badge(castle.id, Text("Will burn") if burns else gap, "bad")
        elif castle.owner == seat and taker != seat:
            yield Badge(castle.id, Text("Will be captured"), "bad")
