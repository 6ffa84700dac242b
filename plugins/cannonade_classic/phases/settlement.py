"""The end of a Build phase: territory, score, grants, and who is still in the match."""

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters
from cannonade_classic.phases import bonus
from cannonade_core.api import Burst, Entity, Match, Notice, Role, Sound, Text, middle

_DECIDERS = (
    ("score", Text("Decided by score")),
    ("castles", Text("Level on score, decided by castles")),
    ("tiles", Text("Level on score and castles, decided by territory")),
)


def settle(rules: ClassicParameters, match: Match) -> None:
    """Settle everything at once, and end the match if that decides it."""
    playing = [seat.index for seat in match.seats if not seat.out]
    castles = {seat: holdings(seat, Role.CASTLE, match) for seat in playing}
    guns = {seat: holdings(seat, Role.FIRES, match) for seat in playing}
    land.write_territory(match)
    for seat in playing:
        _announce_castles(rules, seat, castles[seat], match)
        match.count(seat, "guns_cut_off", sum(not land.held(gun, match) for gun in guns[seat]))
    failed = [seat for seat in playing if not holdings(seat, Role.CASTLE, match)]
    if 0 < len(failed) < len(playing):
        for seat in failed:
            match.eliminate(seat)
            rules.state(match).bonuses.pop(seat, None)
        land.write_territory(match)
        match.emit(Sound(rules.sounds.eliminated))
    survivors = [seat for seat in playing if not match.seats[seat].out]
    rules.state(match).tallies = {seat: _pay(rules, seat, match) for seat in survivors}
    match.emit(Sound(rules.sounds.tally))
    teams = {match.seats[seat].team for seat in survivors}
    if len(teams) == 1 and any(seat.team not in teams for seat in match.seats):
        losers = Text.listed(Text(match.seats[seat].name) for seat in failed)
        reason = Text("{losers} enclosed no castle", losers=losers)
        _finish(teams.pop(), reason, match)
    elif match.phase.round >= rules.rounds:
        _finish_by_score(rules, match)


def holdings(seat: int, role: Role, match: Match) -> list[Entity]:
    """A seat's castles or guns that stand in its territory."""
    return [entity for entity in match.entities.owned_by(seat, role) if land.held(entity, match)]


def _announce_castles(
    rules: ClassicParameters, seat: int, before: list[Entity], match: Match
) -> None:
    for castle in match.entities.owned_by(seat, Role.CASTLE):
        held, at = land.held(castle, match), castle.position(match.tick, castle.size)
        if held and castle not in before:
            match.emit(Sound(rules.sounds.castle_claimed, at))
            match.emit(Burst(at, "sparkle", castle.size))
            match.emit(Notice(Text("Castle enclosed"), at, tone="good"))
        elif castle in before and not held:
            match.count(seat, "castles_lost")
            match.emit(Sound(rules.sounds.castle_lost, at))
            match.emit(Notice(Text("Castle lost"), at, tone="bad"))


def _pay(rules: ClassicParameters, seat: int, match: Match) -> dict[str, int]:
    """Add to a seat's score, grant its cannons, and return its tally."""
    state = rules.state(match)
    castles = holdings(seat, Role.CASTLE, match)
    home = sum(castle.id == state.homes.get(seat) for castle in castles)
    others = len(castles) - home
    state.grants[seat] = home * rules.home_cannons + others * rules.castle_cannons
    squares = bonus.collect(rules, seat, match)
    for tile in squares:
        match.emit(Sound(rules.sounds.bonus, middle(tile)))
        match.emit(Burst(middle(tile), "sparkle"))
        match.emit(Notice(Text("+{n}", n=rules.bonus_points), middle(tile, 1), tone="good"))
    tiles = int(land.territory(seat, match).sum())
    counted = min(home * rules.home_counts_as + others, len(rules.castle_points))
    points = {
        "tile_points": tiles * rules.tile_points,
        "castle_points": rules.castle_points[counted - 1] if counted else 0,
        "bonus_points": len(squares) * rules.bonus_points,
    }
    match.count(seat, "score", sum(points.values()))
    match.count(seat, "bonuses", len(squares))
    return {"tiles": tiles, "castles": len(castles), **points}


def _finish_by_score(rules: ClassicParameters, match: Match) -> None:
    tallies = rules.state(match).tallies
    leaders = sorted({match.seats[seat].team for seat in tallies})

    def total(team: int, measure: str) -> int:
        seats = (seat for seat in match.seats if seat.team == team)
        return sum({**s.statistics, **tallies.get(s.index, {})}.get(measure, 0) for s in seats)

    for measure, reason in _DECIDERS:
        best = max(total(team, measure) for team in leaders)
        leaders = [team for team in leaders if total(team, measure) == best]
        if len(leaders) == 1:
            return _finish(leaders[0], reason, match)
    return match.finish((), Text("Level on score, castles and territory"))


def _finish(team: int, reason: Text, match: Match) -> None:
    match.finish((seat.index for seat in match.seats if seat.team == team), reason)
