from pathlib import Path

from cannonade_core.api import Text
from cannonade_core.formats.model import ModelDef
from cannonade_core.formats.sound import SoundDef
from cannonade_core.formats.theme import ThemeDef
from cannonade_core.loading import load

MOD = Path(__file__).parents[2] / "mods" / "frostholm"


def test_its_mode_has_its_map_theme_mesh_and_music_with_no_python(workshop):
    workshop.add(MOD)
    match = workshop.start("frostholm").match
    theme = match.catalog.get(ThemeDef, match.mode.theme)
    mesh = match.catalog.get(ModelDef, theme.models["base:house"]).file
    assert workshop.problems() == []
    assert "art/longhouse.png" in [file.path for file in mesh.linked]
    assert match.catalog.get(SoundDef, theme.music.build).file.path == "sounds/snowfall.ogg"
    assert "base:house" in {entity.definition.id for entity in match.entities}
    assert not list(MOD.rglob("*.py"))


def test_it_speaks_german():
    german, problems = load([MOD], search=False).locales.language("de")
    assert problems == []
    assert german.translate(Text("The Sound")) == "Der Sund"
