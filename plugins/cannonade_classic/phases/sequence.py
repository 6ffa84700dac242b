"""The order of play: nomination and the opening cannons, then battle, build and cannons."""

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters, PhaseName
from cannonade_classic.phases import arming, bonus, building, nomination, settlement
from cannonade_core.api import Activity, Match, Sound


def start(rules: ClassicParameters, match: Match) -> None:
    """Begin with nomination, on the board as it stands. Scores are kept."""
    state = rules.state(match)
    state.homes, state.cursors, state.tallies, state.bonuses, state.last_sites = {}, {}, {}, {}, {}
    state.coming = ""
    _empty_hands(rules, match)
    land.share_out(match)
    bonus.lay_out(rules, match)
    _enter(rules, match, PhaseName.NOMINATION, Activity.CHOOSE, 0, rules.nomination_seconds)


def done_early(rules: ClassicParameters, match: Match) -> bool:
    """Whether the phase has nothing left to wait for. A subclass ends its own phases itself."""
    phase, ready = match.phase, rules.state(match).ready_seats
    match phase.name:
        case PhaseName.NOMINATION:
            return not any(nomination.choosing(rules, seat.index, match) for seat in match.seats)
        case PhaseName.CANNONS:
            return all(seat.hand is None or seat.index in ready for seat in match.seats)
        case PhaseName.BUILD:
            return bool(ready) and all(seat.out or seat.index in ready for seat in match.seats)
        case PhaseName.CEASE_FIRE:
            return not match.shots
        case PhaseName.READY | PhaseName.GRACE | PhaseName.TALLY:
            return phase.ends == phase.began
    return False


def move_on(rules: ClassicParameters, match: Match) -> None:
    """End the present phase and begin the next."""
    round, coming = match.phase.round, rules.state(match).coming
    match match.phase.name:
        case PhaseName.NOMINATION:
            nomination.close(rules, match)
            _lead_to(rules, match, PhaseName.CANNONS, round)
        case PhaseName.BATTLE:
            _enter(rules, match, PhaseName.CEASE_FIRE, Activity.BATTLE, round, None)
            match.emit(Sound(rules.sounds.cease_fire))
        case PhaseName.CEASE_FIRE:
            _lead_to(rules, match, PhaseName.BUILD, round)
        case PhaseName.BUILD:
            grace = 0 if done_early(rules, match) else rules.grace_seconds
            _enter(rules, match, PhaseName.GRACE, Activity.BUILD, round, grace)
        case PhaseName.GRACE:
            _empty_hands(rules, match)
            settlement.settle(rules, match)
            if match.result is None:
                _enter(rules, match, PhaseName.TALLY, Activity.WAIT, round, rules.tally_seconds)
        case PhaseName.TALLY:
            _lead_to(rules, match, PhaseName.CANNONS, round)
        case PhaseName.CANNONS:
            _empty_hands(rules, match)
            _lead_to(rules, match, PhaseName.BATTLE, round + 1)
        case PhaseName.READY:
            _begin(rules, match, coming, round)
        case _ if coming:
            announce(rules, match, coming, round)
        case _:
            start(rules, match)


def announce(rules: ClassicParameters, match: Match, name: str, round: int) -> None:
    """Show the banner of a phase. After a tally, which serves as one, begin the phase at once."""
    rules.state(match).coming = PhaseName(name).value
    if match.phase.name == PhaseName.TALLY:
        _begin(rules, match, name, round)
    else:
        _enter(rules, match, PhaseName.READY, Activity.WAIT, round, rules.ready_seconds)


def _lead_to(rules: ClassicParameters, match: Match, name: PhaseName, round: int) -> None:
    rules.state(match).coming = name.value
    rules.open_phase(match, name.value, round)


def _begin(rules: ClassicParameters, match: Match, name: str, round: int) -> None:
    match name:
        case PhaseName.BATTLE:
            _enter(rules, match, PhaseName.BATTLE, Activity.BATTLE, round, rules.battle_seconds)
            match.emit(Sound(rules.sounds.battle))
        case PhaseName.BUILD:
            seconds = rules.seconds_to_build(round)
            _enter(rules, match, PhaseName.BUILD, Activity.BUILD, round, seconds)
            building.begin(rules, match)
            match.emit(Sound(rules.sounds.build))
        case PhaseName.CANNONS:
            _enter(rules, match, PhaseName.CANNONS, Activity.ARM, round, rules.cannon_seconds)
            arming.begin(rules, match)
            if not done_early(rules, match):
                match.emit(Sound(rules.sounds.cannons))
        case _:
            raise ValueError(f'open_phase takes "battle", "build" or "cannons", and not "{name}"')


def _enter(
    rules: ClassicParameters,
    match: Match,
    name: PhaseName,
    activity: Activity,
    round: int,
    seconds: float | None,
) -> None:
    ends = None if seconds is None else match.after(seconds)
    rules.state(match).ready_seats = []
    match.begin_phase(name.value, activity, round, ends)
    rules.wake_at(match, ends)


def _empty_hands(rules: ClassicParameters, match: Match) -> None:
    rules.state(match).grants = {}
    for seat in match.seats:
        seat.hand = None
