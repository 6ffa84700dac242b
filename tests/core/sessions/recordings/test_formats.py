"""Recordings that make_fixtures.py once wrote, which every later release must open."""

import json
from pathlib import Path

import pytest

from cannonade_core.api import ModeDef
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import read
from cannonade_core.sessions.recordings.resuming import resume
from cannonade_core.sim.match import Match

FILES = sorted(Path(__file__).parent.glob("format_*/*.cannonade"))
each_file = pytest.mark.parametrize(
    "file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}"
)


def played_to_its_recorded_result(file, content):
    playback = Playback(read(file), content)
    playback.advance(playback.recording.end)
    match, results = playback.match, json.loads(file.with_name("results.json").read_text("utf-8"))
    statistics = [seat.statistics for seat in match.seats]
    result = {"ticks": match.tick, "winners": [*match.result.winners], "statistics": statistics}
    assert result == results[file.stem]
    return playback


def test_every_rule_set_has_one(plain):
    kinds = {mode.rules.kind.partition(":")[2] for mode in plain.catalog.of(ModeDef).values()}
    assert kinds <= {file.stem for file in FILES}


@each_file
def test_it_plays_to_its_result_and_resumes(plain, file):
    playback = played_to_its_recorded_result(file, plain)
    assert {problem.code for problem in playback.problems} <= {"not-exact"}
    playback.seek(400)
    match = resume(playback, plain).match
    match.advance(60)
    assert (match.tick, match.problems) == (460, [])


@each_file
def test_it_does_so_under_rules_that_have_changed_and_says_so_once(plain, file, monkeypatch):
    monkeypatch.setattr(Match, "fire", lambda *arguments, **options: False)
    playback = played_to_its_recorded_result(file, plain)
    assert [problem.code for problem in playback.problems] == ["not-exact"]


def test_data_that_newer_code_refuses_is_replaced_by_todays(plain):
    recording = read(FILES[0])
    for content in recording.contents:
        base = next(mod for mod in content.bundle.mods if mod.id == "base")
        base.files["buildings/wall.toml"] = b"retired = 1\n" + base.files["buildings/wall.toml"]
    assert Playback(recording, plain, recording.end).match.result
