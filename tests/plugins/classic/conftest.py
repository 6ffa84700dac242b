import pytest

from cannonade_core.api import Command, Hand

LEGEND = {
    "#": "classic:wall",
    "%": "classic:wall",
    "k": "classic:castle",
    "c": "classic:cannon",
    "x": ("classic:rubble", None),
}
SIDE = 16
FAR_BANK = ["%%%%", "%KK%", "%KK%", "%%%%", "~" * SIDE, "."]


class Game:
    """A Classic match between two people, with short ways to play it."""

    def __init__(self, arena, drawn=()):
        self.arena, self.match, self._drawn = arena, arena.match, drawn

    def __getattr__(self, name):
        return getattr(self.arena, name)

    def __getitem__(self, place):
        return self.arena[place]

    def reach(self, name, round=None):
        """Let time pass until a phase."""
        match = self.match
        self.run_until(lambda: match.phase.name == name and round in (None, match.phase.round))
        return self

    def settle(self):
        """Let time pass until just after the next settlement."""
        self.reach("grace")
        self.run_until(lambda: self.match.result or self.match.phase.name != "grace")
        return self

    def land_balls(self):
        self.run_until(lambda: not self.match.shots)

    def hold(self, piece, seat=0):
        self.match.seats[seat].hand = Hand("piece", f"classic:{piece}")

    def wall(self, *places, seat=0):
        """Place single blocks by the rules."""
        for place in places:
            self.hold("i1", seat)
            self.command(seat, "place", place)

    def breach(self, *places):
        for place in places:
            self.match.remove(self.match.entities.at(self.tile(place)))

    def take_piece(self, seat):
        """Place the piece in hand and clear it away again. Gives its name."""
        match, piece = self.match, self.match.seats[seat].hand.id
        before = set(match.entities)
        tiles = ((x, z) for x in range(match.board.width) for z in range(match.board.depth))
        assert any(match.command(Command(seat, "place", tile)) is None for tile in tiles)
        for block in set(match.entities) - before:
            match.remove(block)
        return piece.removeprefix("classic:")

    def drawn(self, symbols):
        """The tiles that were drawn as any of some symbols."""
        rows = enumerate(reversed(self._drawn))
        return {(x, z) for z, row in rows for x, symbol in enumerate(row) if symbol in symbols}

    def territory(self, seat=0):
        return {
            (int(x), int(z)) for x, z in zip(*(self.match.ground() == seat).nonzero(), strict=True)
        }

    def score(self, seat=0):
        return self.match.seats[seat].statistics.get("score", 0)

    def marks(self, kind, seat=0):
        return [mark for mark in self.match.marks(seat) if isinstance(mark, kind)]

    def assert_board(self, expected):
        wanted = _rows(expected)
        now = _rows(self.draw())[-len(wanted) :]
        assert [row[: len(wanted[0])] for row in now] == wanted


def _rows(drawing):
    return ["".join(line.split()) for line in drawing.splitlines() if line.strip()]


@pytest.fixture
def write_mod(workshop):
    """Write a file of a mod that requires Classic."""

    def write_mod(file, text):
        workshop.write("mod.toml", 'id = "test"\nversion = "1"\nrequires = ["classic"]')
        workshop.write(file, text)

    return write_mod


@pytest.fixture
def lay_out(workshop):
    """A drawn board just after nomination, with each seat's lowest castle as its home.

    Unless the drawing has a castle of seat 1, a safe one is added beyond a river.
    """

    def lay_out(board, **rules):
        rows = _rows(board)
        whole = rows if "K" in board else [row.ljust(SIDE, ".") for row in FAR_BANK + rows]
        # So wide a starting wall misses the board, and leaves the drawing as it is.
        rules = {"ring": 32, "opening_cannons": 0, "bonus_squares": 0, **rules}
        arena = workshop.lay_out("\n".join(whole), LEGEND, mode="classic", rules=rules)
        arena.command(0, "choose", "k")
        arena.command(1, "choose", "K")
        return Game(arena, rows)

    return lay_out


@pytest.fixture
def start(workshop):
    """A match on the mode's own map."""

    def start(seed=0, **rules):
        return Game(workshop.start("classic", seed=seed, players=["human"] * 2, rules=rules))

    return start
