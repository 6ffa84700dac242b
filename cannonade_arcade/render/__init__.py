"""The 3D view of a match.

A `MatchScene` turns a match and its events into a `DrawList` of plain arrays, and needs no GL. The
`Renderer` draws that list. A `SceneView` holds the two together, with a camera.
"""

from cannonade_arcade.render.camera import Camera
from cannonade_arcade.render.gl import chores
from cannonade_arcade.render.model_preview import ModelPreview
from cannonade_arcade.render.quality import QUALITIES
from cannonade_arcade.render.renderer import Renderer
from cannonade_arcade.render.scene.overlays import Cursor
from cannonade_arcade.render.scene_view import SceneView
from cannonade_arcade.render.team_colours import TeamColours, colours_of, emblem

__all__ = [
    "QUALITIES",
    "Camera",
    "Cursor",
    "ModelPreview",
    "Renderer",
    "SceneView",
    "TeamColours",
    "chores",
    "colours_of",
    "emblem",
]
