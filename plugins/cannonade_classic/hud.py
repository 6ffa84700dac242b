"""What is written round the board."""

from collections.abc import Iterator

from cannonade_classic import battle, land, nomination, settlement
from cannonade_classic.parameters import Stage, Terms
from cannonade_core.api import Activity, Hud, Match, Panel, Reading, Role, Seat, Text

_TITLES = {
    Stage.NOMINATION: "Choose your home",
    Stage.BATTLE: "Battle",
    Stage.CEASE_FIRE: "Cease fire",
    Stage.BUILD: "Build",
    Stage.GRACE: "Last piece",
    Stage.TALLY: "Score",
    Stage.CANNONS: "Cannons",
}
_BANNERS = {
    Stage.BATTLE: "{round}: to the guns!",
    Stage.BUILD: "Build and repair",
    Stage.CANNONS: "Place your cannons",
}
_EARNINGS = {
    "tile_points": "Territory",
    "castle_points": "Castles",
    "bonus_points": "Bonus squares",
}
_HINTS = {
    (0, Stage.NOMINATION): "Your home castle gets a wall, and earns the most points and cannons",
    (0, Stage.CANNONS): "Place cannons inside your wall. They fire in the order you place them",
    (1, Stage.BATTLE): "Fire at the walls across the river. Each cannon has one ball in the air",
    (1, Stage.BUILD): "Wall in more land. Water seals, and so do walls that touch at a corner",
    (1, Stage.GRACE): "Time is up, but you may still place the piece in your hand",
    (1, Stage.CANNONS): "Each enclosed castle earns cannons. Those you do not place are lost",
    (2, Stage.BATTLE): "A hit silences a cannon, and enough hits leave rubble for good",
    (2, Stage.BUILD): "Enclose more castles and the gold squares to outscore your opponent",
    (3, Stage.BUILD): "The pieces grow more awkward each round, so leave room round your walls",
}


def describe(terms: Terms, seat: int | None, match: Match) -> Hud:
    phase = match.phase
    waiting = phase.name == Stage.READY
    stage = Stage(terms.state(match).coming if waiting else phase.name)
    panels = tuple(Panel(s.index, tuple(_readings(terms, s.index, match))) for s in match.seats)
    round = Text("Round {n} of {last}", n=phase.round, last=terms.rounds)
    if match.result is not None or stage == Stage.TALLY:
        return Hud(Text(_TITLES[Stage.TALLY]), None, round, panels, tally=_tally(terms, match))
    title = Text(_TITLES[stage])
    ends, banner = (None, Text(_BANNERS[stage], round=round)) if waiting else (phase.ends, None)
    if seat is None or match.seats[seat].out:
        return Hud(title, ends, banner, panels)
    return Hud(title, ends, banner, panels, _hint(terms, seat, stage, match), _warning(seat, match))


def _readings(terms: Terms, seat: int, match: Match) -> Iterator[Reading]:
    yield Reading(Text("Score"), _number(match.seats[seat].statistics.get("score", 0)))
    if match.seats[seat].out:
        yield Reading(Text("Castles"), Text("Out"), "bad")
        return
    castles = len(settlement.holdings(seat, Role.CASTLE, match))
    yield Reading(Text("Castles"), _number(castles))
    guns = len(match.entities.owned_by(seat, Role.FIRES))
    if match.phase.name == Stage.BATTLE:
        ready = len(list(battle.eligible(seat, match)))
        share = Text("{ready} / {guns}", ready=ready, guns=guns)
        yield Reading(Text("Ready"), share, "good" if ready else "warning")
    elif match.phase.name == Stage.CANNONS:
        left = terms.state(match).grants.get(seat, 0)
        yield Reading(Text("To place"), _number(left), "good" if left else "plain")
    else:
        yield Reading(Text("Cannons"), _number(guns))


def _tally(terms: Terms, match: Match) -> tuple[Panel, ...]:
    def readings(seat: Seat) -> Iterator[Reading]:
        tally = terms.state(match).tallies.get(seat.index, {})
        for key, label in _EARNINGS.items():
            points = tally.get(key, 0)
            yield Reading(Text(label), Text("+{n:,}", n=points), "good" if points else "plain")
        yield Reading(Text("Score"), _number(seat.statistics.get("score", 0)))

    return tuple(Panel(seat.index, tuple(readings(seat))) for seat in match.seats)


def _hint(terms: Terms, seat: int, stage: Stage, match: Match) -> Text | None:
    if stage == Stage.NOMINATION and not nomination.choosing(terms, seat, match):
        return Text("Waiting for the other side to choose")
    hint = _HINTS.get((match.phase.round, stage))
    return None if hint is None else Text(hint)


def _warning(seat: int, match: Match) -> Text | None:
    """What a settlement would cost if it came now."""
    if match.phase.activity != Activity.BUILD:
        return None
    enclosed = land.survey(match).enclosed
    if not any(enclosed[castle.tile] for castle in match.entities.owned_by(seat, Role.CASTLE)):
        return Text("Close the red gaps: with no castle enclosed in time, you are out")
    if not all(enclosed[castle.tile] for castle in settlement.holdings(seat, Role.CASTLE, match)):
        return Text("A castle of yours is still open")
    if not all(enclosed[gun.tile] for gun in settlement.holdings(seat, Role.FIRES, match)):
        return Text("Cannons left outside your walls will be cut off")
    return None


def _number(number: int) -> Text:
    return Text("{n:,}", n=number)
