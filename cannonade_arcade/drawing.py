"""Drawing a frame: the topmost 3D picture, then the screens' widgets, then the notifications."""

from contextlib import nullcontext
from typing import TYPE_CHECKING

from PIL import Image

from cannonade_arcade.loading_picture import paint_loading
from cannonade_arcade.ui import Words, theme

if TYPE_CHECKING:
    from cannonade_arcade.app import App


def draw_frame(app: "App") -> None:
    """If the picture fails the interface is still drawn, so that it can say what is wrong."""
    lay_out(app)
    if not _draw_picture(app):
        app.window.ctx.screen.use(force=True)
        app.window.clear(color_normalized=theme.DARK_OAK)
    _draw_interface(app)


def draw_loading_frame(app: "App", title: Words, share: float, doing: Words) -> None:
    """Show at once how far a long job has come."""
    app.ui.begin(app.window.get_framebuffer_size())
    paint_loading(app.ui, title, share, doing)
    _draw_interface(app)
    app.window.flip()


def read_frame(app: "App") -> Image.Image:
    """The frame that was last drawn, at the screen's own resolution."""
    screen, size = app.window.ctx.screen, app.window.get_framebuffer_size()
    pixels = screen.read(viewport=(0, 0, *size), components=4)
    return Image.frombytes("RGBA", size, pixels, "raw", "RGBA", 0, -1).convert("RGB")


def lay_out(app: "App") -> None:
    """Have the screens describe their widgets. It draws nothing."""
    app.theming.follow()
    atlas, generation = app.ui.atlas, app.ui.atlas.generation
    _compose(app)
    focus = app.top.focus
    lost = app.ui.by_keys and app.top.navigable and not focus.find(focus.key)
    if lost and (widget := focus.current()):
        focus.key = widget.key
        _compose(app)
    elif atlas.generation != generation:
        _compose(app)


def _compose(app: "App") -> None:
    ui, stack = app.ui, app.stack
    ui.begin(app.window.get_framebuffer_size())
    first = len(stack) - 1
    while first and stack[first].overlay:
        first -= 1
    lists_problems = any(screen.lists_problems for screen in stack)
    for screen in stack[first:]:
        if screen.dims:
            ui.box(ui.area, theme.faded(theme.DARK_OAK, 0.5))
        ui.turn_to(screen.focus)
        with app.guard, ui.own_style() if screen.own_style else nullcontext():
            screen.compose(ui)
            continue
        lists_problems = False  # It may have failed before it came to them.
    with app.guard:
        app.notifications.compose(ui, app.top.in_play, with_problems=not lists_problems)
        ui.tooltip()


def _draw_picture(app: "App") -> bool:
    """Say whether the window is filled."""
    with app.guard:
        if screen := next((each for each in app.stack[::-1] if each.has_picture), None):
            screen.draw_picture()
            return True
    return False


def _draw_interface(app: "App") -> None:
    screen = app.window.ctx.screen
    screen.use()
    # Arcade scales this and rounds down, which would lose a pixel at 125% or 150%.
    ratio = app.window.get_pixel_ratio()
    width, height = ((side + 0.5) / ratio for side in app.window.get_framebuffer_size())
    screen.viewport = (0, 0, width, height)
    app.ui.draw()
