"""Every screen lies within the window, at the smallest size, a wide one and 4K."""

from itertools import combinations, product

import pytest

SIZES = [(1024, 640), (2560, 1080), (3840, 2160)]


def screens(game):
    """Goes to each screen in turn, and yields its name."""
    from cannonade_arcade.screens.preview import PreviewScreen

    game.save("odd/mod.toml", f'id = "odd"\nversion = "1.0"\nname = "{"Long " * 15}"')
    game.save("odd/__init__.py", "")
    game.save("odd/buildings/bad.toml", f'name = "Bad"\n{"x" * 300} = 1')
    game.press("f5")
    game.trust("odd")
    yield "menu"
    for label in ("Teams", "Settings", "Mods", "Book", "All problems"):
        game.click(label)
        game.wait(6, step=3)
        yield label
        game.press("escape")
    game.app.show(PreviewScreen(game.app, "base:cannon"))
    game.wait(15, step=5)
    yield "preview"
    for mode, players in (("practice", 1), ("classic", 2), ("teams", 4)):
        game.play(mode, *["human"] * players)
        yield f"{mode} banner"
        game.wait(3, step=1)
        yield mode
        game.press("escape")
        yield f"{mode} menu"
    game.press("escape")
    game.match.finish([0, 2])
    game.wait(5, step=1)
    assert game.sees("Rematch")
    yield "end"


def inside(rect, outer):
    return rect.overlap(outer.inset(-1)) == rect or (
        rect.x >= outer.x - 1
        and rect.y >= outer.y - 1
        and rect.right <= outer.right + 1
        and rect.bottom <= outer.bottom + 1
    )


def test_every_screen_fits_and_no_controls_overlap(game):
    for name in screens(game):
        for size in SIZES:
            game.resize(size)
            focus, ui = game.app.laid_out().focus, game.app.ui
            assert ui.area.width * ui.scale == pytest.approx(size[0])
            fixed = [control.rect for control in focus.widgets if not control.scroll]
            fixed += [scroll.rect.inset(5) for scroll in focus.shown_scrolls]
            for rect in (*fixed, *focus.panels, *(rect for _, rect in ui.words)):
                assert inside(rect, ui.area), (name, size, rect)
            for one, other in combinations(fixed, 2):
                assert not one.inset(0.5).touches(other), (name, size, one, other)
            if focus.panels and name != "menu":
                assert all(inside(rect, focus.panels[-1]) for rect in fixed), (name, size)
        game.resize(SIZES[0])


@pytest.mark.parametrize(("mode", "people"), [("versus", 1), ("classic", 2), ("ai4", 4)])
def test_the_hud_never_covers_the_board(game, mode, people):
    game.app.change_settings(lean_in=False)
    game.play(mode, *["human"] * people)
    game.wait(3, step=1)
    # A ghost's reason does lie on the board.
    game.screen.people.update(0, game.screen.huds, game.match.phase.activity, active=False)
    for size in SIZES:
        game.resize(size)
        board = game.match.board
        corners = product((-0.5, board.width - 0.5), (-0.5, board.depth - 0.5))
        xs, ys = zip(*map(game.at, corners), strict=True)
        assert min(xs) >= 0 and max(xs) <= game.app.ui.area.width
        assert max(ys) - min(ys) > game.app.ui.area.height * 0.6
        assert len(game.app.ui.words) > 10
        for text, rect in game.app.ui.words:
            assert rect.bottom + 6 < min(ys) or rect.y - 6 > max(ys), (size, text)


def test_on_a_dense_screen_the_interface_is_drawn_in_its_pixels_and_clicked_in_its_units(
    game, monkeypatch
):
    game.resize((2048, 1280))
    kind = type(game.window)
    monkeypatch.setattr(kind, "get_size", lambda _: (1024, 640))
    monkeypatch.setattr(kind, "get_framebuffer_size", lambda _: (2048, 1280))
    monkeypatch.setattr(kind, "get_pixel_ratio", lambda _: 2.0)
    x, y = game.point("Duel")
    assert max(x, y) < 640
    red, green, _ = game.picture().getpixel((round(x * 2) - 150, round((640 - y) * 2)))
    assert green > red + 20
    game.click("Duel")
    assert game.sees("New match")
