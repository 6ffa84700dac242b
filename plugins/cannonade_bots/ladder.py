"""The strategies, from the weakest up."""

from typing import Literal

from pydantic import Field

from cannonade_core.api import Strategy

Targets = Literal["auto", "walls", "guns", "castles", "supply", "random"]


class Dormant(Strategy):
    """Does nothing."""

    targets: Targets = Field(default="auto", description="It has no effect.")


class Knight(Strategy):
    """Closes the cheapest ring round its castles, then takes more."""

    targets: Targets = Field(default="auto", description="What it shoots at.")


class Squire(Knight):
    """A slow and imprecise knight that aims at walls."""


class Warlord(Knight):
    """A knight that thinks ahead."""
