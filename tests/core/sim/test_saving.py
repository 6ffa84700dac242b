"""Copying, hashing and saving go by one list of fields."""

import json
from dataclasses import dataclass, field, fields
from functools import reduce
from math import inf
from operator import getitem

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cannonade_core.api import Board, Match, Setup
from cannonade_core.loading import load
from cannonade_core.sim.saving import SnapshotError, decode, encode
from cannonade_core.sim.state import board, tagged_json
from cannonade_core.sim.state.codec import Context, codec_for
from cannonade_core.sim.state.match_state import MatchState

SEEDED = {"deadline": None, "derandomize": True, "suppress_health_check": list(HealthCheck)}


@pytest.fixture(scope="module")
def catalog():
    return load(search=False).catalog


@pytest.fixture(scope="module")
def battle(catalog):
    match = Match(catalog, Setup("ai2", 1))
    match.advance(3000, until=lambda: len(match.shots) > 1)
    return match


def through_json(match, **options):
    data = json.loads(json.dumps(encode(match, **options), allow_nan=False))
    return decode(match.catalog, match.setup, data)


@settings(max_examples=3, **SEEDED)
@given(st.sampled_from(["arsenal", "classic", "siege"]), st.integers(0, 99), st.integers(600, 1500))
def test_a_decoded_match_plays_on_as_the_original_does(catalog, mode, seed, tick):
    match = Match(catalog, Setup(mode, seed, ("knight", "knight")))
    match.advance(tick)
    decoded, logged = through_json(match), len(match.log)
    assert encode(decoded) == encode(match)
    for each in (match, decoded):
        each.advance(600)
    assert (decoded.state_hash(), decoded.log) == (match.state_hash(), match.log[logged:])
    assert decoded.problems == []


def test_bots_start_afresh_without_their_state(battle):
    decoded = through_json(battle, bots=False)
    assert decoded.state_hash() == battle.state_hash()
    decoded.advance(150)
    assert ({command.seat for _, command in decoded.log}, decoded.problems) == ({0, 1}, [])


def paths(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(min(len(data), 3)):
            yield from paths(data[key], (*path, key))


JUNK = [None, True, -1, 0, 7, 2**31, 10**30, 0.5, inf, "", "x", [], [[]], {}, {"dict": [[[], 1]]}]


@settings(max_examples=40, **SEEDED)
@given(st.data())
def test_damaged_data_is_refused_or_gives_a_match_that_runs(battle, data):
    saved = encode(battle, bots=False)
    *path, last = data.draw(st.sampled_from(list(paths(saved))[1:]))
    reduce(getitem, path, saved)[last] = data.draw(st.sampled_from(JUNK))
    try:
        match = decode(battle.catalog, battle.setup, saved, bots=False)
    except SnapshotError:
        return
    match.advance(40)
    assert (len(match.state_hash()), match.copy().tick) == (32, match.tick)


def test_a_new_field_is_copied_hashed_and_saved_with_no_more_code(battle):
    @dataclass
    class Grown(MatchState):
        extra: dict[str, list[int]] = field(default_factory=dict)

    state = Grown(*[getattr(battle.state, f.name) for f in fields(MatchState)], {"a": [1]})
    codec, scope = codec_for(Grown), state.scope
    context, for_hash = Context(scope, battle.catalog), Context(scope, canonical=True)
    copied, hashed = codec.copied(state, context), codec.encoded(state, for_hash)
    decoded = codec.decode(codec.encoded(state, context), context)
    state.extra["a"].append(2)
    assert copied.extra == decoded.extra == {"a": [1]}
    assert codec.encoded(state, for_hash) != hashed


def test_a_match_and_its_board_keep_nothing_beside_that_list(battle):
    content = {"catalog", "setup", "mode", "rules", "stock", "strategies"}
    passing = {"log", "guard", "screen", "changing", "events_left", "_cache"}
    passing |= {"firing", "chain", "restacking", "enclosures_seen"}
    for name in {*battle._FIELDS, *vars(battle)} - content - passing - {"state"}:
        assert getattr(battle, name) is getattr(battle.state, name)
    grids = {*board._SAVED_GRIDS, *board._DERIVED_GRIDS, "_layers", "_blockers"}
    assert set(Board.__slots__) - grids == {"width", "depth", "shape", "revision"}


def test_the_hash_ignores_dict_order_and_tuple_against_list_which_a_save_keeps():
    one, other = {"a": (1, 2), (3, 4): inf}, {(3, 4): inf, "a": [1, 2]}
    assert tagged_json.encode(one, True) == tagged_json.encode(other, True)
    for value in (one, other):
        text = json.dumps(tagged_json.encode(value, False), allow_nan=False)
        assert repr(tagged_json.decode(json.loads(text))) == repr(value)


def test_the_hash_covers_what_decides_and_no_text_look_or_sound(workshop):
    def hashed(text):
        workshop.write("buildings/hut.toml", text)
        return workshop.lay_out(".").match.state_hash()

    slots = "\n[behaviours.wall]\n[behaviours.cannon]"
    plain = hashed('name = "Hut"' + slots)
    assert plain == hashed('name = "Shed"\nmodel = "cannon"' + slots + '\nsound = "horn"')
    assert plain != hashed('name = "Hut"' + slots + "\ndamage = 77")
    assert plain != hashed('name = "Hut"\n[behaviours.cannon]\n[behaviours.wall]')


def test_the_hash_and_a_save_cover_which_code_is_off(battle):
    match = battle.copy()
    match.state.off.add(("base:cannon", "cannon"))
    assert through_json(match).state_hash() == match.state_hash() != battle.state_hash()
