import pytest

from cannonade_core.api import Activity, Hand

LEGEND = {
    "k": "castle",
    "c": "cannon",
    "h": "cannon22a",
    "+": "castle",
    "x": ("ruin", None),
    "*": "rocks",
}
# A walled castle for each side, above whatever a test draws, so that nobody is out.
HOMES = """
    .#####..%%%%%.
    .#kkk#..%KKK%.
    .#kkk#..%KKK%.
    .#kkk#..%KKK%.
    .#####..%%%%%.
    ..............
    ..............
    ..............
"""


@pytest.fixture
def conquest(workshop):
    """Lays out a board in Conquest, without banners, and runs to a phase."""

    def lay_out(board, phase=Activity.BUILD, *, homes=True, hand=None, mode="versus", **rules):
        rows = ["".join(row.split()) for row in (HOMES * homes + board).split("\n") if row.strip()]
        drawing = "\n".join(row.ljust(max(map(len, rows)), ".") for row in rows)
        arena = workshop.lay_out(drawing, LEGEND, mode=mode, rules={"ready_seconds": 0, **rules})
        match = arena.match
        if phase != Activity.BUILD:
            match.advance(10_000, until=lambda: match.phase.activity == phase)
        if hand:
            kind = "piece" if phase == Activity.BUILD else "building"
            match.seats[0].hand = Hand(kind, f"base:{hand}")
        return arena

    return lay_out
