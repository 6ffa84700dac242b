"""The Classic rule set. The work of each phase is in a module of its own."""

from collections.abc import Iterator

from cannonade_classic import fitting, hud, land, marks
from cannonade_classic.parameters import ClassicParameters, PhaseName
from cannonade_classic.phases import arming, battle, building, nomination, sequence
from cannonade_core.api import (
    Catalog,
    Command,
    Control,
    Entity,
    Event,
    Hud,
    MapPlan,
    Mark,
    Mask,
    Match,
    ModeDef,
    Owners,
    Placement,
    Preview,
    Removed,
    Sealing,
    Text,
    Tile,
)

_ACTIONS: dict[str, tuple[str, ...]] = {
    PhaseName.NOMINATION: ("choose", "point"),
    PhaseName.BATTLE: ("fire",),
    PhaseName.BUILD: ("place", "turn", "ready"),
    PhaseName.GRACE: ("place", "turn"),
    PhaseName.CANNONS: ("place", "ready"),
}


class Classic(ClassicParameters):
    """Fire across a river, repair, and score what you enclose. To enclose no castle is to lose.

    A subclass can add a phase through `open_phase`, and call `start` again for another bout.
    """

    options = {
        "walls": "build_seconds",
        "guns": "cannon_seconds",
        "battle": "battle_seconds",
        "ready": "ready_seconds",
    }
    statistics = {
        "score": "Score",
        "bonuses": "Bonus squares",
        "pieces": "Pieces placed",
        "shots": "Shots",
        "hits": "Hits",
        "walls_lost": "Walls lost",
        "guns_lost": "Cannons destroyed",
        "guns_cut_off": "Cannons cut off",
        "castles_lost": "Castles lost",
    }
    hears = (Removed,)
    pausable = False
    captures_mouse = True
    water_seals = True

    def fit(self, plan: MapPlan, mode: ModeDef, catalog: Catalog) -> None:
        fitting.fit(self, plan, len(mode.seats), catalog)

    def start(self, match: Match) -> None:
        sequence.start(self, match)

    def open_phase(self, match: Match, name: str, round: int) -> None:
        """Begin "battle", "build" or "cannons", with its banner.

        To put a phase of your own first, call `match.begin_phase` and `wake_at` instead. The
        phase that you put off begins when that alarm rings.
        """
        sequence.announce(self, match, name, round)

    def on_wake(self, match: Match, alarm: str) -> None:
        if alarm == "phase":
            sequence.move_on(self, match)

    def on_event(self, match: Match, event: Event) -> None:
        if isinstance(event, Removed):
            battle.leave_rubble(self, event, match)

    def settle(self, match: Match) -> None:
        while match.result is None and sequence.done_early(self, match):
            sequence.move_on(self, match)

    def judge(self, command: Command, match: Match) -> Text | None:
        seat, action, tile = command.seat, command.action, command.tile
        name, hand = match.phase.name, match.seats[seat].hand
        if action not in _ACTIONS.get(name, ()):
            ceased = action == "fire" and name == PhaseName.CEASE_FIRE
            return Text("Cease fire") if ceased else super().judge(command, match)
        if action == "ready":
            return None
        if hand is None and action in ("place", "turn"):
            return Text("Nothing left to place")
        if action == "turn":
            return Text("Turn by a number") if isinstance(command.value, str) else None
        if tile is None:
            return Text("Point at a tile")
        if hand is not None and hand.kind == "piece":
            return building.obstacle(seat, building.covered(hand, tile, match), match)
        if hand is not None:
            return arming.refusal(seat, hand, tile, match)
        if tile not in match.board:
            return Text("Off the board")
        if action == "choose":
            return nomination.refusal(self, seat, tile, match)
        return battle.refusal(seat, tile, match) if action == "fire" else None

    def perform(self, command: Command, match: Match) -> None:
        seat, action, tile = command.seat, command.action, command.tile
        hand = match.seats[seat].hand
        if action == "turn" and hand is not None:
            turns = 1 if command.value is None else int(command.value)
            building.turn(self, seat, hand, turns, match)
        elif action == "ready":
            others = set(self.state(match).ready_seats) - {seat}
            self.state(match).ready_seats = sorted(
                others if command.value == 0 else {seat, *others}
            )
        elif tile is None:
            return
        elif action == "place" and hand is not None:
            place = building.place if hand.kind == "piece" else arming.place
            place(self, seat, hand, tile, match)
        elif action == "choose":
            nomination.choose(self, seat, tile, match)
        elif action == "point":
            self.state(match).cursors[seat] = tile
        elif action == "fire" and (gun := self.gun_for(seat, match, tile)) is not None:
            match.fire(gun, tile)

    def ground(self, match: Match) -> Owners:
        return land.holders(match)

    def sealing(self, seat: int, match: Match) -> Sealing:
        return Sealing(land.blockers(match), diagonal=False)

    def free_tiles(self, seat: int, match: Match) -> Mask:
        free: Mask = land.home(seat, match) & match.board.vacant(match.tick)
        return free

    def reach(self, seat: int, match: Match) -> Mask:
        home = land.home(seat, match)
        # Only a subclass can free a tile that is not home ground.
        is_own = type(self).free_tiles is Classic.free_tiles
        return home if is_own else home | self.free_tiles(seat, match)

    def allowance(self, seat: int, match: Match) -> int:
        return max(0, self.state(match).grants.get(seat, 0)) * arming.price(self, match)

    def gun_for(self, seat: int, match: Match, tile: Tile | None) -> Entity | None:
        return next(battle.eligible(seat, match, tile), None)

    def controls(self, seat: int, match: Match) -> Iterator[Control]:
        name, hand = match.phase.name, match.seats[seat].hand
        if name == PhaseName.NOMINATION and nomination.choosing(self, seat, match):
            yield Control("primary", "choose", Text("Choose home castle"))
            yield Control("point", "point", Text("Point"))
        elif name in (PhaseName.BATTLE, PhaseName.CEASE_FIRE):
            yield Control("primary", "fire", Text("Fire"))
        elif hand is not None and hand.kind == "building":
            yield Control("primary", "place", Text("Place cannon"))
        elif hand is not None:
            yield Control("primary", "place", Text("Place"))
            yield Control("turn_right", "turn", Text("Turn"), 1)
            yield Control("turn_left", "turn", Text("Turn back"), -1)
        if hand is not None and "ready" in _ACTIONS.get(name, ()):
            waiting = seat in self.state(match).ready_seats
            yield Control(
                "ready", "ready", Text("Not ready" if waiting else "Ready"), int(not waiting)
            )

    def preview(self, command: Command, match: Match) -> Preview | None:
        seat, tile, hand = command.seat, command.tile, match.seats[command.seat].hand
        if tile is None:
            return None
        reason = self.judge(command, match)
        if command.action == "place" and hand is not None:
            if hand.kind == "piece":
                return Preview(building.covered(hand, tile, match), self.wall, reason)
            fusion = match.fusion(Placement(hand.id, seat, tile))
            return Preview((tile,), hand.id, reason, fusion=fusion)
        if command.action == "fire":
            return Preview(battle.blast(self, tile, match), reason=reason, style="aim")
        if command.action == "choose":
            return nomination.preview(self, seat, tile, reason, match)
        return None

    def hud(self, seat: int | None, match: Match) -> Hud:
        return hud.describe(self, seat, match)

    def show(self, seat: int | None, match: Match) -> Iterator[Mark]:
        return marks.show(self, seat, match)
