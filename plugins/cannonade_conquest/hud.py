"""What Conquest shows and tells a player."""

from collections.abc import Iterator

from cannonade_conquest import check
from cannonade_conquest.ground import open_corners
from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import BATTLE, CEASE_FIRE, GUNS, WALLS
from cannonade_conquest.placing import parts_used
from cannonade_core.api import (
    NOBODY,
    Activity,
    Badge,
    Control,
    Entity,
    Highlight,
    Hud,
    Mark,
    Match,
    Panel,
    Reading,
    Role,
    Text,
)

_TITLES = {
    WALLS: "Build walls",
    GUNS: "Place cannons",
    BATTLE: "Battle",
    CEASE_FIRE: "Cease fire",
}
_TEACHING_ROUNDS = 2


def controls(rules: ConquestParameters, match: Match) -> Iterator[Control]:
    activity = match.phase.activity
    if activity in (Activity.BUILD, Activity.ARM):
        yield Control("primary", "place", Text("Place"))
        if activity == Activity.BUILD:
            yield Control("turn_right", "turn", Text("Turn right"), 1)
            yield Control("turn_left", "turn", Text("Turn left"), -1)
        yield Control("discard", "discard", Text("Discard"))
    elif activity == Activity.BATTLE:
        yield Control("primary", "fire", Text("Fire"))
    if rules.practice:
        yield Control("enter", "step", Text("Next phase"))
        yield Control("k", "win", Text("Win"))
        yield Control("l", "lose", Text("Lose"))


def hud(rules: ConquestParameters, seat: int | None, match: Match) -> Hud:
    phase = match.phase
    title = Text(_TITLES.get(phase.name, phase.name))
    waiting = phase.activity == Activity.WAIT
    player = seat if seat is not None and not match.seats[seat].out else None
    return Hud(
        title,
        ends=None if waiting else phase.ends,
        banner=title if waiting and phase.ends is not None else None,
        panels=tuple(_panel(rules, other.index, match) for other in match.seats),
        hint=None if player is None else _hint(player, match),
        warning=None if player is None else _warning(player, match),
    )


def _panel(rules: ConquestParameters, seat: int, match: Match) -> Panel:
    castles = len(match.entities.owned_by(seat, Role.CASTLE))
    used, cap = parts_used(seat, match), rules.state(match).caps[seat]
    readings = [
        Reading(Text("Castles"), Text("{n}", n=castles), "plain" if castles else "bad"),
        Reading(Text("Parts"), Text("{used} / {cap}", used=used, cap=cap)),
    ]
    for resource, left in match.cached(("conquest/spare", seat), lambda: match.spare(seat)).items():
        readings.append(Reading(Text(resource.capitalize()), Text("{n:+}", n=left)))
    return Panel(seat, tuple(readings))


def _before_check(match: Match) -> bool:
    return match.phase.name in (WALLS, GUNS)


def _at_risk(seat: int, match: Match) -> tuple[list[Entity], list[Entity]]:
    """The castles and the other buildings that a seat would lose at the check."""

    def find() -> tuple[list[Entity], list[Entity]]:
        castles, ground = match.entities.owned_by(seat, Role.CASTLE), match.ground()
        return [c for c in castles if ground[c.centre] != seat], check.exposed(seat, match)

    return match.cached(("conquest/risk", seat), find)


def _has_yard(seat: int, match: Match) -> bool:
    return bool((match.board.vacant(match.tick) & (match.ground() == seat)).any())


def _warning(seat: int, match: Match) -> Text | None:
    if not _before_check(match):
        return None
    castles, buildings = _at_risk(seat, match)
    if not castles and not buildings:
        return None
    if match.phase.name == GUNS:
        return Text("What stands outside your closed walls burns before the battle")
    if castles:
        return Text("Close the ring round your castle, or you will lose it")
    return Text("Wall in your guns, or they will burn")


def _hint(seat: int, match: Match) -> Text | None:
    phase = match.phase
    if phase.name == WALLS:
        if _corners(seat, match):
            return Text("A ring needs its corners: fill the marked tiles")
        if match.rules.allowance(seat, match) and not _has_yard(seat, match):
            return Text("Guns need a closed yard: wall in some open ground now")
    if phase.round > _TEACHING_ROUNDS:
        return None
    if phase.name == WALLS:
        return Text("Ring another castle for more parts, or stack pieces on your walls")
    if phase.name == GUNS and match.rules.allowance(seat, match):
        if _has_yard(seat, match):
            return Text("Put guns on your paved ground. Four in a square fuse into a bigger one")
        return Text("You have no closed yard, so any gun that you place now will burn")
    if phase.name == BATTLE and match.entities.owned_by(seat, Role.FIRES):
        return Text("Each shot fires one loaded gun. Aim at guns, castles or walls")
    return None


def _corners(seat: int, match: Match) -> tuple[tuple[int, int], ...]:
    return match.cached(("conquest/corners", seat), lambda: open_corners(seat, match))


def marks(seat: int | None, match: Match) -> Iterator[Mark]:
    if seat is None or match.seats[seat].out or not _before_check(match):
        return
    castles, buildings = _at_risk(seat, match)
    for entity in (*castles, *buildings):
        taken = Role.CASTLE in entity.roles and match.ground()[entity.centre] != NOBODY
        yield Badge(entity.id, Text("Will be captured" if taken else "Will burn"), "bad")
    if match.phase.name == WALLS and _corners(seat, match):
        yield Highlight(_corners(seat, match), "warning")
