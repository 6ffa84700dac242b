"""What the sandbox calls its two sides."""

from cannonade_core.api import Text

SIDE_NAMES = (Text("Blue"), Text("Red"))
"""In the order of `SIDES`."""
