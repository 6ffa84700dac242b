"""What shows while the game loads: a castle at dusk, whose wall rises with the progress."""

from cannonade_arcade.ui import Rect, Ui, Words, theme
from cannonade_arcade.ui.theme import colour, mix

_COURSES, _BRICKS = 4, 16
_BRICK = (36, 22)
_STONE, _DARK_STONE = colour("#e3d2ad"), colour("#a8916c")


def paint_loading(ui: Ui, title: Words, share: float, doing: Words) -> None:
    """Paint the loading screen, with `share` of the work done and `doing` as its caption."""
    area = ui.area
    middle, horizon = area.centre[0], area.centre[1] + 120
    ui.box(Rect(0, 0, area.width, horizon), colour("#1d3f73"), lower=colour("#f2a65e"))
    ui.box(Rect(middle + 60, horizon - 190, 130, 130), colour("#ffe9b0"), 65, blur=3)
    for x, radius, rise in ((-520, 420, 110), (-130, 380, 60), (470, 460, 130), (900, 400, 70)):
        hill = Rect(middle + x - radius, horizon - rise, radius * 2, radius * 2)
        ui.box(hill, colour("#6b6480"), radius)
    ui.box(Rect(0, horizon, area.width, area.height), colour("#3f6b35"), lower=colour("#0d180f"))
    _paint_wall(ui, middle, horizon, share)
    for side, flag in ((-1, theme.BLUE), (1, theme.RED)):
        tower = Rect(middle + side * 330 - 90, horizon - 170, 180, 180)
        ui.box(Rect(tower.centre[0] - 2, tower.y - 44, 4, 60), theme.DARK_OAK)
        ui.box(Rect(tower.centre[0] + 2, tower.y - 44, 44, 26), flag, 3)
        ui.icon(tower, "tower", _STONE)
    heading = Rect(40, horizon - 390, area.width - 80, 110)
    ui.label(heading, title, theme.Font(84, "Black"), theme.CREAM, "centre", shadow=True)
    ui.bar(Rect(middle - 240, horizon + 56, 480, 14), share)
    ui.label(Rect(middle - 400, horizon + 82, 800, 30), doing, theme.STRONG, theme.CREAM, "centre")


def _paint_wall(ui: Ui, middle: float, ground: float, share: float) -> None:
    width, height = _BRICK
    for number in range(round(share * _COURSES * _BRICKS)):
        course, place = divmod(number, _BRICKS)
        if course == _COURSES - 1 and place % 2:
            continue  # The top course is battlements.
        x = middle + (place - _BRICKS / 2 + (course % 2 - 0.5) / 2) * width
        brick = Rect(x, ground - (course + 1) * height, width, height)
        shade = mix(_STONE, _DARK_STONE, number * 7 % 5 / 10)
        ui.box(brick, shade, 3, border=1, rim=_DARK_STONE)
