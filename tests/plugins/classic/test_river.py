import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from cannonade_core.api import Match, Role, Setup, SetupError, Terrain, regions, square

PEOPLE = ("human", "human")


@settings(
    max_examples=40,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(seed=st.integers(0, 10_000), width=st.integers(40, 49), depth=st.integers(18, 35))
@example(seed=0, width=40, depth=30)
def test_every_map_is_two_equal_banks_with_room_for_each_starting_wall(
    workshop, seed, width, depth
):
    match = Match(workshop.load(), Setup("classic", seed, PEOPLE, width, depth))
    land = match.board.terrain == Terrain.LAND
    assert (land == land[::-1, ::-1]).all()
    banks = regions(land, diagonal=True)
    assert banks.max() == 2 and land[0].all() and land[-1].all()
    assert set((~land).sum(axis=0)) == {4 + width % 2}
    assert len(set((~land).argmax(axis=0))) >= 3
    west, east = (match.entities.owned_by(seat, Role.CASTLE) for seat in (0, 1))
    assert len(west) == 4
    for castle, twin in zip(west, east, strict=True):
        x, z = castle.tile
        assert (castle.size, twin.tile) == (2, (width - 2 - x, depth - 2 - z))
        assert x >= 5 and 5 <= z <= depth - 7
        for tile in square((x - 3, z - 3), 8):
            assert banks[tile] == banks[0, 0] and match.entities.at(tile) in (None, castle)


def test_the_board_is_forty_by_thirty_and_differs_from_seed_to_seed(start):
    matches = [start(seed).match for seed in range(4)]
    assert {match.board.shape for match in matches} == {(40, 30)}
    assert len({tuple(entity.tile for entity in match.entities) for match in matches}) == 4


def test_a_board_too_small_for_the_castles_is_refused(workshop):
    with pytest.raises(SetupError, match="20 x 20 has room for 0 of the 4 castles"):
        Match(workshop.load(), Setup("classic", 0, PEOPLE, 20, 20))


def test_the_largest_board_with_the_most_of_everything_plays(workshop, write_mod):
    write_mod(
        "modes/vast.toml",
        """
        extends = "classic:classic"
        width = 512
        depth = 512
        rules = { ring = 32, bonus_squares = 100 }
        map = { castles = 64, clearing = 32 }
    """,
    )
    match = (arena := workshop.start("vast", players=["human"] * 2)).match
    arena.run_until(lambda: match.phase.name == "tally")
    assert len(match.entities.with_role("castle")) == 128
