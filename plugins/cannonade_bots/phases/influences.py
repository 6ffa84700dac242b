"""Judging triggers, auras and projectiles' effects by the harm that they say they do."""

import numpy as np
from numpy.typing import NDArray

from cannonade_core.api import (
    BuildingDef,
    Cause,
    Command,
    EntityDef,
    Firepower,
    Influence,
    Match,
    Offer,
    ProjectileDef,
    Role,
    Search,
    Subject,
    Targets,
    Tile,
)

_AIMS_TRIED = 12
# How much it wants a choice of which it can judge nothing.
_PLAIN_CHOICE = 10.0


def influences_of(definition: EntityDef, match: Match) -> list[Influence]:
    """What the behaviours of a building or a unit do to others."""
    return [i for b in definition.behaviours.values() for i in b.influences(match.catalog)]


def extra_harm(gun: EntityDef, power: Firepower, match: Match) -> float:
    """What a gun's shot does besides its damage, in points of damage."""
    shot = match.catalog.of(ProjectileDef).get(power.projectile or "")
    if len(gun.behaviours) == 1 and not (shot and shot.effects):
        return 0.0
    found = [i for i in influences_of(gun, match) if i.occasion == "shot"]
    found += (
        [effect.influence("shot", match.catalog) for effect in shot.effects.values()]
        if shot
        else []
    )
    harm = 0.0
    for influence in found:
        to = influence.to
        is_for_friends = to is not None and to.side in ("own", "ally")
        struck = 1 if to is None else min(to.count or 4, 1 + (to.radius or 0))
        harm += influence.harm * struck * (-1 if is_for_friends else 1)
    return harm


def coverage(building: BuildingDef, seat: int, match: Match) -> NDArray[np.int32] | None:
    """For each corner, how many more things a building there would reach to the good than not."""
    local = [i for i in influences_of(building, match) if i.harm and _is_round_bearer(i.to)]
    if not local:
        return None
    grid = np.zeros(match.board.shape, np.int32)
    search = Search(Cause(Subject(None, seat, None)), match, dry=True)
    for influence in local:
        to = influence.to or Targets()
        reach = to.radius or 0
        anywhere = Targets(around="board", side=to.side, tags=to.tags, roles=to.roles)
        for entity in search.entities(anywhere):
            if entity.owner is not None and (to.roles or to.tags or Role.SEALS not in entity.roles):
                (x, z), back = entity.tile, reach + building.size - 1
                corners = np.s_[
                    max(0, x - back) : x + entity.size + reach,
                    max(0, z - back) : z + entity.size + reach,
                ]
                grid[corners] += 1 if match.is_enemy(seat, entity) == (influence.harm > 0) else -1
    return grid


def _is_round_bearer(to: Targets | None) -> bool:
    return to is not None and to.radius is not None and to.around in (None, "self")


def press_a_key(seat: int, match: Match) -> bool:
    """Press the key of a building or of the mode where it does most good, if it does any."""
    tried = set()
    for entity, behaviour, control in match.entity_controls(seat):
        found = [i for i in behaviour.influences(match.catalog) if i.occasion == "key"]
        if not found or control.action in tried:
            continue
        aims = _aims(seat, match, helps=all(influence.harm <= 0 for influence in found))
        if match.judge(Command(seat, control.action, aims[0], control.value)) is not None:
            continue
        tried.add(control.action)
        gains = [_gain(found, Cause.of(entity, match, match.entity_at(t), t), match) for t in aims]
        best = gains.index(max(gains))
        is_worth_it = gains[best] > 0 or not any(influence.harm for influence in found)
        command = Command(seat, control.action, aims[best], control.value)
        if is_worth_it and match.command(command) is None:
            return True
    return False


def _aims(seat: int, match: Match, *, helps: bool) -> list[Tile]:
    """Where a key might be pointed: at castles, guns and walls of enemies, or else of friends."""

    def tiles_of(*roles: Role) -> list[Tile]:
        things = [entity for role in roles for entity in match.entities.with_role(role)]
        things = [e for e in things if e.owner is not None or e.is_unit]
        return [e.centre for e in things if match.is_enemy(seat, e) != helps]

    walls = tiles_of(Role.SEALS)
    spread = walls[:: 1 + len(walls) // _AIMS_TRIED]
    return tiles_of(Role.CASTLE, Role.FIRES)[:_AIMS_TRIED] + spread or [(0, 0)]


def _gain(influences: list[Influence], cause: Cause, match: Match) -> float:
    """The harm to enemies and the help to friends, less the opposite."""
    gain, search = 0.0, Search(cause, match, dry=True)
    for influence in influences:
        to = influence.to
        if to is None:
            gain -= influence.harm
            continue
        # Shots at tiles fall on whatever stands about there.
        near = Targets(around=to.around, radius=to.radius, count=to.count)
        for entity in search.entities(to if to.tiles is None else near):
            is_whole = influence.harm < 0 and entity.health == entity.definition.health
            worth = influence.harm * (0.1 if is_whole else 1)
            is_spared = influence.harm > 0 and Role.IMMUNE in entity.roles
            if (entity.owner is not None or entity.is_unit) and not is_spared:
                gain += worth if match.is_enemy(cause.owner, entity) else -worth
    return gain


def worths_of_choices(offer: Offer, match: Match) -> list[float]:
    """How much a seat should want each choice of an offer."""
    worths = []
    for choice in offer.choices.values():
        worth = _PLAIN_CHOICE
        for effect in choice.effects.values():
            is_for_enemies = effect.to is not None and effect.to.side == "enemy"
            worth += effect.harm(match.catalog) * (1 if is_for_enemies else -1)
        worths.append(max(worth, 0.01))
    return worths
