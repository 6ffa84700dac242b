"""Hints for misspelt names."""

import pytest

from cannonade_core.spelling import closest, did_you_mean, suggestion


@pytest.mark.parametrize(
    ("word", "meant"),
    [("relaod", "reload"), ("CANON", "cannon"), ("rounds", None), ("grunt", None)],
)
def test_only_a_likely_misspelling_is_matched(word, meant):
    assert closest(word, ["reload", "cannon", "guns", "ruin"]) == meant


def test_a_strict_match_lets_a_different_word_be():
    assert closest("on_wkae", ["on_wake"], strict=True) == "on_wake"
    assert closest("on_walk_end", ["on_wake"], strict=True) is None


def test_with_no_close_choice_a_few_are_listed_and_many_are_not():
    assert did_you_mean("zzz", ["a", "b"]) is None
    assert suggestion("zzz", ["b", "a"], "keys") == "the keys are: a, b"
    assert suggestion("zzz", map(str, range(50)), "keys") is None
