"""The clocks, caps and pieces of a round, which a mode may make harder as the rounds go by."""

from cannonade_conquest.parameters import ConquestParameters
from cannonade_core.api import Match, PieceDef

# With it, the weight of the largest piece stays a finite number in any round.
_MOST_GROWTH = 100.0


def wall_seconds(rules: ConquestParameters, round: int) -> float:
    """The length of a round's wall phase."""
    cut = rules.wall_seconds - rules.pressure.wall_cut_seconds * _rounds_past(round)
    return max(cut, min(rules.pressure.shortest_wall_seconds, rules.wall_seconds))


def battle_seconds(rules: ConquestParameters, round: int) -> float:
    """The length of a round's battle."""
    longer = rules.battle_seconds + rules.pressure.battle_gain_seconds * _rounds_past(round)
    return min(longer, max(rules.pressure.longest_battle_seconds, rules.battle_seconds))


def cap(rules: ConquestParameters, seat: int, castles: int, round: int, match: Match) -> int:
    """The parts that a seat with so many castles is allowed in a round."""
    if not castles:
        return 0
    parts = rules.caps[min(castles, len(rules.caps)) - 1] + rules.pressure.parts * _rounds_past(
        round
    )
    return parts + (rules.comeback.parts if seat in rules.state(match).seats_behind else 0)


def piece_weights(rules: ConquestParameters, seat: int, match: Match) -> list[float]:
    """How often a seat is now dealt each of the mode's pieces."""
    easier = rules.comeback.easier_rounds if seat in rules.state(match).seats_behind else 0
    growth = rules.pressure.piece_growth * _rounds_past(match.phase.round - easier)
    factor, pieces = min(1 + growth, _MOST_GROWTH), match.stock.pieces.values()
    return match.cached(
        ("conquest/piece weights", seat),
        lambda: [_weight(piece, factor) for piece in pieces],
        stamp=(factor, match.stock),
    )


def _weight(piece: PieceDef, factor: float) -> float:
    weight = piece.draw_weight
    # Not `**`, whose last digit differs between platforms.
    for _ in piece.cells[1:] if factor != 1 else ():
        weight *= factor
    return weight


def _rounds_past(round: int) -> int:
    return max(0, round - 1)
