"""What Conquest writes round the board, and what a player's buttons do."""

from collections.abc import Iterator

from cannonade_conquest import marks, scoring
from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import rescue
from cannonade_conquest.phases.placing import parts_used
from cannonade_conquest.phases.sequence import BATTLE, CEASE_FIRE, GUNS, WALLS
from cannonade_core.api import Activity, Control, Hud, Match, Panel, Reading, Role, Text

_TITLES = {
    WALLS: Text("Build walls"),
    GUNS: Text("Place cannons"),
    BATTLE: Text("Battle"),
    CEASE_FIRE: Text("Cease fire"),
}
_TEACHING_ROUNDS = 2


# Translators: what a button does: a verb.
def controls(rules: ConquestParameters, seat: int, match: Match) -> Iterator[Control]:
    """What a seat's buttons do now."""
    activity = match.phase.activity
    if activity in (Activity.BUILD, Activity.ARM):
        yield Control("primary", "place", Text("Place"))
        if activity == Activity.BUILD:
            yield Control("turn_right", "turn", Text("Turn right"), 1)
            yield Control("turn_left", "turn", Text("Turn left"), -1)
        yield Control("discard", "discard", Text("Discard"))
        if not rules.practice and match.phase.name in (WALLS, GUNS):
            waiting = seat in rules.state(match).ready_seats
            label = Text("Not ready" if waiting else "Ready")
            yield Control("ready", "ready", label, int(not waiting))
    elif activity == Activity.BATTLE:
        yield Control("primary", "fire", Text("Fire"))
    if rules.practice:
        yield Control("enter", "step", Text("Next phase"))
        yield Control("k", "win", Text("Win"))
        yield Control("l", "lose", Text("Lose"))


def hud(rules: ConquestParameters, seat: int | None, match: Match) -> Hud:
    """The HUD of a seat, or of an onlooker."""
    phase, last = match.phase, rules.scoring.last_round
    title = banner = _TITLES.get(phase.name) or Text(phase.name.replace("_", " ").capitalize())
    if last is not None and phase.name == WALLS:
        building = Text("Round {n} of {last}: build", n=phase.round, last=last)
        banner = Text("Last round: walls only") if phase.round >= last else building
    waiting = phase.activity == Activity.WAIT
    player = seat if seat is not None and not match.seats[seat].out else None
    return Hud(
        title,
        ends=None if waiting else phase.ends,
        banner=banner if waiting and phase.ends is not None else None,
        panels=tuple(Panel(s.index, tuple(_readings(rules, s.index, match))) for s in match.seats),
        hint=None if player is None else _hint(rules, player, match),
        warning=None if player is None else _warning(rules, player, match),
        recipes=_recipes(match) if player is not None and phase.name == GUNS else (),
    )


def _readings(rules: ConquestParameters, seat: int, match: Match) -> Iterator[Reading]:
    state, team = rules.state(match), match.seats[seat].team
    if sum(other.team == team for other in match.seats) > 1:
        yield Reading(Text("Team"), Text("{n}", n=team + 1))
    if rules.scoring.counts:
        yield Reading(Text("Score"), Text("{n:,}", n=scoring.score(seat, match)))
    castles = len(match.entities.owned_by(seat, Role.CASTLE))
    yield Reading(Text("Castles"), Text("{n}", n=castles), "plain" if castles else "bad")
    if match.phase.name in (BATTLE, CEASE_FIRE):
        guns = match.entities.owned_by(seat, Role.FIRES)
        loaded = sum(map(match.can_fire, guns))
        share = Text("{loaded} / {guns}", loaded=loaded, guns=len(guns))
        yield Reading(Text("Loaded"), share, "good" if loaded else "warning")
    else:
        # A subclass's own phase may come before the first caps are set.
        cap = state.caps[seat] if state.caps else 0
        # Translators: what buildings cost. A player has only so many.
        yield Reading(Text("Parts"), Text("{used} / {cap}", used=parts_used(seat, match), cap=cap))
    if rules.comeback.rescues:
        left = rescue.rescues_left(rules, seat, match)
        yield Reading(Text("Rescues"), Text("{n}", n=left), "plain" if left else "warning")
    for resource, spare in match.cached(
        ("conquest/spare", seat), lambda: match.spare(seat)
    ).items():
        yield Reading(Text(resource.replace("_", " ").capitalize()), Text("{n:+}", n=spare))


