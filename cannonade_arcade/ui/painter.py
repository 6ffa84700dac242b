"""Boxes, text and pictures, collected in order and drawn in one call."""

import contextlib
import struct
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Literal, NamedTuple, cast

from arcade.gl import BufferDescription, Context
from PIL import Image

from cannonade_arcade.ui import theme
from cannonade_arcade.ui.atlas import Atlas, Patch
from cannonade_arcade.ui.icons import icon_mask
from cannonade_arcade.ui.rect import Rect
from cannonade_arcade.ui.text.font_chain import FontChain
from cannonade_arcade.ui.text.layout import TextLayout
from cannonade_arcade.ui.text.lettering import Lettering, Verbatim, Words
from cannonade_arcade.ui.theme import Colour, Font
from cannonade_core.api import Asset
from cannonade_core.frontend import Language

Align = Literal["left", "centre", "right"]

SMALLEST_CANVAS = (1152, 720)
"""Units are scaled so that every window is at least this many wide and high."""

_QUAD = struct.Struct("24f")
_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class _Picture(NamedTuple):
    key: Hashable
    size: int


class _Recording(NamedTuple):
    state: object
    quads: list[bytes]
    words: list[tuple[str, Rect]]


class QuadPainter:
    """Paints boxes, text and pictures in interface units, snapped to pixels to stay sharp.

    `area` is the whole window, `scale` the pixels in a unit, and `words` what the frame says where.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        shaders = files(__package__)
        self._program = context.program(
            vertex_shader=(shaders / "quad.vertex.glsl").read_text("utf-8"),
            fragment_shader=(shaders / "quad.fragment.glsl").read_text("utf-8"),
        )
        self._buffer = context.buffer(reserve=_QUAD.size * 256, usage="stream")
        corners = context.buffer(data=struct.pack("8f", 0, 0, 1, 0, 0, 1, 1, 1))
        names = ["box", "clip", "upper", "lower", "rim", "form"]
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._buffer, "4f 4f 4f 4f 4f 4f", names, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )
        self._lettering = self._own_lettering = Lettering(Language(), TextLayout())
        self.is_own_style = False
        """Whether what is painted now must look as the game alone would have it."""
        self._recoloured: Mapping[theme.Rgb, theme.Rgb] = {}
        self._quads: list[bytes] = []
        self._sent: object = None
        self._recordings: dict[Hashable, _Recording] = {}
        self.atlas = Atlas(context, 2048)
        self.words: list[tuple[str, Rect]] = []
        self.begin(SMALLEST_CANVAS)

    def begin(self, pixels: tuple[int, int]) -> None:
        """Start a frame for a framebuffer of that size."""
        self._pixels = width, height = max(pixels[0], 1), max(pixels[1], 1)
        self.scale = min(width / SMALLEST_CANVAS[0], height / SMALLEST_CANVAS[1])
        if self.scale > 1.6 and self.atlas.side < 4096:
            self.atlas = Atlas(self._context, 4096)
        self._quads.clear()
        self.words.clear()
        self.clip_to(self.area)

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self._pixels[0] / self.scale, self._pixels[1] / self.scale)

    @property
    def _text(self) -> TextLayout:
        return self._lettering.layout

    def use_language(self, language: Language, own: Language, spare: Sequence[Asset]) -> None:
        """Write in a language, with `spare` fonts for what ours lack. No mod has a say in `own`."""
        self._own_lettering = self._own_lettering._replace(language=own)
        self._lettering = self._lettering._replace(language=language)
        self._use_fonts(tuple(spare), self._text.fonts.preferred)

    def use_font(self, font: Asset | None) -> None:
        """Write in a mod's font wherever it has the letters, or with None in the game's."""
        self._use_fonts(self._text.fonts.spare, font)

    def use_colours(self, recoloured: Mapping[theme.Rgb, theme.Rgb]) -> None:
        """Paint other colours in place of some of the game's."""
        self._recoloured = recoloured

    def themed(self, colour: Colour) -> Colour:
        """The colour that is painted for one of the game's. Ask before mixing it with another."""
        other = self._recoloured.get(colour[:3])
        return colour if other is None else (*other, colour[3])

    @contextlib.contextmanager
    def own_style(self) -> Iterator[None]:
        """Inside the block only the game's own translations, fonts and colours are used."""
        usual = self._lettering, self._recoloured, self.is_own_style
        self._lettering, self._recoloured, self.is_own_style = self._own_lettering, {}, True
        try:
            yield
        finally:
            self._lettering, self._recoloured, self.is_own_style = usual

    def translated(self, words: Words) -> Verbatim:
        """Words as they are shown. Keep the result for no longer than a frame."""
        if isinstance(words, str):
            return Verbatim(words)
        return Verbatim(self._lettering.language.translate(words))

    def clip_to(self, rect: Rect) -> None:
        self.clip = rect
        self._clip = self._edges(rect)

    def box(
        self,
        rect: Rect,
        fill: Colour,
        radius: float = 0,
        *,
        lower: Colour | None = None,
        border: float = 0,
        rim: Colour = theme.BRASS,
        blur: float = 0,
    ) -> None:
        """A rounded box, shaded from `fill` down to `lower`."""
        if rect.width <= 0 or rect.height <= 0:
            return
        if self._recoloured:
            fill, lower, rim = self.themed(fill), lower and self.themed(lower), self.themed(rim)
        scale = self.scale
        form = (radius * scale, border and max(round(border * scale), 1), blur * scale, 0)
        self._quads.append(
            _QUAD.pack(*self._edges(rect), *self._clip, *fill, *(lower or fill), *rim, *form)
        )

    def label(
        self,
        rect: Rect,
        text: Words,
        font: Font = theme.BODY,
        colour: Colour = theme.INK,
        align: Align = "left",
        *,
        shadow: bool = False,
    ) -> None:
        """A line in the middle of the box's height. To fit, it is shrunk, split in two, or cut."""
        if not rect.touches(self.clip) or not (text := self.translated(text)):
            return
        layout, scale, weight = self._text, self.scale, font.weight
        room = int(rect.width * scale + 1.5), int(rect.height * scale)
        size, lines = layout.fitted(text, round(font.size * scale), weight, *room)
        height = size / scale
        middle = rect.y + (rect.height - height * (len(lines) - 1)) / 2
        for line, pixels in lines:
            key, width = (line, size, weight, layout), pixels / scale
            patch = self.atlas.patches.get(key) or self.atlas.add(key, *layout.image(*key[:3]))
            x, baseline = rect.x + (rect.width - width) * _ALIGNMENT[align], middle + height * 0.3
            if shadow:
                drop = max(height / 16, 1.2)
                self._stamp(patch, x, baseline + drop, theme.faded(theme.SHADOW, colour[3] * 1.4))
            self._stamp(patch, x, baseline, colour)
            self.words.append((line, Rect(x, middle - height / 2, width, height)))
            middle += height

    def paragraph(
        self,
        area: Rect,
        text: Words,
        font: Font = theme.BODY,
        colour: Colour = theme.INK,
        align: Align = "left",
        *,
        gap: float = 0,
        most: int | None = None,
    ) -> None:
        """Wrapped text of at `most` so many lines, cut off the top of `area` with a gap below."""
        lines = self.lines(text, area.width, font)
        if most is not None and len(lines) > most:
            lines = (*lines[: most - 1], Verbatim(" ".join(lines[most - 1 :])))
        for line in lines:
            self.label(area.cut_top(font.line), line, font, colour, align)
        area.cut_top(gap)

    def lines(self, text: Words, width: float, font: Font = theme.BODY) -> tuple[Verbatim, ...]:
        size, room = round(font.size * self.scale), int(width * self.scale + 1)
        lines = self._text.wrapped(self.translated(text), size, font.weight, room)
        return cast(tuple[Verbatim, ...], lines)

    def measure(self, text: Words, font: Font = theme.BODY) -> float:
        """The width of one line."""
        size = round(font.size * self.scale)
        return self._text.width(self.translated(text), size, font.weight) / self.scale

    def fitted(self, text: Words, width: float, font: Font) -> Font:
        """The font, made smaller by up to a third if one line would not fit the width."""
        size, text = font.size, self.translated(text)
        while size > font.size * 0.67 and self.measure(text, Font(size, font.weight)) > width:
            size -= 1
        return Font(size, font.weight)

    def icon(self, rect: Rect, name: str, colour: Colour = theme.INK) -> None:
        """One of the kit's icons, as large as fits the box."""
        self.picture(rect, ("icon", name), lambda size: icon_mask(name, size), colour)

    def picture(
        self,
        rect: Rect,
        key: Hashable,
        make: Callable[[int], Image.Image],
        tint: Colour = theme.WHITE,
    ) -> None:
        """A square picture. `make` gets its side in pixels, and is asked once for each `key`."""
        if not rect.touches(self.clip):
            return
        side = min(rect.width, rect.height)
        size = max(round(side * self.scale), 1)
        name = _Picture(key, size)
        patch = self.atlas.patches.get(name) or self.atlas.add(name, make(size))
        square = rect.centred(side, side)
        self._stamp(patch, square.x, square.y, tint)

    def replayed(self, slot: Hashable, shows: object, paint: Callable[[], object]) -> None:
        """Call `paint`, or repeat what it last painted if all that it `shows` is equal to then.

        For what is on the screen in every frame of a match. It must hold no widgets.
        """
        style = (self._lettering, self._recoloured)
        state = (shows, style, self._pixels, self._clip, self.atlas, self.atlas.generation)
        last = self._recordings.get(slot)
        if last and last.state == state:
            self._quads += last.quads
            self.words += last.words
            return
        quads, words = len(self._quads), len(self.words)
        paint()
        self._recordings[slot] = _Recording(state, self._quads[quads:], self.words[words:])

    def forget_pictures(self) -> None:
        """Have every picture made anew."""
        for name in [name for name in self.atlas.patches if isinstance(name, _Picture)]:
            del self.atlas.patches[name]

    def draw(self) -> None:
        """Put the frame on the active framebuffer."""
        if not self._quads:
            return
        if (frame := (b"".join(self._quads), self._pixels)) != self._sent:
            data, self._sent = frame[0], frame
            self._buffer.orphan(max(len(data), self._buffer.size))
            self._buffer.write(data)
            self._program["screen"] = self._pixels
        self.atlas.texture.use(0)
        context = self._context
        # The window's own alpha stays at 1, or some desktops would show through the game.
        context.blend_func = (
            context.SRC_ALPHA,
            context.ONE_MINUS_SRC_ALPHA,
            context.ONE,
            context.ONE_MINUS_SRC_ALPHA,
        )
        with context.enabled_only(context.BLEND):
            self._geometry.render(self._program, vertices=4, instances=len(self._quads))

    def _use_fonts(self, spare: tuple[Asset, ...], preferred: Asset | None) -> None:
        if (spare, preferred) != (self._text.fonts.spare, self._text.fonts.preferred):
            self._lettering = self._lettering._replace(
                layout=TextLayout(FontChain(spare, preferred))
            )

    def _edges(self, rect: Rect) -> tuple[int, int, int, int]:
        scale, x, y = self.scale, rect.x, rect.y
        return (
            round(x * scale),
            round(y * scale),
            round((x + rect.width) * scale),
            round((y + rect.height) * scale),
        )

    def _stamp(self, patch: Patch, x: float, y: float, tint: Colour) -> None:
        left, top = round(x * self.scale) + patch.left, round(y * self.scale) + patch.top
        tint = self.themed(tint)
        edges = (left, top, left + patch.width, top + patch.height)
        self._quads.append(
            _QUAD.pack(*edges, *self._clip, *tint, *tint, *tint, patch.x, patch.y, 0, 1)
        )
