import zipfile

import pytest

MANIFEST = 'id = "moat"\nversion = "1.2.3"\nname = "Moat"\ndescription = "Wet <b>{0}</b> feet."\n'
MODE = 'extends = "versus"\nname = "Moated"\n'


def add_mod(game, **files):
    for path, text in {"modes/moated.toml": MODE, **files, "mod.toml": MANIFEST}.items():
        game.save(f"moat/{path}", text)
    game.press("f5")


def state(game):
    return next(mod.state for mod in game.app.content.mods if mod.id == "moat")


def test_a_mod_is_listed_with_its_words_as_written_and_its_switch_takes_its_mode_from_the_menu(
    game,
):
    add_mod(game)
    game.control("Moated")
    game.click("Mods")
    assert game.sees("Wet <b>{0}</b> feet.")
    assert game.sees("moat 1.2.3")
    game.click("Enabled")
    assert state(game) == "disabled"
    game.click("Back")
    assert "Moated" not in game.words


def test_the_game_asks_once_before_it_runs_a_mods_code(game):
    ran = game.mods / "ran"
    add_mod(game, **{"__init__.py": f"open({str(ran)!r}, 'w').close()"})
    game.wait(0)
    assert game.sees("Trust Moat?")
    game.press("enter")
    game.wait(1)
    assert not game.sees("Trust Moat?")
    assert (state(game), ran.exists()) == ("untrusted", False)
    game.click("Mods")
    game.click("Trust…")
    game.click("Trust and run it")
    assert (state(game), ran.exists()) == ("loaded", True)


def test_one_list_of_problems_is_in_the_menu_under_the_mod_and_behind_f2(game):
    add_mod(game, **{"buildings/pier.toml": 'name = "Pier"\nhelth = 3\n'})
    for go in (lambda: None, lambda: game.click("Mods"), lambda: game.press("f2")):
        go()
        assert game.sees("pier.toml:2:1")
        assert game.sees('did you mean "health"?')


def test_a_dropped_zip_installs(game, tmp_path):
    with zipfile.ZipFile(tmp_path / "moat.zip", "w") as archive:
        archive.writestr("mod.toml", MANIFEST)
        archive.writestr("modes/moated.toml", MODE)
    game.send("on_file_drop", 0, 0, [str(tmp_path / "moat.zip")])
    assert game.sees("Installed Moat 1.2.3")
    game.control("Moated")
    assert len(list((game.home / "mods").iterdir())) == 1


def test_trust_on_the_command_line_does_not_cover_a_zip_that_is_installed_later(launch, tmp_path):
    game, ran = launch(trust=True), tmp_path / "ran"
    with zipfile.ZipFile(tmp_path / "moat.zip", "w") as archive:
        archive.writestr("mod.toml", MANIFEST)
        archive.writestr("__init__.py", f"open({str(ran)!r}, 'w').close()")
    game.send("on_file_drop", 0, 0, [str(tmp_path / "moat.zip")])
    game.wait(0)
    assert game.sees("Trust Moat?")
    assert not ran.exists()


def test_uninstall_asks_and_keeps_the_mod(game, tmp_path):
    with zipfile.ZipFile(tmp_path / "moat.zip", "w") as archive:
        archive.writestr("mod.toml", MANIFEST)
    game.send("on_file_drop", 0, 0, [str(tmp_path / "moat.zip")])
    game.click("Mods")
    game.click("Uninstall…")
    game.click("Uninstall")
    assert game.sees("It is kept as")
    assert "moat" not in [mod.id for mod in game.app.content.mods]
    [kept] = game.home.rglob("*.zip")
    assert kept.read_bytes() == (tmp_path / "moat.zip").read_bytes()
    assert kept.parent != game.home / "mods"


@pytest.mark.parametrize("name", ["notes.txt", "missing.zip", "mods"])
def test_anything_else_that_is_dropped_is_refused_in_words(game, tmp_path, name):
    (tmp_path / "notes.txt").write_text("hello")
    game.send("on_file_drop", 0, 0, [str(tmp_path / name)])
    assert game.sees(f"{name} was not installed")
    assert not list(game.home.glob("mods/*"))


def test_open_folder_hands_the_mods_folder_to_the_desktop(game, monkeypatch):
    opened = []
    add_mod(game)
    monkeypatch.setattr("subprocess.Popen", lambda words, **_: opened.append(words[1]))
    monkeypatch.setattr(
        "os.startfile", lambda path: opened.append(str(path.absolute())), raising=False
    )
    game.click("Mods")
    game.click("Open folder")
    assert opened == [str(game.mods / "moat")]


SETTINGS = """
[settings.power]
name = "Power"
description = "Multiplies the health of every wall."
default = 2
min = 1
max = 5
[settings.water_depth]
default = "ankle_deep"
choices = ["ankle_deep", "bottomless"]
[settings.eels]
default = false
"""


def test_settings_are_changed_by_mouse_keys_and_controller(game):
    game.save("moat/patches/base/buildings/wall.toml", 'health.multiply = { setting = "power" }')
    game.save("moat/mod.toml", MANIFEST + SETTINGS)
    game.press("f5")
    health = game.app.catalog.entries["buildings"]["base:wall"].health
    game.click("Mods")
    game.click("Power")
    game.press("right")
    game.wait(0)
    game.press("right")
    game.wait(0)
    assert game.app.catalog.entries["buildings"]["base:wall"].health > health
    game.press("down", "right", "down", "enter")
    values = game.app.catalog.settings["moat"]
    assert values == {"power": 4, "water_depth": "bottomless", "eels": True}
    game.plug_in().tap("a")
    assert not game.app.catalog.settings["moat"]["eels"]
    game.click("Reset to defaults")
    assert game.app.catalog.entries["buildings"]["base:wall"].health == health
