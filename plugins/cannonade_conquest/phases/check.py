"""The check, between the cannon phase and the battle."""

from cannonade_conquest import scoring
from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import pressure
from cannonade_core.api import NOBODY, Entity, Match, Notice, Role, Sound, Text


def run(rules: ConquestParameters, match: Match) -> None:
    """Burn what stands outside its owner's ground, hand over castles, pay, and set the caps."""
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
            rules.state(match).castle_fates[holder] = "open" if taker == NOBODY else "captured"
            match.emit(Sound(rules.sounds.lost, where, seat=holder))
        if taker == NOBODY and rules.protection.castles_burn:
            burning.append(castle)
            match.remove(castle, "burned")
            match.emit(Notice(Text("Castle burned"), where, tone="bad"))
        else:
            _hand_over(rules, castle, None if taker == NOBODY else taker, match)
    if burning:
        match.emit(Sound(rules.sounds.burn, burning[0].position(match.tick)))
    for entity in filter(is_equipment, match.entities) if rules.protection.mend else ():
        match.heal(entity, entity.definition.health)
    scoring.pay(rules, match)
    set_caps(rules, match, match.phase.round + 1)


def _hand_over(rules: ConquestParameters, castle: Entity, taker: int | None, match: Match) -> None:
    holder, where = castle.owner, castle.position(match.tick, 2)
    match.transfer(castle, taker)
    match.count(holder, "castles_lost")
    if taker is None:
        match.emit(Notice(Text("Castle lost"), where, tone="bad"))
        return
    match.count(taker, "castles_taken")
    match.emit(Sound(rules.sounds.claimed, where))
    taken = Text("{name} takes a castle", name=Text(match.seats[taker].name))
    match.emit(Notice(taken, where, tone="good"))


def is_equipment(entity: Entity) -> bool:
    """Whether an entity is a seat's building, and neither a wall nor a castle."""
    return (
        entity.owner is not None
        and entity.roles.isdisjoint((Role.SEALS, Role.CASTLE))
        and not entity.is_unit
    )


def exposed(seat: int, match: Match) -> list[Entity]:
    """A seat's buildings, walls and castles aside, that have a tile outside its ground."""
    ground = match.ground()
    return [
        entity
        for entity in match.entities.owned_by(seat)
        if is_equipment(entity)
        and not entity.on_loan
        and any(ground[tile] != seat for tile in entity.tiles)
    ]


def set_caps(rules: ConquestParameters, match: Match, round: int) -> None:
    """Set each seat's cap for the cannon phase of a round, by the castles that it holds now."""
    held = [len(match.entities.owned_by(seat.index, Role.CASTLE)) for seat in match.seats]
    rules.state(match).caps = [
        pressure.cap(rules, seat, castles, round, match) for seat, castles in enumerate(held)
    ]
