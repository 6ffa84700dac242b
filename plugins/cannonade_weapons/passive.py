"""Behaviours that only give roles."""

from cannonade_core.api import Behaviour, Role


class Wall(Behaviour):
    """Seals ground, lets its owner build nearby, and takes a storey."""

    roles = (Role.SEALS, Role.ANCHORS, Role.STACKS)


class Immune(Behaviour):
    """Takes no damage."""

    roles = (Role.IMMUNE,)
