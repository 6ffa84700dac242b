import gzip
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.loading import Refused
from cannonade_core.sessions.recordings import limits
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import read, unpack
from cannonade_core.sessions.recordings.resuming import resume
from cannonade_core.sessions.recordings.writing import pack

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def packed(plain, begin, run):
    session = run(begin(plain), 700)
    return pack(session.recorder.close(session.match))


@pytest.fixture(scope="module")
def lines(packed):
    return gzip.decompress(packed).splitlines()


def repacked(lines):
    return gzip.compress(b"\n".join(lines), 1)


def test_it_is_json_lines_that_any_gzip_may_pack_again(packed, lines):
    assert json.loads(lines[0])["type"] == "cannonade recording"
    assert pack(unpack(repacked(lines))) == packed
    assert unpack(repacked([line + b"\r" for line in lines])).damage is None


@settings(max_examples=40)
@given(data=st.data())
def test_a_cut_or_altered_file_plays_as_far_as_it_is_sound_and_says_so(packed, data):
    whole, place = unpack(packed), data.draw(st.integers(1, len(packed) - 1).map(lambda n: -n))
    altered = packed[:place] + bytes([packed[place] ^ 0x55]) + packed[place:][1:]
    for damaged in (packed[:place], altered):
        with suppress(Refused):
            part = unpack(damaged)
            assert part.steps == whole.steps[: len(part.steps)]
            # A few bytes of a gzip header, such as its time, mean nothing.
            assert part.damage or (damaged is altered and part.steps == whole.steps)


def test_the_message_says_how_far(packed):
    assert unpack(packed[:-5], "x").damage.message == (
        "this recording plays only as far as 0:23: it is cut short"
    )


def _replace_somewhere(value, data):
    if not value or not isinstance(value, dict | list) or not data.draw(st.integers(0, 5)):
        return data.draw(JSON)
    key = data.draw(st.sampled_from([*value] if isinstance(value, dict) else range(len(value))))
    value[key] = _replace_somewhere(value[key], data)
    return value


@settings(max_examples=50)
@given(data=st.data())
def test_no_value_on_any_line_crashes_reading_playing_or_resuming(plain, lines, data):
    kind = data.draw(st.sampled_from([b"snapshot"] * 4 + [b"cannonade", b"content", b"command"]))
    fitting = [n for n, line in enumerate(lines) if line.startswith(b'{"type":"' + kind)]
    number = data.draw(st.sampled_from(fitting))
    changed = json.dumps(_replace_somewhere(json.loads(lines[number]), data)).encode()
    with suppress(Refused):
        recording = unpack(repacked([*lines[:number], changed, *lines[number + 1 :]]))
        playback = Playback(recording, plain)
        playback.advance(700)
        resume(playback, plain).match.advance(5)


@given(st.binary(max_size=40), st.booleans())
def test_no_bytes_crash_the_reader(content, zipped):
    with pytest.raises(Refused):
        unpack(gzip.compress(content) if zipped else b"\x1f\x8b" + content)


def test_an_edited_command_makes_it_inexact_once(plain, lines):
    edited = [line for line in lines if b'"place"' not in line or b'"command"' not in line]
    playback = Playback(unpack(repacked(edited)), plain)
    playback.advance(700)
    assert [problem.code for problem in playback.problems] == ["not-exact"]
    assert (
        playback.match.state_hash()
        == Playback(unpack(repacked(lines)), plain, 700).match.state_hash()
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"PK\x03\x04", "it is a zip"),
        (b'{"type":"cannonade recording"}', "it has been unpacked"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (
            gzip.compress(b'{"type":"cannonade recording","format":2,"release":"9.1"}'),
            "from Cannonade 9.1",
        ),
        (gzip.compress(b"[" * 100_000), "nested too deeply"),
        (gzip.compress(b"\n" * (limits.MOST_LINES + 1)), "500,000 lines"),
        (gzip.compress(bytes(limits.LINE_BYTES + 1), 1), "a line may hold at most 16 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_recording_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        unpack(content)


def test_a_bomb_is_not_unpacked_past_the_limit(packed, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 2_000_000)
    recording = unpack(packed + zlib.compress((b" " * 9999 + b"\n") * 300, wbits=31))
    assert recording.end == 700
    assert "unpacked" in recording.damage.message


def test_an_oversize_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.cannonade").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(Refused, match="at most 256 MiB"):
        read(tmp_path / "big.cannonade")


@pytest.mark.parametrize("over", [0, 1])
def test_a_recording_holds_so_many_reloads_and_hours(packed, over):
    lines = gzip.decompress(packed).splitlines(keepends=True)
    contents = [line for line in lines if line.startswith(b'{"type":"content"')]
    reloads = contents[0] * (limits.MOST_RELOADS + 1 - len(contents) + over)
    late = b'{"type":"time","tick":%d,"closed":true}' % (limits.LAST_TICK + over)
    for more, words in ((reloads, "at most 2,000 reloads"), (late, "at most 24 hours")):
        damage = unpack(packed + gzip.compress(more)).damage
        assert words in damage.message if over else damage is None
