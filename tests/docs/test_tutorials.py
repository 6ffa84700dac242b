"""Follows each page as a reader would.

A block with a line `# mods/...` is saved as that file, and a line "Delete `mods/...`" is obeyed.
In a console block each `$` line is run, and the lines under it must be in its output, in order,
with any spacing.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cannonade_core.cli import main

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
STEP = re.compile(BLOCK.pattern + r"|^Delete `(mods/\S+)`", BLOCK.flags)
WITHOUT_A_WINDOW = {"play": ["sim", "--max-rounds=1"], "preview": ["explain", "buildings"]}


def run(line, capsys):
    program, command, *arguments = line.split()
    if program == "pytest":
        ran = subprocess.run([sys.executable, "-m", *line.split()], capture_output=True, text=True)
        return ran.returncode, ran.stdout
    if "--scenario" in arguments and command == "play":
        command, arguments = "lab", [*arguments[:2], "--runs=1", "--jobs=1"]
    with pytest.raises(SystemExit) as ended:
        main([*WITHOUT_A_WINDOW.get(command, [command]), *arguments])
    return ended.value.code, "".join(capsys.readouterr()).replace("\\", "/")


@pytest.mark.parametrize(
    "page", ["first-mod", "first-idea", "first-behaviour", "plugins", "command-line"]
)
def test_a_page_does_what_it_says(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    commands = 0
    for language, text, deleted in STEP.findall(
        next(ROOT.glob(f"docs/*/{page}.md")).read_text("utf-8")
    ):
        if deleted:
            Path(deleted).unlink()
        if named := re.match(r"(?:#:schema (.*)\n)?# (mods/\S+)", text):
            file = Path(named[2])
            assert not named[1] or Path(os.path.normpath(file.parent / named[1])).is_file()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        for session in f"\n{text}".split("\n$ ")[1:] if language == "console" else ():
            line, *shown = session.splitlines()
            status, output = run(line, capsys)
            assert status == ("error[" in session), output
            pattern = ".*".join(re.escape(" ".join(s.split())) for s in shown if s != "...")
            assert re.search(pattern, " ".join(output.split())), f"{line}\n{output}"
            commands += 1
    assert commands >= 2


def test_every_link_leads_somewhere():
    dead = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md"), *ROOT.glob("examples/*/*.md")]:
        prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text("utf-8")))
        for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                dead.append(f"{page.name}: {file}#{anchor}")
    assert not dead, "\n".join(dead)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
