"""The 3D view of a match.

A `Diorama` turns the match and its events into a `Stage` of plain arrays, and needs no GL. The
`Renderer` draws a stage. A `Scene` holds the two together, with a camera.
"""

from cannonade_arcade.render.camera import Camera
from cannonade_arcade.render.quality import QUALITIES
from cannonade_arcade.render.renderer import Renderer
from cannonade_arcade.render.scene.model_preview import Turntable
from cannonade_arcade.render.scene.overlays import Hand
from cannonade_arcade.render.scene.team_colours import Livery, emblem, livery
from cannonade_arcade.render.scene.view import Scene

__all__ = [
    "QUALITIES",
    "Camera",
    "Hand",
    "Livery",
    "Renderer",
    "Scene",
    "Turntable",
    "emblem",
    "livery",
]
