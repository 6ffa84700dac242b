"""A lightning tower. It is seen and heard through cues, so it needs no drawing code."""

from cannonade_core.api import Behaviour, hookimpl

from .lightning import Lightning

__all__ = ["Lightning"]


@hookimpl
def cannonade_behaviours() -> dict[str, type[Behaviour]]:
    return {"lightning": Lightning}
