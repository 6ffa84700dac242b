"""A minimum vertex cut on a grid, by maximum flow over sets of tiles held as integers.

Each tile is an entry and an exit, joined by an edge as wide as the tile's price. Edges of any
width lead from a tile's exit to the entries of its neighbours and to its own. A tile is named by
its bit, so a step is an offset. A step may wrap round the board's edge, which is harmless as long
as every passable tile on the edge is a source.
"""

_UNCUT = 1 << 20
# Paths that run into a saturated tile, before a new search is cheaper than trying more.
_DEAD_ENDS = 8

_Layers = list[int]


def minimum_cut(
    passable: int, sources: int, sinks: int, prices: list[int], depth: int, diagonal: bool
) -> int | None:
    """The cheapest tiles that part the sources from the sinks; of equals, nearest the sources.

    `prices` is by bit, and is used up. A price of 0 cannot be paid, so there may be no cut.
    """
    network = _Network(passable, prices, depth, diagonal)
    while True:
        entries, exits, cut = network.search(sources, sinks)
        if cut is not None:
            return cut
        if network.push_all(entries, exits, sinks) > _UNCUT // 2:
            return None


class _Network:
    """The flow so far, and what room it leaves."""

    def __init__(self, passable: int, prices: list[int], depth: int, diagonal: bool) -> None:
        self.passable, self.unsaturated, self.room = passable, passable, prices
        self.depth, self.diagonal = depth, diagonal
        row = 0b111 if diagonal else 0b010
        # The tiles round the bit `depth + 1`.
        self.around = row | 0b111 << depth | row << 2 * depth
        self.flows: dict[int, dict[int, int]] = {}
        """For a tile's exit, the flow to each entry."""
        self.senders: dict[int, int] = {}
        """For a step plus `depth + 1`, the tiles whose exits send flow along it."""

    def search(self, sources: int, sinks: int) -> tuple[_Layers, _Layers, int | None]:
        """The entries and exits first reached at each distance, and the cut if no sink is."""
        depth, diagonal, unsaturated = self.depth, self.diagonal, self.unsaturated
        senders = self.senders.items()
        entries, exits = [], []
        entered, not_entered, not_left = sources, self.passable ^ sources, self.passable
        while entered:
            left = entered & unsaturated
            raised = entered << depth + 1
            for step, tiles in senders:
                left |= raised >> step & tiles
            left &= not_left
            not_left ^= left
            entries.append(entered)
            exits.append(left)
            if not not_left & sinks:
                break
            deep = left | left << 1 | left >> 1
            source = deep if diagonal else left
            entered = (deep | source << depth | source >> depth) & not_entered
            not_entered ^= entered
        cut = not_left & ~not_entered if not_left & sinks == sinks else None
        return entries, exits, cut

    def push_all(self, entries: _Layers, exits: _Layers, sinks: int) -> int:
        """Send flow to the sinks that a search found, nearest first. Return how much."""
        pushed, patience = 0, _DEAD_ENDS
        for distance in range(len(exits)):
            while reached := exits[distance] & sinks:
                amount = self._push(entries, exits, distance, reached.bit_length() - 1)
                pushed += amount
                patience -= not amount
                if not patience or pushed > _UNCUT // 2:
                    return pushed
        return pushed

    def _push(self, entries: _Layers, exits: _Layers, distance: int, tile: int) -> int:
        """Walk back from a sink to a source, and send what that path can carry."""
        room, flows, around, offset = self.room, self.flows, self.around, self.depth + 1
        unsaturated, amount, path = self.unsaturated, _UNCUT, []
        while True:
            bit = 1 << tile
            if through := entries[distance] & bit & unsaturated:
                entry, width = tile, room[tile] or _UNCUT
            else:
                entry, width = self._diverted(tile, entries[distance])
            before = around << entry >> offset & exits[distance - 1] if distance else 1
            if not width or not before:
                exits[distance] ^= bit
                return 0
            if width < amount:
                amount = width
            path.append((tile, entry, through, distance))
            if not distance:
                break
            distance, tile = distance - 1, before.bit_length() - 1
        onward, senders = None, self.senders
        for tile, entry, through, distance in path:
            bit = 1 << tile
            if not through:
                self._take_back(tile, entry, amount)
            elif room[tile]:
                room[tile] -= amount
                if not room[tile]:
                    self.unsaturated ^= bit
                    exits[distance] ^= bit
            if onward is not None:
                sent, step = flows.setdefault(tile, {}), onward - tile + offset
                sent[onward] = sent.get(onward, 0) + amount
                senders[step] = senders.get(step, 0) | bit
            onward = entry
        return amount

    def _diverted(self, tile: int, entries: int) -> tuple[int, int]:
        """One of these entries that gets flow from a tile, and the flow that can be taken back."""
        for entry, amount in self.flows.get(tile, {}).items():
            if amount and entries >> entry & 1:
                return entry, amount
        return tile, 0

    def _take_back(self, tile: int, entry: int, amount: int) -> None:
        sent = self.flows[tile]
        sent[entry] -= amount
        if not sent[entry]:
            self.senders[entry - tile + self.depth + 1] ^= 1 << tile
