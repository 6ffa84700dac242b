"""The round: walls, cannons, the check and the battle, each opened by a banner."""

from cannonade_conquest import placing
from cannonade_conquest.parameters import ConquestParameters
from cannonade_core.api import Activity, Match, Sound

WALLS, GUNS, BATTLE, CEASE_FIRE = "walls", "guns", "battle", "cease_fire"
LULL = "lull"

_ACTIVITIES = {WALLS: Activity.BUILD, GUNS: Activity.ARM, BATTLE: Activity.BATTLE}


def announce(rules: ConquestParameters, match: Match, name: str, round: int) -> None:
    """Show a phase's banner, under which nobody acts."""
    if rules.ready_seconds:
        _enter(rules, match, name, Activity.WAIT, round, match.after(rules.ready_seconds))
    else:
        begin(rules, match, name, round)


def begin(rules: ConquestParameters, match: Match, name: str, round: int) -> None:
    """Start a phase's clock, and deal."""
    ends = None if rules.practice else match.after(_seconds(rules, match, name))
    _enter(rules, match, name, _ACTIVITIES[name], round, ends)
    match.emit(Sound(getattr(rules.sounds, name)))
    for seat in match.seats:
        if name != BATTLE and not seat.out:
            placing.deal(seat.index, match)


def cease_fire(rules: ConquestParameters, match: Match) -> None:
    """Take no new shot, and wait for those in the air."""
    _enter(rules, match, CEASE_FIRE, Activity.WAIT, match.phase.round, None)
    match.emit(Sound(rules.sounds.cease_fire))


def most_free_parts(match: Match) -> int:
    free = [match.rules.allowance(seat.index, match) for seat in match.seats if not seat.out]
    return max(free, default=0)


def _enter(
    rules: ConquestParameters,
    match: Match,
    name: str,
    activity: Activity,
    round: int,
    ends: int | None,
) -> None:
    for seat in match.seats:
        seat.hand = None
    rules.state(match).lull = False
    rules.wake_at(match, None, LULL)
    rules.wake_at(match, ends)
    match.begin_phase(name, activity, round, ends)


def _seconds(rules: ConquestParameters, match: Match, name: str) -> float:
    if name != GUNS:
        return rules.wall_seconds if name == WALLS else rules.battle_seconds
    if rules.gun_seconds is not None:
        return rules.gun_seconds
    free = most_free_parts(match)
    return max(3, free + 1) if free else 1
