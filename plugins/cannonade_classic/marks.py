"""What is drawn on the board: bonus squares, gaps, and which cannons are ready."""

from collections.abc import Iterator

import numpy as np

from cannonade_classic import battle, bonus, land, nomination, settlement
from cannonade_classic.parameters import Stage, Terms
from cannonade_core.api import (
    NOBODY,
    Activity,
    Badge,
    Highlight,
    Mark,
    Mask,
    Match,
    Prop,
    Ring,
    Role,
    Text,
    Tile,
    grown,
)


def show(terms: Terms, viewer: int | None, match: Match) -> Iterator[Mark]:
    """The marks for a seat. An onlooker gets those of every seat."""
    for seat in (seat.index for seat in match.seats if not seat.out):
        own = viewer in (seat, None)
        for tile in bonus.showing(terms, seat, match):
            yield Prop(terms.bonus_model, tile, seat)
        if match.phase.activity == Activity.BUILD:
            yield from _repairs(seat, match) if own else ()
        else:
            yield from _guns(seat, own, match)
        if own and match.phase.name == Stage.NOMINATION and nomination.choosing(terms, seat, match):
            for castle in match.entities.owned_by(seat, Role.CASTLE):
                yield Ring(castle.id, 1, "good")


def _guns(seat: int, own: bool, match: Match) -> Iterator[Mark]:
    """The core marks a silenced gun, and a gun shows its own ball's flight."""
    for gun in match.entities.owned_by(seat, Role.FIRES):
        if not land.held(gun, match):
            yield Badge(gun.id, Text("Cut off"), "bad")
    if match.phase.name == Stage.BATTLE:
        for place, gun in enumerate(battle.eligible(seat, match)):
            yield Ring(gun.id, 1, "good")
            if own and place == 0:
                yield Badge(gun.id, Text("Next"), "good")


def _repairs(seat: int, match: Match) -> list[Mark]:
    """What a settlement would change if it came now."""

    def compare() -> list[Mark]:
        survey, territory = land.survey(match), land.territory(seat, match)
        lost = territory & ~survey.enclosed & (match.board.walls == NOBODY)
        gaps = survey.flooded & ~territory & grown(lost, diagonal=False)
        gained = survey.enclosed & ~territory & land.home(seat, match)
        tints = Highlight(_tiles(gaps), "bad"), Highlight(_tiles(gained), "good")
        marks: list[Mark] = [tint for tint in tints if tint.tiles]
        for castle in settlement.holdings(seat, Role.CASTLE, match):
            if not survey.enclosed[castle.tile]:
                marks.append(Badge(castle.id, Text("Open"), "bad"))
        for gun in match.entities.owned_by(seat, Role.FIRES):
            if not survey.enclosed[gun.tile]:
                held = land.held(gun, match)
                marks.append(Badge(gun.id, Text("Open") if held else Text("Cut off")))
        return marks

    return match.cached(("classic:repairs", seat), compare)


def _tiles(mask: Mask) -> tuple[Tile, ...]:
    return tuple((x, z) for x, z in np.argwhere(mask).tolist())
