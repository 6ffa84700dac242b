"""A mod's icon: the picture by which the Mods screen shows it."""

import posixpath

from cannonade_core.formats.image import ImageError, image_size
from cannonade_core.loading.discovery.manifest import Manifest
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.files.cache import FileCache
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.sim.values.definition import Asset
from cannonade_core.sim.values.problem import Problem
from cannonade_core.spelling import did_you_mean

_USUAL_PATH = "icon.png"
_MAX_SIDE = 1024


def read_icon(
    manifest: Manifest, document: Document, cache: FileCache
) -> tuple[Asset | None, list[Problem]]:
    """Return a mod's icon, if it has one. One that cannot be shown is only a warning."""
    path = cache.spelling_of(posixpath.normpath(manifest.icon or _USUAL_PATH))
    hint = None
    if path is None:
        if not manifest.icon:
            return None, []
        message = f'the mod has no file "{manifest.icon}"'
        hint = did_you_mean(manifest.icon, cache.files) or "give its path from the mod's root"
    else:
        try:
            icon = cache.asset(path)
            icon.parsed(_size)
            return icon, []
        except ImageError as error:
            message, hint = f"the icon {path} {error}", error.hint
        except Refused as refusal:
            message = f"the icon {path} cannot be read: {refusal}"
    return None, [
        document.problem(
            "bad-icon", message, hint, key=("icon",), at_value=True, severity="warning"
        )
    ]


def _size(icon: Asset) -> tuple[int, int]:
    return image_size(icon.read(), _MAX_SIDE)