def _recipes(match: Match) -> tuple[str, ...]:
    """The buildings with a recipe whose ingredients are all dealt."""
    dealt = {name for name, building in match.stock.buildings.items() if building.draw_weight}
    products = (
        product.id
        for product, recipe in match.stock.recipes
        if (needs := recipe.ingredients()) and dealt.issuperset(needs)
    )
    return tuple(dict.fromkeys(products))


def _has_yard(seat: int, match: Match) -> bool:
    return bool((match.board.vacant(match.tick) & (match.ground() == seat)).any())


def _warning(rules: ConquestParameters, seat: int, match: Match) -> Text | None:
    if match.phase.name not in (WALLS, GUNS):
        return None
    castles, buildings = marks.at_risk(seat, match)
    if not castles and not buildings:
        return None
    if match.phase.name == GUNS:
        return Text("What stands outside your closed walls is lost before the battle")
    if not castles:
        return Text("Wall in your guns, or they will burn")
    if any(match.ground()[c.centre] == seat for c in match.entities.with_role(Role.CASTLE)):
        return Text("Close the ring round your castle, or you will lose it")
    if rescue.rescues_left(rules, seat, match):
        return Text("Close a ring round a castle in time, or use up a rescue")
    return Text("Close a ring round a castle in time, or you are out")


def _hint(rules: ConquestParameters, seat: int, match: Match) -> Text | None:
    phase, state = match.phase, rules.state(match)
    if seat in state.ready_seats:
        return Text("The phase ends as soon as everyone is ready")
    if phase.name == WALLS:
        if marks.corners(seat, match):
            return Text("A ring needs its corners: fill the marked tiles")
        if marks.gaps(seat, match):
            return Text("Fill the red gaps, or build round them")
        if rules.allowance(seat, match) and not _has_yard(seat, match):
            return Text("Guns need a closed yard: wall in some open ground now")
    if phase.name == GUNS and phase.round in state.rescue_rounds.get(seat, ()):
        return Text("You were given a new ring, and score nothing this round")
    if phase.name == GUNS and seat in state.seats_behind and rules.comeback.parts:
        return Text.plural(
            "You are behind, so you have {n} more part",
            "You are behind, so you have {n} more parts",
            n=rules.comeback.parts,
        )
    return _lesson(rules, seat, match) if phase.round <= _TEACHING_ROUNDS else None


def _lesson(rules: ConquestParameters, seat: int, match: Match) -> Text | None:
    """The hints of the first rounds."""
    phase = match.phase
    if phase.name == WALLS and phase.round == 1 and rules.scoring.castle_points:
        return Text("Wall in more castles for points. With none walled in, you are out")
    if phase.name == WALLS:
        return Text("Ring another castle for more guns, or stack pieces on your walls")
    if phase.name == GUNS and rules.allowance(seat, match):
        if not _has_yard(seat, match):
            return Text("You have no closed yard, so any gun that you place now will burn")
        if phase.round == 1:
            return Text("Put guns inside your walls. Each takes parts, and castles give parts")
        if _recipes(match):
            return Text("Buildings fuse into bigger ones when laid out as in a recipe")
    if phase.name == BATTLE and match.entities.owned_by(seat, Role.FIRES):
        return _aim(seat, match)
    return None


def _aim(seat: int, match: Match) -> Text:
    castles = [c for c in match.entities.with_role(Role.CASTLE) if match.is_enemy(seat, c)]
    if not castles:
        return Text("Each shot fires one loaded gun")
    if all(Role.IMMUNE in castle.roles for castle in castles):
        return Text("Shoot holes in their walls. If they cannot close a ring in time, you win")
    return Text("Ruin or capture every enemy castle to win. Each shot fires one loaded gun")
