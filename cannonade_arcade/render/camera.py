"""Where the board is seen from. Positions on screen are window units from the bottom left."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import cos, exp, log, radians, sin, tan

import numpy as np

from cannonade_arcade.render.meshes.transforms import Floats, view_matrix
from cannonade_core.api import Point, Tile, middle

Area = tuple[float, float, float, float]
"""Left, bottom, width and height."""
Ground = tuple[float, float, float, float]
"""A part of the board: its lowest x and z, and its highest."""

FIELD_OF_VIEW = radians(24)
FAR_PITCH, NEAR_PITCH = 55.0, 40.0
NEAREST = 16.0
"""How close the eye may come, in tiles."""
ZOOM_STEP = 1.25
_EASING = 16.0
_GLIDE_SECONDS = 0.45
_WORTH_A_GLIDE = 1.1
"""A zoom of less than this would not make up for the movement."""
_SHORE = 0.9
_HEADROOM = 1.2


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """The eye of one picture. `matrix` takes the world to clip space, for a window of `size`."""

    matrix: Floats
    axes: Floats
    eye: Floats
    focus: Point
    distance: float
    size: tuple[float, float]
    focal_length: float

    @classmethod
    def of(
        cls, focus: Point, distance: float, pitch: float, area: Area, size: tuple[float, float]
    ) -> "Viewpoint":
        """Looks at `focus`, which lands in the middle of `area`."""
        forward = np.array([0, -sin(radians(pitch)), cos(radians(pitch))])
        eye = np.array(focus) - forward * distance
        view = view_matrix(eye, forward)
        focal_length = area[3] / 2 / tan(FIELD_OF_VIEW / 2)
        near, far = distance * 0.25, distance * 4
        lens = np.zeros((4, 4))
        for axis in (0, 1):
            lens[axis, axis] = 2 * focal_length / size[axis]
            lens[axis, 2] = (2 * area[axis] + area[axis + 2]) / size[axis] - 1
        lens[2, 2:] = (far + near) / (far - near), -2 * far * near / (far - near)
        lens[3, 2] = 1
        return cls(lens @ view, view[:3, :3], eye, focus, distance, size, focal_length)

    def project(self, point: Point) -> tuple[float, float]:
        """Return where a point of the world is in the window."""
        (a, b, c, d), (e, f, g, h), _, (i, j, k, m) = self._rows
        x, y, z = point
        w = max(i * x + j * y + k * z + m, 1e-6)
        across, up = (a * x + b * y + c * z + d) / w, (e * x + f * y + g * z + h) / w
        return (across + 1) * self.size[0] / 2, (up + 1) * self.size[1] / 2

    @cached_property
    def _rows(self) -> list[list[float]]:
        """The matrix as plain floats: one point does not repay numpy's call."""
        rows: list[list[float]] = self.matrix.tolist()
        return rows

    def ground_at(self, x: float, y: float, height: float = 0.0) -> tuple[float, float]:
        """Return the x and z at which the line of sight through (x, y) comes down to a height."""
        centre = self.project(self.focus)
        across = (x - centre[0]) / self.focal_length, (y - centre[1]) / self.focal_length
        dx, dy, dz = ((*across, 1.0) @ self.axes).tolist()
        eye_x, eye_y, eye_z = self.eye.tolist()
        reach = (height - eye_y) / min(dy, -0.02)
        return eye_x + dx * reach, eye_z + dz * reach


@dataclass
class _Glide:
    """A movement from one zoom, x and z to another, of which a `share` is done."""

    start: tuple[float, float, float]
    end: tuple[float, float, float]
    share: float = 0.0


