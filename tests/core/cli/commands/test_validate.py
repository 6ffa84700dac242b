import json
import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

GOOD = 'extends = "cannon"\n[behaviours.cannon]\nreload = 4\n'
TYPO = GOOD.replace("reload", "relaod")


def test_the_base_game_has_no_problem(cannonade):
    ran = cannonade("validate --strict --format=json")
    assert (ran.status, ran.json) == (0, {"problems": []})


def test_a_mistake_is_shown_at_its_line_with_the_fix(cannonade, make_mod):
    ran = cannonade("validate", make_mod("mortar", {"buildings/mortar.toml": TYPO}))
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "mods/mortar/buildings/mortar.toml:3:1: error[unknown-key]: "
        'the cannon behaviour has no "relaod"',
        "  3 | relaod = 4",
        '    | ^^^^^^ did you mean "reload"?',
        "1 error",
    ]


def test_json_and_github_give_the_same_place(cannonade, make_mod):
    make_mod("m", {"buildings/a.toml": TYPO})
    (problem,) = cannonade("validate --format json").json["problems"]
    place = [problem[key] for key in ("severity", "code", "mod", "file", "line", "column")]
    assert place == ["error", "unknown-key", "m", "mods/m/buildings/a.toml", 3, 1]
    annotation = "::error file=mods/m/buildings/a.toml,line=3,col=1,title=unknown-key::"
    assert cannonade("validate --format github").out.startswith(annotation)


def test_an_annotation_has_its_path_from_the_checkout(cannonade, make_mod, tmp_path, monkeypatch):
    monkeypatch.chdir(make_mod("m", {"buildings/a.toml": TYPO}))
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    assert "file=mods/m/buildings/a.toml," in cannonade("validate . --format github").out


def test_only_what_is_named_is_checked(cannonade, make_mod):
    make_mod("bad", {"buildings/a.toml": TYPO, "buildings/b.toml": GOOD})
    assert "good" in cannonade("validate", make_mod("good", {"buildings/a.toml": GOOD})).out
    assert cannonade("validate mods/bad/buildings/b.toml").status == 0
    assert cannonade("validate mods/bad/buildings/a.toml").status == 1
    assert cannonade("validate mods").status == 1


def test_a_warning_fails_only_when_strict(cannonade, make_mod):
    make_mod("m", {"stray.toml": ""})
    assert (cannonade("validate").status, cannonade("validate --strict").status) == (0, 1)


def test_untrusted_code_is_not_run_and_so_is_not_passed(cannonade, make_mod):
    mod = make_mod("m", {"__init__.py": "open('ran', 'w').close()"})
    assert cannonade("validate", mod).status == 1
    assert not Path("ran").exists()
    assert cannonade("validate --trust", mod).status == 0
    assert Path("ran").exists()


@pytest.mark.parametrize("line", ["validate --format json", "list modes --format json"])
def test_what_a_mod_prints_stays_out_of_the_result(cannonade, make_mod, line):
    make_mod("m", {"__init__.py": "print('hello from a mod')"})
    ran = cannonade(line, "--trust")
    assert ran.json
    assert "hello from a mod" in ran.err


def test_watch_reports_a_line_after_each_save(cannonade, make_mod):
    mod = make_mod("m", {"buildings/a.toml": GOOD})
    command = [sys.executable, "-m", "cannonade_core.cli", "validate", "--watch", "--format=json"]
    with subprocess.Popen([*command, mod], stdout=subprocess.PIPE, text=True) as process:
        deadline = Timer(60, process.kill)
        deadline.start()
        reports = (len(json.loads(line)["problems"]) for line in process.stdout)
        try:
            assert next(reports) == 0
            for text, problems in ((TYPO, 1), (GOOD, 0)):
                (mod / "buildings/a.toml").write_text(text)
                assert problems in reports
        finally:
            deadline.cancel()
            process.kill()


@pytest.mark.parametrize("inside", [".", "buildings"])
def test_with_no_path_the_mod_that_one_is_in_is_checked(cannonade, make_mod, monkeypatch, inside):
    monkeypatch.chdir(Path(make_mod("m", {"buildings/a.toml": TYPO}), inside))
    ran = cannonade("validate --format json")
    assert (ran.status, [each["mod"] for each in ran.json["problems"]]) == (1, ["m"])
