"""The behaviour of a castle that takes no damage."""

from cannonade_core.api import Behaviour, Role


class Keep(Behaviour):
    """Makes a building a castle that nothing can destroy."""

    roles = (Role.CASTLE, Role.IMMUNE)
