import pytest

from cannonade_core.api import Role, Terrain

BY_HAND = """
# Mine.
[triggers.hello]  # It greets.
every = 1
effects.say = { text = "Hello" }
"""


@pytest.fixture
def editor(game):
    game.click("Map editor")
    game.wait(0.1)
    return game


def draft(game):
    return game.app.stack[0].draft


def board(game):
    return draft(game).preview.match.board


def paint(game, brush, *tiles, button="left"):
    game.click(brush)
    game.drag(*map(game.at, tiles), button=button)
    game.wait(0.1)


def save_as(game, name):
    game.click("Save")
    game.type(name)
    game.press("enter")
    game.wait(0.1)
    return game.home / f"mods/my_maps/maps/{name.lower()}.toml"


def test_a_map_is_drawn_tried_saved_and_played(editor):
    assert editor.sees("seat 0 has no castle")
    paint(editor, "Castle", (20, 7))
    paint(editor, "Water", (8, 7), (11, 7))
    paint(editor, "Mountain", (30, 8))
    assert editor.sees("ready for 2 seats")
    editor.click("Try it")
    editor.wait(1)
    assert editor.screen.match.board.terrain[9, 22] == Terrain.WATER
    editor.press("escape")
    text = save_as(editor, "Cove").read_text()
    assert text.endswith('"""\n\n[legend]\nk = { role = "castle" }\n"^" = "mountain"\n')
    assert not editor.app.problems
    editor.click("Menu")
    editor.click("Duel")
    editor.click("More maps")
    editor.click("Cove")
    editor.click("Start")
    editor.wait(1)
    castles = editor.match.entities.with_role(Role.CASTLE)
    assert [(castle.owner, castle.centre) for castle in castles] == [(0, (20, 7)), (1, (20, 22))]


def test_a_hand_edit_shows_live_and_survives_the_next_save(editor):
    paint(editor, "Castle", (20, 7))
    file = save_as(editor, "Cove")
    file.write_text(file.read_text().replace("~ . .", "~ _ .", 1) + BY_HAND)
    editor.soon(lambda: board(editor).terrain[1, 14] == Terrain.HOLE)
    paint(editor, "Rocks", (30, 8))
    editor.press("ctrl+s", "enter")
    assert file.read_text().endswith('"^" = "rocks"\n' + BY_HAND)
    assert "~ _ ." in file.read_text()


def test_nothing_unsaved_is_dropped_unasked(editor):
    paint(editor, "Castle", (20, 7))
    file = save_as(editor, "Cove")
    paint(editor, "Water", (8, 7))
    for leave in (lambda: editor.click("Menu"), lambda: editor.click("New"), editor.app.quit):
        leave()
        assert editor.sees("Unsaved work")
        editor.click("Cancel")
    file.write_text(file.read_text().replace("~ . .", "~ _ .", 1))
    editor.soon(lambda: editor.sees("Two drawings"))
    editor.click("Keep mine")
    assert (board(editor).terrain[8, 7], draft(editor).unsaved) == (Terrain.WATER, True)


def test_a_map_of_the_game_is_changed_undone_and_saved_as_ones_own(editor):
    editor.click("Open")
    editor.click("Three Fords")
    before = draft(editor).drawn.drawing
    for setting in ("Width", "Symmetry"):
        editor.click(setting)
    editor.click("New zone")
    editor.type("ford")
    editor.press("enter")
    paint(editor, "ford", (12, 5), (14, 5))
    assert draft(editor).drawn.zone_names == ["ford"]
    editor.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert (draft(editor).drawn.drawing, draft(editor).unsaved) == (before, False)
    editor.press("ctrl+y", "ctrl+s", "enter")
    assert editor.app.catalog.entries["maps"]["my_maps:three_fords"].copies.shape == (44, 32)


def test_a_drag_that_leaves_the_board_paints_up_to_its_edge_and_is_one_step(editor):
    before = board(editor).terrain.copy()
    paint(editor, "Land", (3, 7), (-3, 7))
    assert board(editor).terrain[0, 7] == Terrain.LAND != before[0, 7]
    editor.click("Undo")
    assert (board(editor).terrain == before).all() and not draft(editor).can_undo
