"""What Classic writes round the board: titles, readings, hints and warnings."""

from collections.abc import Iterator

from cannonade_classic import land
from cannonade_classic.parameters import ClassicParameters, PhaseName
from cannonade_classic.phases import battle, nomination, settlement
from cannonade_core.api import Activity, Hud, Match, Panel, Reading, Role, Seat, Text

_TITLES: dict[str, Text] = {
    PhaseName.NOMINATION: Text("Choose your home"),
    PhaseName.BATTLE: Text("Battle"),
    PhaseName.CEASE_FIRE: Text("Cease fire"),
    PhaseName.BUILD: Text.in_context("phase", "Build"),
    PhaseName.GRACE: Text("Last piece"),
    PhaseName.TALLY: Text("Score"),
    PhaseName.CANNONS: Text("Cannons"),
}
_BANNERS: dict[str, Text] = {
    PhaseName.BATTLE: Text("{round}: to the guns!"),
    PhaseName.BUILD: Text("Build and repair"),
    PhaseName.CANNONS: Text("Place your cannons"),
}
_EARNINGS = {
    "tile_points": Text("Territory"),
    "castle_points": Text("Castles"),
    "bonus_points": Text("Bonus squares"),
}
_HINTS: dict[tuple[int, str], Text] = {
    (0, PhaseName.NOMINATION): Text(
        "Choose a home. Keep a castle walled in, and outscore the other bank"
    ),
    (0, PhaseName.CANNONS): Text(
        "Place cannons inside your wall. They fire in the order you place them"
    ),
    (1, PhaseName.BATTLE): Text(
        "Fire at the walls across the river. Each cannon has one ball in the air"
    ),
    (1, PhaseName.BUILD): Text(
        "Wall in more land. Water seals, and so do walls that touch at a corner"
    ),
    (1, PhaseName.GRACE): Text("Time is up, but you may still place the piece in your hand"),
    (1, PhaseName.CANNONS): Text(
        "Each enclosed castle earns cannons. Those you do not place are lost"
    ),
    (2, PhaseName.BATTLE): Text("A hit silences a cannon, and enough hits leave rubble for good"),
    (2, PhaseName.BUILD): Text(
        "Enclose more castles and the gold squares to outscore your opponent"
    ),
    (3, PhaseName.BUILD): Text(
        "The pieces grow more awkward each round, so leave room round your walls"
    ),
}


def describe(rules: ClassicParameters, seat: int | None, match: Match) -> Hud:
    """The HUD of a seat, or of an onlooker."""
    phase = match.phase
    waiting = phase.name == PhaseName.READY
    name = rules.state(match).coming if waiting else phase.name
    panels = tuple(Panel(s.index, tuple(_readings(rules, s.index, match))) for s in match.seats)
    round = Text("Round {n} of {last}", n=phase.round, last=rules.rounds)
    if match.result is not None or name == PhaseName.TALLY:
        return Hud(_TITLES[PhaseName.TALLY], None, round, panels, tally=_tally(rules, match))
    title = _TITLES.get(name) or Text(name.replace("_", " ").capitalize())
    ends = None if waiting else phase.ends
    banner = _BANNERS[name].with_arguments(round=round) if waiting else None
    if seat is None or match.seats[seat].out:
        return Hud(title, ends, banner, panels)
    hint, warning = _hint(rules, seat, name, match), _warning(seat, match)
    choosing = name == PhaseName.NOMINATION and nomination.choosing(rules, seat, match)
    castles = match.entities.owned_by(seat, Role.CASTLE) if choosing else []
    return Hud(title, ends, banner, panels, hint, warning, stops=tuple(c.tile for c in castles))


def _readings(rules: ClassicParameters, seat: int, match: Match) -> Iterator[Reading]:
    yield Reading(Text("Score"), _number(match.seats[seat].statistics.get("score", 0)))
    if match.seats[seat].out:
        # Translators: the player has lost, and is out of the match.
        yield Reading(Text("Castles"), Text("Out"), "bad")
        return
    castles = len(settlement.holdings(seat, Role.CASTLE, match))
    yield Reading(Text("Castles"), _number(castles))
    guns = len(match.entities.owned_by(seat, Role.FIRES))
    if match.phase.name == PhaseName.BATTLE:
        ready = len(list(battle.eligible(seat, match)))
        share = Text("{ready} / {guns}", ready=ready, guns=guns)
        # Translators: how many guns are ready to fire.
        yield Reading(Text("Loaded"), share, "good" if ready else "warning")
    elif match.phase.name == PhaseName.CANNONS:
        left = rules.state(match).grants.get(seat, 0)
        yield Reading(Text("To place"), _number(left), "good" if left else "plain")
    else:
        yield Reading(Text("Cannons"), _number(guns))


def _tally(rules: ClassicParameters, match: Match) -> tuple[Panel, ...]:
    def readings(seat: Seat) -> Iterator[Reading]:
        tally = rules.state(match).tallies.get(seat.index, {})
        for key, label in _EARNINGS.items():
            points = tally.get(key, 0)
            yield Reading(label, Text("+{n:,}", n=points), "good" if points else "plain")
        yield Reading(Text("Score"), _number(seat.statistics.get("score", 0)))

    return tuple(Panel(seat.index, tuple(readings(seat))) for seat in match.seats)


def _hint(rules: ClassicParameters, seat: int, name: str, match: Match) -> Text | None:
    if name == PhaseName.NOMINATION and not nomination.choosing(rules, seat, match):
        return Text("Waiting for the other side to choose")
    if seat in rules.state(match).ready_seats:
        return Text("The phase ends as soon as everyone is ready")
    return _HINTS.get((match.phase.round, name))


def _warning(seat: int, match: Match) -> Text | None:
    """What a settlement would cost if it came now."""
    if match.phase.activity != Activity.BUILD:
        return None
    enclosed = land.flood(seat, match).enclosed
    if not any(enclosed[castle.tile] for castle in match.entities.owned_by(seat, Role.CASTLE)):
        return Text("Close the red gaps: with no castle enclosed in time, you are out")
    if not all(enclosed[castle.tile] for castle in settlement.holdings(seat, Role.CASTLE, match)):
        return Text("A castle of yours is still open")
    if not all(enclosed[gun.tile] for gun in settlement.holdings(seat, Role.FIRES, match)):
        return Text("Cannons left outside your walls will be cut off")
    return None


def _number(number: int) -> Text:
    return Text("{n:,}", n=number)
