"""The part of the set-up that sets the clocks, the size of the board, the theme and the seed."""

from collections.abc import Callable, Mapping
from functools import partial

from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import Catalog, ModeDef, Setup, Text
from cannonade_core.frontend import LARGEST_BOARD, SMALLEST_BOARD, MapDef, ThemeDef

HEIGHT, THEME_WIDTH = 68, 170

_CLOCKS: Mapping[str, Text] = {
    "walls": Text("Time for walls"),
    "guns": Text("Time for guns"),
    "battle": Text("Time for battle"),
}
"""By the option under which a rule set offers each."""
_SECONDS = (5, 10, 15, 20, 25, 30, 45, 60, 90, 120)
_SCALES = (0.8, 1, 1.25, 1.5, 2)


class MatchTerms:
    """What was chosen in place of a mode's own clocks and size, and the seed as typed."""

    def __init__(self, seed: str = "") -> None:
        self.seed = seed
        self._seconds: dict[str, float | None] = {}
        self._scale: float = 1

    def setup(self, mode: ModeDef, players: tuple[str, ...], drawn: MapDef | None) -> Setup:
        """The set-up of a match on these terms. A drawn map has its own size."""
        options = mode.rules.options
        rules = {options[k]: v for k, v in self._seconds.items() if v is not None and k in options}
        width, depth = (None, None) if self._scale == 1 or drawn else _size(mode, self._scale)
        seed = int(self.seed) if self.seed else fresh_seed()
        return Setup(mode.id, seed, players, width, depth, rules, map=drawn.id if drawn else None)

    def compose(self, ui: Ui, row: Rect, mode: ModeDef, drawn: MapDef | None) -> None:
        """Paint a choice for each clock that the rule set offers, and one for the size."""
        *cells, last = row.columns(len(_CLOCKS) + 1, 10)
        offered = [option for option in _CLOCKS if option in mode.rules.options]
        for option, cell in zip(offered, cells, strict=False):
            self._paint_clock(
                ui, cell, option, getattr(mode.rules, mode.rules.options[option], None)
            )
        cell, label = (*cells, last)[len(offered)], Text("Board size")
        if drawn:
            _paint_fixed(ui, cell, label, _size_in_words(*drawn.copies.shape))
            return
        names = {scale: _size_in_words(*_size(mode, scale)) for scale in _SCALES}
        _paint_caption(ui, cell, label, changed=self._scale != 1)
        ui.choice(cell, label, names, self._scale, partial(setattr, self, "_scale"), labelled=False)

    def compose_seed(self, ui: Ui, row: Rect, start: Callable[[], object]) -> None:
        """Paint the seed's field. Enter in it calls `start`."""
        roll = row.cut_right(96, 8)
        ui.field(
            row,
            Text("Seed"),
            self.seed,
            partial(setattr, self, "seed"),
            submit=start,
            placeholder=Text("A new map"),
            pattern="[0-9]{0,15}",
        )
        about = Text("One seed gives one map and one deal.")
        ui.button(roll, Text("Roll"), self._roll, tooltip=about)

    def _roll(self) -> None:
        self.seed = str(fresh_seed())

    def _paint_clock(self, ui: Ui, cell: Rect, option: str, own: object) -> None:
        """The mode's own seconds stand in their place among the others, under the value None."""
        usual = own if isinstance(own, int | float) else None
        names: dict[float | None, Text] = {} if usual is not None else {None: Text("Auto")}
        for seconds in sorted({*_SECONDS, *([] if usual is None else [usual])}):
            names[None if seconds == usual else seconds] = Text("{n:g} s", n=seconds)
        chosen, change = self._seconds.get(option), partial(self._seconds.__setitem__, option)
        _paint_caption(ui, cell, _CLOCKS[option], changed=chosen is not None)
        ui.choice(cell, _CLOCKS[option], names, chosen, change, labelled=False)


class ThemeChoice:
    """The theme that was chosen for this screen alone. None is the map's or the mode's own."""

    def __init__(self) -> None:
        self.chosen: str | None = None

    def compose(self, ui: Ui, cell: Rect, catalog: Catalog) -> None:
        """Paint the choice under its caption."""
        themes = sorted(catalog.of(ThemeDef).values(), key=lambda each: each.order)
        names: dict[str | None, Text] = {None: Text("Usual")}
        names |= {each.id: Text(each.name) for each in themes}
        chosen, label = self.chosen if self.chosen in names else None, Text("Theme")
        _paint_caption(ui, cell, label, changed=chosen is not None)
        ui.choice(cell, label, names, chosen, partial(setattr, self, "chosen"), labelled=False)


def paint_terms(ui: Ui, row: Rect, mode: ModeDef) -> None:
    """Paint the clocks and the size of a mode that is set up, for those who cannot change them."""
    terms = []
    for option in (option for option in _CLOCKS if option in mode.rules.options):
        seconds = getattr(mode.rules, mode.rules.options[option], None)
        shown = Text("{n:g} s", n=seconds) if isinstance(seconds, int | float) else None
        terms.append((_CLOCKS[option], shown or Text("Auto")))
    terms.append((Text("Board size"), _size_in_words(mode.width, mode.depth)))
    for (caption, value), cell in zip(terms, row.columns(len(_CLOCKS) + 1, 10), strict=False):
        _paint_fixed(ui, cell, caption, value)


def _paint_fixed(ui: Ui, cell: Rect, caption: Text, value: Text) -> None:
    _paint_caption(ui, cell, caption, changed=False)
    ui.box(cell, theme.WELL, 8)
    ui.label(cell, value, theme.STRONG, align="centre")


def _size_in_words(width: int, depth: int) -> Text:
    return Text("{width} × {depth}", width=width, depth=depth)  # noqa: RUF001


def _paint_caption(ui: Ui, cell: Rect, caption: Text, *, changed: bool) -> None:
    """Cut a caption off the top of a cell. It stands out once the value is not the mode's own."""
    font, ink = (theme.SMALL_STRONG, theme.RED) if changed else (theme.SMALL, theme.FAINT_INK)
    ui.label(cell.cut_top(22, 2), caption, font, ink, "centre")


def _size(mode: ModeDef, scale: float) -> tuple[int, int]:
    """A side keeps its parity, on which a mirrored map may depend."""

    def scaled(side: int) -> int:
        return min(max(side + 2 * round(side * (scale - 1) / 2), SMALLEST_BOARD), LARGEST_BOARD)

    return scaled(mode.width), scaled(mode.depth)
