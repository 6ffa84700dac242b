import pytest
from PIL import ImageFont

from cannonade_core.api import Match, Setup
from cannonade_core.formats.theme import ThemeDef
from cannonade_core.loading import load
from cannonade_core.loading.foreign import ForeignLoader, portable

MISTAKES = {
    'ground.texture = "art/junk.png"': ("bad-image", "art/junk.png is not a PNG"),
    'hud.font = "art/junk.png"': ("bad-font", "in fonts/"),
    'hud.paper = "#202020"': ("bad-value", "too dark"),
    'hud.ink = "#f0f0f0"': ("bad-value", "too light"),
    'colours.laef = "#ffffff"': ("bad-value", '"laef" is not the name of a colour'),
    'models.oka = "pine"': ("unknown-id", "oka"),
}


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_is_shown_at_its_line(art, line):
    mod = art.save({"themes/odd.toml": f'extends = "meadow"\n{line}', "art/junk.png": b"junk"})
    (problem,) = load([mod], search=False).problems
    assert (problem.code, problem.line) == (MISTAKES[line][0], 2)
    assert MISTAKES[line][1] in problem.message


def test_no_theme_changes_the_hash(art):
    files = {
        "themes/odd.toml": "light.height = 20",
        "patches/base/modes/duel.toml": 'theme = "odd"',
    }
    catalogs = [load(mods, search=False).catalog for mods in ([], [art.save(files)])]
    plain, themed = (Match(catalog, Setup("duel", 1)) for catalog in catalogs)
    assert themed.mode.theme == "art:odd"
    assert plain.state_hash() == themed.state_hash()


def test_the_font_of_a_theme_from_elsewhere_is_never_opened(art, monkeypatch):
    opened = []
    monkeypatch.setattr(ImageFont, "FreeTypeFont", lambda *arguments: opened.append(arguments))
    mod = art.save({"themes/odd.toml": 'hud.font = "fonts/a.ttf"', "fonts/a.ttf": b"font"})
    bundle = portable(load([mod], search=False))
    assert len(opened) == 1
    content = ForeignLoader(load([], search=False)).load(bundle)
    assert content.catalog.get(ThemeDef, "odd").hud.font.path == "fonts/a.ttf"
    assert len(opened) == 1
