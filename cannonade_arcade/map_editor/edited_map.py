"""The map in the editor: its file, its history, and the board that shows it."""

from collections.abc import Callable
from contextlib import suppress

from cannonade_arcade.editing.draft import UNTITLED, Draft
from cannonade_core.api import Misfit, ModeDef, Problem, UnknownName
from cannonade_core.frontend import (
    Content,
    DrawingError,
    MapCanvas,
    MapDef,
    MapPreview,
    Refused,
    map_draft,
    map_files,
    modes_for,
)

_NEW_WIDTH, _NEW_DEPTH, _NEW_CORNER = 40, 15, 4
_UNSHOWABLE = (DrawingError, Misfit, UnknownName)


class EditedMap(Draft[MapDef]):
    """A map with its undo history. Without a file it is a new one. Raises `Refused`."""

    def __init__(self, content: Content, file: "map_files.MapFile | None" = None) -> None:
        super().__init__()
        self._content = content
        self.file = file or map_files.unsaved_map(content, UNTITLED, _bare_shore(), "z")
        """As it was opened, last saved or last changed in a text editor."""
        self.drawn = self.file.drawn
        self._chosen_mode: str | None = None
        self.preview, self.mode = self._first_preview()

    @property
    def unsaved(self) -> bool:
        return not _is_drawn_alike(self.drawn, self.file.drawn)

    def modes(self) -> list[ModeDef]:
        """The modes in which it can be shown and tried."""
        return modes_for(self.drawn, self._content.catalog)

    def choose_mode(self, mode: str) -> None:
        self._chosen_mode = mode
        self._take(self.drawn)

    def paint(self, change: Callable[[MapCanvas], object]) -> bool:
        """Make a change, and say whether it made any."""
        before = self.drawn
        try:
            after = map_draft.remade(before, self._content.catalog, change)
        except _UNSHOWABLE:
            return False
        if _is_drawn_alike(after, before) or not self._take(after):
            return False
        if not self._in_stroke:
            self._remember(before, begins_stroke=True)
        return True

    def step(self, *changes: Callable[[MapCanvas], object]) -> None:
        """Make changes, one after another, that are undone together."""
        self.end_stroke()
        for change in changes:
            self.paint(change)
        self.end_stroke()

    def follow(self, content: Content) -> "map_files.MapFile | None":
        """Take new content, and the file as it is now. Raises `Refused` if that is broken.

        If the file's drawing has changed while there are unsaved changes, the file is returned
        and not taken: the user must say which is to count, and `take_file` does that.
        """
        self._content = content
        self._take(self.drawn)
        file = map_files.read_again(content, self.file)
        is_redrawn = not _is_drawn_alike(file.drawn, self.file.drawn)
        if is_redrawn and self.unsaved:
            return file
        self.take_file(file, drawing_too=is_redrawn)
        return None

    def take_file(self, file: "map_files.MapFile", *, drawing_too: bool) -> None:
        """Go on from another version of the file. The drawing that it replaces can be undone to."""
        before, earlier, self.file = self.drawn, self.file, file
        if not self._take(file.drawn if drawing_too else self._on_file(before)):
            self.file = earlier
            message = "the editor cannot show the drawing as the file has it now"
            raise Refused(Problem("error", "bad-drawing", message, file=file.document.file))
        if drawing_too:
            self._remember(before)

    def _restore(self, version: MapDef) -> MapDef | None:
        replaced = self.drawn
        return replaced if self._take(self._on_file(version)) else None

    def _on_file(self, drawn: MapDef) -> MapDef:
        """A drawing, with all else as the file has it."""
        legend = {**drawn.legend, **self.file.drawn.legend}
        values = {"drawing": drawn.drawing, "mirror": drawn.mirror, "legend": legend}
        return map_draft.changed(self.file.drawn, **values)

    def _take(self, drawn: MapDef) -> bool:
        """Go over to a map, unless no mode could show it."""
        with suppress(*_UNSHOWABLE):
            modes = modes_for(drawn, self._content.catalog)
            for mode in sorted(modes, key=lambda mode: mode.id != self._chosen_mode):
                with suppress(*_UNSHOWABLE):
                    self.preview.show(drawn, mode, self._content.catalog)
                    self.drawn, self.mode = drawn, mode
                    return True
        return False

    def _first_preview(self) -> tuple[MapPreview, ModeDef]:
        reason = "no mode takes a drawn map"
        for mode in self.modes():
            try:
                return MapPreview(self.drawn, mode, self._content.catalog), mode
            except _UNSHOWABLE as error:
                reason = str(error)
        raise Refused(self.file.document.problem("bad-drawing", reason, key=("drawing",)))


def _is_drawn_alike(one: MapDef, other: MapDef) -> bool:
    return (one.drawing, one.mirror) == (other.drawing, other.mirror)


def _bare_shore() -> str:
    """The near half of an island."""
    seas = [max(1, _NEW_CORNER + 2 - row) for row in reversed(range(1, _NEW_DEPTH))]
    rows = ["~" * sea + "." * (_NEW_WIDTH - 2 * sea) + "~" * sea for sea in seas]
    return "".join(" ".join(row) + "\n" for row in [*rows, "~" * _NEW_WIDTH])