class Camera:
    """Fits a board into an area of the window, and zooms and pans within the board."""

    def __init__(self, board: tuple[int, int], window: tuple[float, float]) -> None:
        self._board = board
        self._window = _never_empty(window)
        self._area: Area | None = None
        self._zoom = self._wanted_zoom = 1.0
        self._anchor: tuple[tuple[float, float], tuple[float, float]] | None = None
        self._glide: _Glide | None = None
        self._framed: tuple[Ground, float] | None = None
        self._frame_the_board()
        self._move_to(*self._home)

    @property
    def zoom(self) -> float:
        """How far it is zoomed in: 1 shows the whole board."""
        return self._wanted_zoom

    @property
    def gliding(self) -> bool:
        """Whether it is on its way to what `frame` asked for."""
        return self._glide is not None

    def frame(self, ground: Ground | None, closest: float = 1.0) -> None:
        """Glides to the nearest view, up to a zoom of `closest`, that shows a part of the board.

        With None it glides to the whole board.
        """
        self._framed = (ground, closest) if ground else None
        start, end = (self._zoom, *self._focus), self._view_of(ground, closest)
        self._wanted_zoom, self._anchor = end[0], None
        self._glide = _Glide(start, end) if start != end else None

    def shows(self, ground: Ground) -> bool:
        """Whether a part of the board is inside the area, or will be at the end of a glide."""
        return self._holds(self._viewpoint(*self._glide.end) if self._glide else self.view, ground)

    def fit(self, area: Area) -> None:
        """Keeps the whole board inside `area` when zoomed out."""
        area = (area[0], area[1], max(area[2], 1), max(area[3], 1))
        if area != self._area:
            self._area = area
            self._refit()

    def resize(self, board: tuple[int, int], window: tuple[float, float]) -> None:
        """Follows a change of the board's size or the window's."""
        window = _never_empty(window)
        if (board, window) != (self._board, self._window):
            self._board, self._window = board, window
            self._refit()

    def zoom_at(self, x: float, y: float, steps: float) -> None:
        """Zooms in by steps of the wheel, or out, keeping the ground under (x, y) there."""
        steps = min(max(steps, -50), 50)
        self._glide = self._framed = None
        self._wanted_zoom = self._limited(self._wanted_zoom * ZOOM_STEP**steps)
        self._anchor = ((x, y), self.ground_at(x, y))

    def pan(self, x: float, y: float, dx: float, dy: float) -> None:
        """Drags the ground along with a pointer that came to (x, y) by (dx, dy)."""
        self._anchor = self._glide = self._framed = None
        self._pin((x, y), self.ground_at(x - dx, y - dy))

    def look_at(self, x: float, z: float, zoom: float | None = None) -> None:
        """Jumps to a place on the ground."""
        if zoom is not None:
            self._wanted_zoom = self._limited(zoom)
        self._zoom = self._wanted_zoom
        self._anchor = self._glide = self._framed = None
        self._move_to(x, z)

    def reveal(self, tile: Tile) -> None:
        """Pans just enough to bring a tile well inside the area."""
        left, bottom, width, height = self._frame
        x, y = self.project(middle(tile))
        inside = (
            min(max(x, left + width * 0.12), left + width * 0.88),
            min(max(y, bottom + height * 0.12), bottom + height * 0.88),
        )
        if inside != (x, y):
            self._pin(inside, (tile[0] + 0.5, tile[1] + 0.5))

    def project(self, point: Point) -> tuple[float, float]:
        """Where a point of the world is in the window."""
        return self.view.project(point)

    def ground_at(self, x: float, y: float, height: float = 0.0) -> tuple[float, float]:
        """The x and z at which the line of sight through (x, y) comes down to a height."""
        return self.view.ground_at(x, y, height)

    def ease(self, seconds: float) -> None:
        """Carries on a zoom or a glide."""
        if glide := self._glide:
            glide.share = share = min(glide.share + seconds / _GLIDE_SECONDS, 1)
            left = 1 - share * share * (3 - 2 * share)
            ways = zip(glide.start, glide.end, strict=True)
            self._zoom, x, z = (end + (start - end) * left for start, end in ways)
            self._move_to(x, z)
            self._glide = glide if share < 1 else None
            return
        if self._zoom == self._wanted_zoom:
            return
        rest = log(self._zoom / self._wanted_zoom) * exp(-_EASING * seconds)
        self._zoom = self._wanted_zoom * exp(rest) if abs(rest) > 0.004 else self._wanted_zoom
        self._move_to(*self._focus)
        if self._anchor is not None:
            self._pin(*self._anchor)

    def settle(self) -> None:
        """Ends a zoom or a glide at once."""
        self.ease(60)

    @property
    def _frame(self) -> Area:
        return self._area or (0, 0, *self._window)

    def _limited(self, zoom: float) -> float:
        return min(max(zoom, 1.0), max(self._farthest / NEAREST, 1.5))

    def _pin(self, screen: tuple[float, float], ground: tuple[float, float]) -> None:
        x, z = self.ground_at(*screen)
        self._move_to(self._focus[0] + ground[0] - x, self._focus[1] + ground[1] - z)

    def _move_to(self, x: float, z: float) -> None:
        self._focus = self._within_reach(self._zoom, x, z)
        self.view = self._viewpoint(self._zoom, *self._focus)

    def _within_reach(self, zoom: float, x: float, z: float) -> tuple[float, float]:
        """The nearest focus that a zoom allows. Zoomed out, there is only one."""
        freedom = min(1.0, (zoom - 1) * 1.25)
        (home_x, home_z), (width, depth) = self._home, self._board
        return (
            min(max(x, home_x * (1 - freedom)), home_x + (width - home_x) * freedom),
            min(max(z, home_z * (1 - freedom)), home_z + (depth - home_z) * freedom),
        )

    def _viewpoint(self, zoom: float, x: float, z: float) -> Viewpoint:
        closeness = min(1.0, log(zoom) / log(self._limited(1e9)))
        pitch = FAR_PITCH + (NEAR_PITCH - FAR_PITCH) * closeness
        return Viewpoint.of((x, 0, z), self._farthest / zoom, pitch, self._frame, self._window)

    def _holds(self, view: Viewpoint, ground: Ground) -> bool:
        left, bottom, width, height = self._frame
        edges = (0.0, ground[1]), (_HEADROOM, ground[3])
        corners = (view.project((x, y, z)) for x in ground[::2] for y, z in edges)
        return all(0 <= x - left <= width and 0 <= y - bottom <= height for x, y in corners)

    def _view_of(self, ground: Ground | None, closest: float) -> tuple[float, float, float]:
        """The greatest zoom that shows a part of the board, found by halving, and its focus."""
        found, low, high = (1.0, *self._home), _WORTH_A_GLIDE, self._limited(closest)
        if ground is None or high <= low:
            return found
        centre = (ground[0] + ground[2]) / 2, (ground[1] + ground[3]) / 2
        for _attempt in range(6):
            zoom = (low + high) / 2
            tried = (zoom, *self._within_reach(zoom, *centre))
            if self._holds(self._viewpoint(*tried), ground):
                found, low = tried, zoom
            else:
                high = zoom
        return found

    def _refit(self) -> None:
        self._frame_the_board()
        self._zoom = self._wanted_zoom = self._limited(self._wanted_zoom)
        self._glide = None
        self._move_to(*self._focus)
        if self._framed:
            self.frame(*self._framed)
            self.settle()

    def _frame_the_board(self) -> None:
        """Finds the nearest eye that sees every corner, with as much room above as below."""
        width, depth = self._board
        left, _, across, up = self._frame
        corners = list(
            product((-_SHORE, width + _SHORE), (0, _HEADROOM), (-_SHORE, depth + _SHORE))
        )
        z, distance = depth / 2, 3.0 * max(width, depth) * max(1.0, up / across)
        for _attempt in range(12):
            view = Viewpoint.of((width / 2, 0, z), distance, FAR_PITCH, self._frame, self._window)
            xs, ys = zip(*(view.project(corner) for corner in corners), strict=True)
            z = view.ground_at(left + across / 2, (min(ys) + max(ys)) / 2)[1]
            distance *= max((max(xs) - min(xs)) / across, (max(ys) - min(ys)) / up) ** 0.8
        self._home, self._farthest = (width / 2, z), distance


def _never_empty(window: tuple[float, float]) -> tuple[float, float]:
    """A minimised window may have no size at all."""
    return max(window[0], 1), max(window[1], 1)
