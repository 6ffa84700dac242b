from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from cannonade_arcade.ui import theme
from cannonade_core.api import Text

MANIFEST = 'id = "odd"\nversion = "1"'
PATCH = "odd/patches/base/themes/meadow.toml"


def share_of(game, is_like):
    for _ in range(2):
        pixels = np.asarray(game.picture(), int)
    return is_like(*pixels.transpose(2, 0, 1)).mean()


def save_theme(game, text):
    before = game.app.stack[0].view.scene.theme
    game.save("odd/mod.toml", MANIFEST)
    game.save(PATCH, text)
    game.soon(lambda: game.app.stack[0].view.scene.theme != before)


def test_a_saved_colour_and_a_saved_texture_show_in_the_running_match(game, art):
    def violet(red, green, blue):
        return (red > green + 60) & (blue > green + 60)

    def black(red, green, blue):
        return red + green + blue < 12

    game.play("practice")
    assert share_of(game, violet) < 0.01
    save_theme(game, 'ground.colour = "#c020d0"')
    assert share_of(game, violet) > 0.1
    (game.mods / "odd/soil.png").write_bytes(art.png([[(0, 0, 0)]]))
    save_theme(game, 'ground.texture = "soil.png"')
    assert share_of(game, black) > 0.1
    before = game.app.stack[0].view.scene.theme
    (game.mods / "odd/soil.png").write_bytes(art.png([[(200, 30, 210)]]))
    game.soon(lambda: game.app.stack[0].view.scene.theme != before)
    assert share_of(game, violet) > 0.1


def test_a_theme_has_its_stand_ins_colours_and_music(game):
    game.play("duel")
    save_theme(game, 'models.wall = "dark_wall"\ncolours.stone = "#102030"\nmusic.build = "bell"')
    game.until(lambda: game.app.audio.music == "base:bell", seconds=5)
    scene = game.app.stack[0].view.scene.match_scene
    drawn = {each.meshes.model.id: each.meshes for each in scene.entity_models.instances.values()}
    assert "base:dark_wall" in drawn
    assert "base:wall" not in drawn
    assert drawn["base:castle"].colours == {"stone": "#102030"}


def test_no_theme_disguises_a_dialog(game):
    from cannonade_arcade.screens.dialog import Dialog

    def dialog():
        game.app.push(Dialog(game.app, Text("Trust?"), Text("Yes or no"), {}))
        picture = np.asarray(game.picture())[290:350, 412:612]
        game.app.pop()
        return picture

    game.play("practice")
    plain = dialog()
    font = files("cannonade_arcade.ui") / "fonts/CannonadeSans-MediumItalic.ttf"
    (game.mods / "odd/fonts").mkdir(parents=True)
    (game.mods / "odd/fonts/slant.ttf").write_bytes(font.read_bytes())
    width = game.app.ui.measure(Text("Trust?"))
    save_theme(game, 'hud = { paper = "#c0ffc0", ink = "#000080", font = "fonts/slant.ttf" }')
    assert (dialog() == plain).all()
    assert game.app.ui.themed(theme.INK) == theme.colour("#000080")
    assert game.app.ui.measure(Text("Trust?")) != width
    game.app.to_menu()
    game.app.laid_out()
    assert game.app.ui.themed(theme.INK) == theme.INK


@pytest.mark.parametrize(("chosen", "shown"), [(None, "base:winter"), ("base:dusk", "base:dusk")])
def test_the_players_choice_comes_before_the_modes(game, chosen, shown):
    from cannonade_arcade.match.local_game import MatchOptions, launch_match

    game.play("practice")
    options = MatchOptions(game.match.setup)
    game.save("odd/mod.toml", MANIFEST)
    game.save("odd/patches/base/modes/practice.toml", 'theme = "winter"')
    game.soon(lambda: game.match.mode.theme)
    assert launch_match(game.app, replace(options, theme=chosen)).view.scene.theme.id == shown
