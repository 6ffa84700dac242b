"""The table of problem codes in docs/modders/mods.md."""

import runpy
from pathlib import Path


def test_it_has_every_code_that_the_core_reports():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "problem_codes.py"))
    written = script["PAGE"].read_text("utf-8")
    assert "| `unknown-key` |" in written
    assert written == script["page"](), "run: python docs/problem_codes.py"
