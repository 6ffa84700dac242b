import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from cannonade_core.api import regions, rooms
from cannonade_core.sim.state.bit_grid import BitGrid
from cannonade_core.sim.state.flood import grown, tiles_of

masks = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9), fill=st.nothing())
offsets = st.integers(-3, 10)


@given(masks)
def test_a_set_holds_the_tiles_of_its_mask(mask):
    grid = BitGrid.of(mask.shape)
    bits, tiles = grid.pack(mask), tiles_of(mask)
    assert (grid.unpack(bits) == mask).all()
    assert grid.tiles(bits) == tiles and grid.bits(tiles) == bits
    assert [tile for tile in np.ndindex(mask.shape) if grid.has(bits, tile)] == tiles
    if tiles:
        xs, zs = zip(*tiles, strict=True)
        assert grid.bounds(bits) == (min(xs), min(zs), max(xs) + 1, max(zs) + 1)


@given(masks, offsets, offsets, offsets, offsets)
def test_boxes_and_moves_are_cut_off_at_the_edge(mask, a, b, c, d):
    grid, board = BitGrid.of(mask.shape), list(np.ndindex(mask.shape))
    assert grid.tiles(grid.box(a, b, c, d)) == [
        (x, z) for x, z in board if a <= x < c and b <= z < d
    ]
    moved = [(x + a, z + b) for x, z in tiles_of(mask) if (x + a, z + b) in board]
    assert grid.tiles(grid.moved(grid.pack(mask), a, b)) == moved


@given(masks, st.integers(1, 3))
def test_whole_squares_lie_on_the_board_and_in_the_set(mask, side):
    grid = BitGrid.of(mask.shape)
    whole = [(x, z) for x, z in tiles_of(mask) if mask[x : x + side, z : z + side].sum() == side**2]
    assert grid.tiles(grid.whole_squares(grid.pack(mask), side)) == whole


@given(masks, st.booleans())
def test_growing_and_flooding_agree_with_the_masks(mask, diagonal):
    grid = BitGrid.of(mask.shape)
    bits = grid.pack(mask)
    assert grid.grown(bits, diagonal=diagonal) == grid.pack(grown(mask, diagonal=diagonal))
    outside = (rooms(mask, diagonal=diagonal) == 0) & ~mask
    assert grid.outside(bits, diagonal=diagonal) == grid.pack(outside)
    first = regions(mask, diagonal=diagonal) == 1
    assert grid.flood(bits & -bits, bits, diagonal=diagonal) == grid.pack(first)
