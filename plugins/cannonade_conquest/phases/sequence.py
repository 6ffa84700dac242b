"""The round: walls, cannons, the check and the battle, each opened by a banner."""

from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import placing, pressure
from cannonade_core.api import Activity, Match, Sound

WALLS, GUNS, BATTLE, CEASE_FIRE = "walls", "guns", "battle", "cease_fire"
LULL = "lull"

_ACTIVITIES = {WALLS: Activity.BUILD, GUNS: Activity.ARM, BATTLE: Activity.BATTLE}


def lead_to(rules: ConquestParameters, match: Match, name: str, round: int) -> None:
    """Go on to a phase, before which a subclass may put one of its own."""
    rules.state(match).coming_phase = name
    _clear(rules, match)
    rules.open_phase(match, name, round)


def announce(rules: ConquestParameters, match: Match, name: str, round: int) -> None:
    """Show a phase's banner, under which nobody acts."""
    if name not in _ACTIVITIES:
        raise ValueError(f'open_phase takes "walls", "guns" or "battle", and not "{name}"')
    if rules.ready_seconds:
        _enter(rules, match, name, Activity.WAIT, round, match.after(rules.ready_seconds))
    else:
        begin(rules, match, name, round)


def begin(rules: ConquestParameters, match: Match, name: str, round: int) -> None:
    """Start a phase's clock, and deal."""
    ends = None if rules.practice else match.after(_seconds(rules, match, name, round))
    _enter(rules, match, name, _ACTIVITIES[name], round, ends)
    match.emit(Sound(getattr(rules.sounds, name)))
    for seat in match.seats:
        if name != BATTLE and not seat.out:
            placing.deal(rules, seat.index, match)


def cease_fire(rules: ConquestParameters, match: Match) -> None:
    """Take no new shot, and wait for those in the air."""
    _enter(rules, match, CEASE_FIRE, Activity.WAIT, match.phase.round, None)
    match.emit(Sound(rules.sounds.cease_fire))


def most_free_parts(match: Match) -> int:
    """The free parts of the seat that has most."""
    free = [match.rules.allowance(seat.index, match) for seat in match.seats if not seat.out]
    return max(free, default=0)


def set_ready(rules: ConquestParameters, match: Match, seat: int, ready: bool) -> None:
    """Note whether a seat wants this phase to end."""
    state = rules.state(match)
    state.ready_seats = sorted({*state.ready_seats, seat} - (set() if ready else {seat}))


def all_ready(rules: ConquestParameters, match: Match) -> bool:
    """Whether someone wants the phase to end, and all others do or have nothing to place."""
    ready, arming = rules.state(match).ready_seats, match.phase.name == GUNS
    return bool(ready) and all(
        seat.out or seat.index in ready or (arming and not rules.allowance(seat.index, match))
        for seat in match.seats
    )


def _enter(
    rules: ConquestParameters,
    match: Match,
    name: str,
    activity: Activity,
    round: int,
    ends: int | None,
) -> None:
    _clear(rules, match)
    rules.wake_at(match, ends)
    match.begin_phase(name, activity, round, ends)


def _clear(rules: ConquestParameters, match: Match) -> None:
    """Drop what the last phase left: hands, readiness and alarms."""
    for seat in match.seats:
        seat.hand = None
    state = rules.state(match)
    state.lull, state.ready_seats = False, []
    rules.wake_at(match, None, LULL)
    rules.wake_at(match, None)


def _seconds(rules: ConquestParameters, match: Match, name: str, round: int) -> float:
    if name == WALLS:
        return pressure.wall_seconds(rules, round)
    if name == BATTLE:
        return pressure.battle_seconds(rules, round)
    if rules.gun_seconds is not None:
        return rules.gun_seconds
    free = most_free_parts(match)
    return max(3, free + 1) if free else 1
