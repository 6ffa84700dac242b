"""What is drawn on the board: bonus squares, gaps, and which cannons are ready."""

from collections.abc import Iterator

import numpy as np

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters, PhaseName
from cannonade_classic.phases import battle, bonus, nomination
from cannonade_core.api import (
    NOBODY,
    Activity,
    Badge,
    Entity,
    Highlight,
    Mark,
    Match,
    Prop,
    Ring,
    Role,
    Text,
    Tone,
    regions,
)
from cannonade_core.unstable import grown, tiles_of

# Translators: over so many cannons whose wall has a gap.
_OPEN = Text.plural("Open", "{n} cannons open", n=1)
# Translators: over so many cannons outside the walls, which cannot fire.
_CUT_OFF = Text.plural("Cut off", "{n} cannons cut off", n=1)


def show(rules: ClassicParameters, viewer: int | None, match: Match) -> Iterator[Mark]:
    """The marks for a seat. An onlooker gets those of every seat."""
    for seat in (seat.index for seat in match.seats if not seat.out):
        own = viewer in (seat, None)
        for tile in bonus.showing(rules, seat, match):
            yield Prop(rules.bonus_model, tile, seat)
        if match.phase.activity == Activity.BUILD:
            yield from _repairs(seat, match) if own else ()
        else:
            yield from _guns(seat, own, match)
        if (
            own
            and match.phase.name == PhaseName.NOMINATION
            and nomination.choosing(rules, seat, match)
        ):
            for castle in match.entities.owned_by(seat, Role.CASTLE):
                yield Ring(castle.id, 1, "good")


def _guns(seat: int, own: bool, match: Match) -> Iterator[Mark]:
    """The core marks a silenced gun, and a gun shows its own ball's flight."""

    def label() -> list[Mark]:
        guns = match.entities.owned_by(seat, Role.FIRES)
        return _labels([gun for gun in guns if not land.held(gun, match)], _CUT_OFF, "bad", match)

    yield from match.cached(("classic:cut off", seat), label)
    if match.phase.name == PhaseName.BATTLE:
        for gun in battle.eligible(seat, match):
            yield Ring(gun.id, 1, "good")
        if own and (following := match.rules.gun_for(seat, match, None)) is not None:
            # Translators: over the cannon that fires next.
            yield Badge(following.id, Text("Next"), "good")


def _repairs(seat: int, match: Match) -> list[Mark]:
    """What a settlement would change if it came now."""

    def compare() -> list[Mark]:
        flood, territory = land.flood(seat, match), land.territory(seat, match)
        lost = territory & ~flood.enclosed & (match.board.walls == NOBODY)
        diagonal = match.rules.sealing(seat, match).diagonal
        gaps = tiles_of(flood.flooded & ~territory & grown(lost, diagonal=diagonal))
        gained = tiles_of(flood.enclosed & ~territory & land.home(seat, match))
        tints = Highlight(tuple(gaps), "bad", through=True), Highlight(tuple(gained), "good")
        marks: list[Mark] = [tint for tint in tints if tint.tiles]
        for castle in match.entities.owned_by(seat, Role.CASTLE):
            if land.held(castle, match) and not flood.enclosed[castle.tile]:
                marks.append(
                    Badge(castle.id, Text.in_context("castle whose wall has a gap", "Open"), "bad")
                )
            elif flood.enclosed[castle.tile] and not land.held(castle, match):
                marks.append(Badge(castle.id, Text("Will be yours"), "good"))
        guns = [g for g in match.entities.owned_by(seat, Role.FIRES) if not flood.enclosed[g.tile]]
        marks += _labels([g for g in guns if land.held(g, match)], _OPEN, "warning", match)
        marks += _labels([g for g in guns if not land.held(g, match)], _CUT_OFF, "warning", match)
        return marks

    return match.cached(("classic:repairs", seat), compare)


def _labels(guns: list[Entity], words: Text, tone: Tone, match: Match) -> list[Mark]:
    """One badge for each group of guns that stand near one another, and a ring round each gun."""
    if not guns:
        return []
    under = np.isin(match.board.occupant, [gun.id for gun in guns])
    labels = regions(grown(grown(under)), diagonal=True)
    groups: dict[int, list[Entity]] = {}
    for gun in guns:
        groups.setdefault(labels.item(gun.tile), []).append(gun)
    marks: list[Mark] = [Ring(gun.id, 1, tone) for gun in guns]
    for first, *others in groups.values():
        marks.append(Badge(first.id, words.with_arguments(n=1 + len(others)), tone))
    return marks
