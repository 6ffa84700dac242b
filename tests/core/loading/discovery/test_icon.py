import pytest

from cannonade_core.loading import Loader
from cannonade_core.loading.unbundling import unbundle

MANIFEST = 'id = "art"\nversion = "1"\nicon = "art/me.png"'


def mod(content):
    return next(mod for mod in content.mods if mod.id == "art")


def test_icon_png_is_the_icon_unless_another_is_named_and_it_travels_in_a_bundle(art):
    loader = Loader([art.save({"icon.png": art.png([[1]])})], search=False)
    assert mod(loader.reload()).icon.read() == art.png([[1]])
    art.save({"mod.toml": MANIFEST, "art/me.png": art.png([[2]])})
    assert mod(unbundle(loader.reload().bundle())).icon.read() == art.png([[2]])


@pytest.mark.parametrize("cause", ["has no file", "is not a PNG", "larger than 1024"])
def test_a_bad_icon_is_a_warning_at_its_line_and_the_mod_loads(art, cause):
    files = {"is not a PNG": b"<svg/>", "larger than 1024": art.png([[0] * 1025])}
    art.save({"mod.toml": MANIFEST} | ({"art/me.png": files[cause]} if cause in files else {}))
    content = Loader([art.folder], search=False).reload()
    assert [(p.severity, p.line, cause in p.message) for p in content.problems] == [
        ("warning", 3, True)
    ]
    assert (mod(content).state, mod(content).icon) == ("loaded", None)
