"""The order of play: nomination and the opening cannons, then battle, build and cannons."""

from cannonade_classic import arming, bonus, building, land, nomination, settlement
from cannonade_classic.parameters import Stage, Terms
from cannonade_core.api import Activity, Match, Sound


def start(terms: Terms, match: Match) -> None:
    land.share_out(match)
    bonus.lay_out(terms, match)
    _enter(terms, match, Stage.NOMINATION, Activity.CHOOSE, 0, terms.nomination_seconds)


def done_early(terms: Terms, match: Match) -> bool:
    """Whether the phase has nothing left to wait for."""
    match match.phase.name:
        case Stage.NOMINATION:
            return not any(nomination.choosing(terms, seat.index, match) for seat in match.seats)
        case Stage.CANNONS:
            return all(seat.hand is None for seat in match.seats)
        case Stage.CEASE_FIRE:
            return not match.shots
    return match.phase.ends == match.phase.began


def move_on(terms: Terms, match: Match) -> None:
    """End the present phase and begin the next."""
    round = match.phase.round
    match match.phase.name:
        case Stage.NOMINATION:
            nomination.close(terms, match)
            _announce(terms, match, Stage.CANNONS, round)
        case Stage.BATTLE:
            _enter(terms, match, Stage.CEASE_FIRE, Activity.BATTLE, round, None)
            match.emit(Sound(terms.sounds.cease_fire))
        case Stage.CEASE_FIRE:
            _announce(terms, match, Stage.BUILD, round)
        case Stage.BUILD:
            _enter(terms, match, Stage.GRACE, Activity.BUILD, round, terms.grace_seconds)
        case Stage.GRACE:
            _empty_hands(terms, match)
            settlement.settle(terms, match)
            if match.result is None:
                terms.state(match).coming = Stage.CANNONS
                _enter(terms, match, Stage.TALLY, Activity.WAIT, round, terms.tally_seconds)
        case Stage.CANNONS:
            _empty_hands(terms, match)
            _announce(terms, match, Stage.BATTLE, round + 1)
        case Stage.READY | Stage.TALLY:
            _begin(terms, match, terms.state(match).coming, round)


def _announce(terms: Terms, match: Match, coming: Stage, round: int) -> None:
    terms.state(match).coming = coming
    _enter(terms, match, Stage.READY, Activity.WAIT, round, terms.ready_seconds)


def _begin(terms: Terms, match: Match, stage: str, round: int) -> None:
    match stage:
        case Stage.BATTLE:
            _enter(terms, match, Stage.BATTLE, Activity.BATTLE, round, terms.battle_seconds)
            match.emit(Sound(terms.sounds.battle))
        case Stage.BUILD:
            _enter(terms, match, Stage.BUILD, Activity.BUILD, round, terms.seconds_to_build(round))
            building.begin(terms, match)
            match.emit(Sound(terms.sounds.build))
        case Stage.CANNONS:
            _enter(terms, match, Stage.CANNONS, Activity.ARM, round, terms.cannon_seconds)
            arming.begin(terms, match)
            if not done_early(terms, match):
                match.emit(Sound(terms.sounds.cannons))


def _enter(
    terms: Terms, match: Match, stage: Stage, activity: Activity, round: int, seconds: float | None
) -> None:
    ends = None if seconds is None else match.after(seconds)
    match.begin_phase(stage.value, activity, round, ends)
    terms.wake_at(match, ends)


def _empty_hands(terms: Terms, match: Match) -> None:
    terms.state(match).grants = {}
    for seat in match.seats:
        seat.hand = None
