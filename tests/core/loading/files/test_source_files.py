"""An artist's source files may lie in models/ and sounds/, whatever state they are in."""

import pytest

from cannonade_core.formats.model import ModelDef
from cannonade_core.loading import load

JUNK = b"f 1 2 3\n\xff\0"
SOURCES = ["models/tower.obj", "models/tower.gltf", "sounds/zap.ogg", "sounds/zap.mp3"]


@pytest.mark.parametrize("path", SOURCES)
def test_one_that_cannot_be_read_is_left_out_with_a_warning(art, path):
    content = load([art.save({path: JUNK})], search=False)
    assert [(p.severity, p.code) for p in content.problems] == [("warning", "unread-file")]
    assert content.problems[0].file.endswith(path)
    assert not [name for name in content.catalog.entries[path.split("/")[0]] if "art:" in name]


def test_it_spoils_neither_the_entry_nor_the_finished_file_beside_it(art):
    files = {"models/hut.toml": 'extends = "house"', "models/hut.obj": JUNK}
    files |= {"models/tower.glb": art.glb(), "models/tower.obj": JUNK}
    content = load([art.save(files)], search=False)
    assert content.ok
    assert content.catalog.get(ModelDef, "art:hut").file is None
    assert content.catalog.get(ModelDef, "art:tower").file.path == "models/tower.glb"


def test_a_damaged_wav_or_glb_is_an_error(art):
    content = load([art.save({"sounds/zap.wav": JUNK, "models/tower.glb": JUNK})], search=False)
    assert [p.severity for p in content.problems] == ["error", "error"]
