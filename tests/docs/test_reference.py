import runpy
from pathlib import Path

import pytest

from cannonade_core import api

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(str(DOCS / "generate_reference.py"))["pages"]()


def test_the_reference_is_current(pages):
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert not stale, "run: python docs/generate_reference.py"


def test_it_has_every_name_of_the_api(pages):
    lines = pages[DOCS / "reference/api.md"].splitlines()
    assert [name for name in api.__all__ if f"### {name}" not in lines] == []


def test_every_key_has_a_meaning(pages):
    lines = pages[DOCS / "reference/keys.md"].splitlines()
    assert [line for line in lines if line.endswith("|  |")] == []
