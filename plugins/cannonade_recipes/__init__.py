"""Fusing buildings by pattern, and by placing one on another.

A mod that requires `recipes` may import and subclass what is named here.
"""

from collections.abc import Iterator

from cannonade_core.api import Catalog, Finding, Recipe, hookimpl
from cannonade_recipes.clashes import clashes
from cannonade_recipes.combine import Combine
from cannonade_recipes.pattern import Default, Pattern

__all__ = ["Combine", "Default", "Pattern"]


@hookimpl
def cannonade_recipes() -> dict[str, type[Recipe]]:
    return {"combine": Combine, "default": Default, "pattern": Pattern}


@hookimpl
def cannonade_checks(catalog: Catalog) -> Iterator[Finding]:
    return clashes(catalog)
