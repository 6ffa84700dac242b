"""The map editor: painting a map of `maps/`, trying it, and saving it into a mod."""

from cannonade_arcade.app import App
from cannonade_arcade.map_editor.edited_map import EditedMap
from cannonade_arcade.map_editor.editor import MapEditor
from cannonade_core.frontend import map_files

__all__ = ["open_map_editor"]


def open_map_editor(app: App, name: str | None = None) -> None:
    """Go to the editor. Raises `UnknownName` or `Refused` for a map that cannot be opened."""
    file = None if name is None else map_files.open_map(app.content, name)
    app.show(MapEditor(app, EditedMap(app.content, file)))
