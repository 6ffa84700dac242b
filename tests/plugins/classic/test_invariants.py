"""What holds whatever the players do."""

from collections import Counter

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cannonade_core.api import SIDES, Command, Match, Role

SEEDED = settings(
    deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def naive_territory(match, seat):
    board = match.board
    tiles = {(x, z) for x in range(board.width) for z in range(board.depth)}
    edge = {(x, z) for x, z in tiles if x in (0, board.width - 1) or z in (0, board.depth - 1)}
    blocking = [entity for entity in match.entities if entity.definition.id != "classic:rubble"]
    passable = {t for t in tiles if not board.terrain[t]} - {t for e in blocking for t in e.tiles}

    def beside(some):
        return {(x + dx, z + dz) for x, z in some for dx, dz in SIDES}

    flooded = front = edge & passable
    while front := beside(front) & passable - flooded:
        flooded = flooded | front
    enclosed = passable - flooded
    for entity in blocking:
        if Role.SEALS not in entity.roles and (edge | beside(flooded)).isdisjoint(entity.tiles):
            enclosed |= set(entity.tiles)
    home = match.rules.reach(seat, match)
    return {tile for tile in enclosed if home[tile]}


@settings(SEEDED, max_examples=60)
@given(
    tiles=st.lists(st.sampled_from("...###~x"), min_size=64, max_size=64),
    castle=st.integers(0, 15),
    cannon=st.integers(0, 15),
)
def test_territory_is_what_a_naive_flood_leaves(lay_out, tiles, castle, cannon):
    for symbol, block in (("c", cannon), ("k", castle)):
        for offset in (0, 1, 8, 9):
            tiles[block // 4 * 16 + block % 4 * 2 + offset] = symbol
    game = lay_out("\n".join("".join(tiles[row : row + 8]) for row in range(0, 64, 8)))
    assert game.territory() == naive_territory(game.match, 0)


@settings(SEEDED, max_examples=8)
@given(seed=st.integers(0, 1000), chance=st.randoms(use_true_random=True))
def test_any_play_keeps_the_rules_and_replays(start, seed, chance):
    game = start(seed, rounds=2, build_seconds=8, cannon_seconds=5)
    match = game.match
    terrain, banks = match.board.terrain.copy(), [match.rules.reach(s, match) for s in (0, 1)]
    while match.result is None:
        phase, ground, scores = match.phase, match.ground(), (game.score(0), game.score(1))
        for _ in range(4):
            poke(match, chance)
        game.run(0.3)
        if match.phase is phase and match.result is None:
            assert (match.ground() == ground).all() and (game.score(0), game.score(1)) == scores
        assert game.score(0) >= scores[0] and game.score(1) >= scores[1]
        assert set(Counter(ball.source for ball in match.shots.values()).values()) <= {1}
        assert not match.shots or match.phase.activity == "battle"
        assert not any(((match.board.owners == s) & ~banks[s]).any() for s in (0, 1))
    assert (match.board.terrain == terrain).all()
    assert len(match.entities.with_role(Role.CASTLE)) == 8
    replay = Match(match.catalog, match.setup)
    for tick, command in match.log:
        replay.advance(tick - replay.tick)
        assert replay.command(command) is None
    replay.advance(match.tick - replay.tick)
    assert replay.state_hash() == match.state_hash()


def poke(match, chance):
    """Give a command that is likely, or one that makes no sense. The ghost must agree."""
    seat = chance.randrange(2)
    x, z = chance.choice(list(match.entities)).tile
    tile = chance.choice([(x + chance.randint(-3, 3), z + chance.randint(-3, 3))] * 9 + [None])
    likely = [control.action for control in match.controls(seat)] * 4
    action = chance.choice([*likely, "place", "fire", "turn", "choose", "point", "discard"])
    command = Command(seat, action, tile, chance.choice([None, 1, -1, 7, "left"]))
    ghost = match.preview(command)
    match.hud(seat), match.marks(seat)
    reason = match.command(command)
    assert ghost is None or ghost.reason == reason
