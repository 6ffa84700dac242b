"""Layout, by cutting strips off rectangles."""

from dataclasses import dataclass


@dataclass(slots=True)
class Rect:
    """A box in interface units, with y running down. The `cut_` methods shrink it."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def cut_top(self, height: float, gap: float = 0) -> "Rect":
        strip = Rect(self.x, self.y, self.width, height)
        self.y += height + gap
        self.height -= height + gap
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> "Rect":
        strip = Rect(self.x, self.bottom - height, self.width, height)
        self.height -= height + gap
        return strip

    def cut_left(self, width: float, gap: float = 0) -> "Rect":
        strip = Rect(self.x, self.y, width, self.height)
        self.x += width + gap
        self.width -= width + gap
        return strip

    def cut_right(self, width: float, gap: float = 0) -> "Rect":
        strip = Rect(self.right - width, self.y, width, self.height)
        self.width -= width + gap
        return strip

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x + i * (width + gap), self.y, width, self.height) for i in range(count)]

    def inset(self, x: float, y: float | None = None) -> "Rect":
        y = x if y is None else y
        return Rect(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def moved(self, x: float, y: float) -> "Rect":
        return Rect(self.x + x, self.y + y, self.width, self.height)

    def centred(self, width: float, height: float) -> "Rect":
        """A box of that size in the middle of this one."""
        x, y = self.centre
        return Rect(x - width / 2, y - height / 2, width, height)

    def kept_inside(self, outer: "Rect") -> "Rect":
        """This box, moved by the least that brings it inside another."""
        x = max(outer.x, min(self.x, outer.right - self.width))
        y = max(outer.y, min(self.y, outer.bottom - self.height))
        return Rect(x, y, self.width, self.height)

    def overlap(self, other: "Rect") -> "Rect":
        """What two boxes share, which may have no width or height."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def touches(self, other: "Rect") -> bool:
        return (
            self.x < other.right
            and other.x < self.right
            and self.y < other.bottom
            and other.y < self.bottom
        )

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom
