"""Versions as other package managers write them."""

import pytest

from cannonade_core.loading.discovery.manifest import read_manifest
from cannonade_core.loading.files.toml_document import parse


@pytest.mark.parametrize(
    ("lines", "hint"),
    [
        ('version = "1.0.0-hotfix"', 'write "1.0.0+hotfix"'),
        ("version = 1.10", 'write: version = "1.10"'),
        ("version = 1.0.0", 'write: version = "1.0.0"'),
        ('version = "1"\nrequires = ["gun^1.2"]', 'write "gun>=1.2,<2"'),
        ('version = "1"\nrequires = ["gun@^0.3.1"]', 'write "gun>=0.3.1,<0.4"'),
        ('version = "1"\nrequires = ["gun ~1.2.3"]', 'write "gun>=1.2.3,<1.3"'),
        ('version = "1"\nrequires = ["gun@1.x"]', 'write "gun==1.*"'),
    ],
)
def test_the_hint_has_the_corrected_text(lines, hint):
    _, (problem,) = read_manifest(parse("", "mod.toml", "mod.toml", f'id = "m"\n{lines}'.encode()))
    assert problem.hint == hint
