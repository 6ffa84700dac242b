import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.sessions.progress import ProgressFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.toml"


def beat(bot):
    return lambda progress: progress.wins.setdefault("base:duel", {}).update({bot: 1})


def test_two_games_keep_each_others_wins_and_the_keys_that_they_do_not_know(path):
    path.write_text('format = 1\n[wins."gone:mode"]\n"gone:bot" = 2\n[later]\nstars = 3\n')
    one, other = ProgressFile(path), ProgressFile(path)
    assert (one.update(beat("a")), other.update(beat("b"))) == (None, None)
    assert tomllib.loads(path.read_text()) == {
        "format": 1,
        "wins": {"gone:mode": {"gone:bot": 2}, "base:duel": {"a": 1, "b": 1}},
        "later": {"stars": 3},
    }


@pytest.mark.parametrize(
    ("text", "line", "left"),
    [('[wins."base:duel"]\nx = 1\ny = "many"', 3, {"x": 1}), ("format = 1\n[wins", 2, {})],
)
def test_a_damaged_file_is_reported_by_line_and_kept(path, text, line, left):
    path.write_text(text)
    file = ProgressFile(path)
    assert [(p.severity, p.line) for p in file.problems] == [("warning", line)]
    assert file.update(beat("a")).read_text() == text
    assert ProgressFile(path).progress.wins == {"base:duel": {**left, "a": 1}}
    assert file.problems == ()


def test_a_newer_file_is_left_alone_and_the_win_holds_meanwhile(path):
    path.write_text("format = 2")
    file = ProgressFile(path)
    with pytest.raises(OSError, match="newer"):
        file.update(beat("a"))
    assert (path.read_text(), file.progress.wins) == ("format = 2", {"base:duel": {"a": 1}})


_VALUES = st.recursive(
    st.integers(-2, 2**40) | st.text(max_size=2) | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


@settings(max_examples=25, deadline=None)
@given(st.dictionaries(st.sampled_from(["wins", "other"]), _VALUES))
def test_any_table_can_be_read_and_then_updated(tmp_path_factory, data):
    path = tmp_path_factory.mktemp("progress") / "progress.toml"
    path.write_text(tomli_w.dumps(data), encoding="utf-8")
    ProgressFile(path).update(beat("a"))
    again = ProgressFile(path)
    assert {problem.code for problem in again.problems} <= {"unknown-key"}
    assert again.progress.wins["base:duel"]["a"] == 1


def test_a_misspelt_key_is_reported_by_line_and_stays_in_the_file(path):
    path.write_text('[campaigns."base:coast".ironsides]\nstars = 2\nrewrad = "powder"')
    file = ProgressFile(path)
    assert [(p.line, p.hint) for p in file.problems] == [(3, 'did you mean "reward"?')]
    assert file.update(beat("a")) is None
    assert [p.code for p in file.problems] == ["unknown-key"]
