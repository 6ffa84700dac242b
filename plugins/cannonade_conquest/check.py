"""The check, between the cannon phase and the battle."""

from cannonade_conquest.parameters import ConquestParameters
from cannonade_core.api import NOBODY, Entity, Match, Notice, Role, Sound, Text


def run(rules: ConquestParameters, match: Match) -> None:
    """Burn what stands outside its owner's ground, hand over castles, and set the caps."""
    ground = match.ground()
    burning = [e for seat in match.seats if not seat.out for e in exposed(seat.index, match)]
    for entity in burning:
        match.remove(entity, "burned")
    for castle in match.entities.with_role(Role.CASTLE):
        holder, taker = castle.owner, int(ground[castle.centre])
        if taker == (NOBODY if holder is None else holder):
            continue
        where = castle.position(match.tick, 2)
        if holder is not None:
            match.emit(Sound(rules.sounds.lost, where, seat=holder))
        if taker == NOBODY:
            burning.append(castle)
            match.remove(castle, "burned")
            match.emit(Notice(Text("Castle burned"), where, tone="bad"))
            continue
        match.transfer(castle, taker)
        match.count(holder, "castles_lost")
        match.count(taker, "castles_taken")
        match.emit(Sound(rules.sounds.claimed, where))
        taken = Text("{name} takes a castle", name=match.seats[taker].name)
        match.emit(Notice(taken, where, tone="good"))
    if burning:
        match.emit(Sound(rules.sounds.burn, burning[0].position(match.tick)))
    set_caps(rules, match)


def exposed(seat: int, match: Match) -> list[Entity]:
    """A seat's buildings, walls and castles aside, that have a tile outside its ground."""
    ground = match.ground()
    return [
        entity
        for entity in match.entities.owned_by(seat)
        if entity.roles.isdisjoint((Role.SEALS, Role.CASTLE))
        and not entity.is_unit
        and any(ground[tile] != seat for tile in entity.tiles)
    ]


def set_caps(rules: ConquestParameters, match: Match) -> None:
    held = [len(match.entities.owned_by(seat.index, Role.CASTLE)) for seat in match.seats]
    rules.state(match).caps = [rules.caps[min(n, len(rules.caps)) - 1] if n else 0 for n in held]
