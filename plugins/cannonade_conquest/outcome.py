"""Who is out, who has won, and the sentence that says why."""

from cannonade_conquest import scoring
from cannonade_conquest.parameters import ConquestParameters
from cannonade_core.api import Match, Notice, Role, Sound, Text

_SHOT_DOWN = Text("{name}'s last castle was shot down")
_FATES = {
    "open": Text("{name} had no castle inside a closed ring when time ran out"),
    "captured": Text("{name}'s last castle was walled in by another player, and taken"),
}


def put_out(rules: ConquestParameters, match: Match) -> None:
    """Put out every seat that has no castle."""
    holders = {castle.owner for castle in match.entities.with_role(Role.CASTLE)}
    fallen = [seat for seat in match.seats if not seat.out and seat.index not in holders]
    if fallen:
        rules.state(match).seats_out = [seat.index for seat in fallen]
    for seat in fallen:
        match.eliminate(seat.index)
        match.emit(Sound(rules.sounds.out))
        match.emit(Notice(Text("{name} is out", name=Text(seat.name)), tone="bad"))


def decide(rules: ConquestParameters, match: Match) -> None:
    """End the match if one team or none is left, or if its last round is over."""
    left, state = {seat.team for seat in match.seats if not seat.out}, rules.state(match)
    if not left:
        last = {match.seats[seat].team for seat in state.seats_out}
        if len(last) > 1 and rules.scoring.counts:
            scoring.finish(last, match)
        else:
            match.finish((), Text("No castle is left"))
    elif len(left) == 1 and any(seat.team not in left for seat in match.seats):
        winners = [seat.index for seat in match.seats if seat.team in left]
        losers = [seat for seat in state.seats_out if seat not in winners]
        alone = Text("Only one side is left")
        match.finish(winners, fate(rules, losers[0], match) if losers else alone)
    elif state.time_is_up:
        scoring.finish(left, match)


def fate(rules: ConquestParameters, seat: int, match: Match) -> Text:
    """How a seat that has just been put out lost its last castle."""
    how = rules.state(match).castle_fates.get(seat, "")
    return _FATES.get(how, _SHOT_DOWN).with_arguments(name=Text(match.seats[seat].name))
