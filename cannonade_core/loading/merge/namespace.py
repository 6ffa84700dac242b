"""Every name that the loaded mods offer, and which mods may use which."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from cannonade_core.formats.sound import SoundDef, cue_of
from cannonade_core.loading.files.index import Address
from cannonade_core.loading.graphs import reachable
from cannonade_core.sim.mechanics.mechanic import Mechanic

Mechanics = Mapping[str, Mapping[str, type[Mechanic]]]


@dataclass(frozen=True)
class ModGraph:
    """The loaded mods, each with the loaded mods that its mod.toml names.

    `base_game` is base and what it requires. `installed` has the mods that are not loaded too.
    """

    dependencies: Mapping[str, Sequence[str]]
    optional: Mapping[str, Collection[str]]
    base_game: Collection[str]
    installed: Collection[str]

    def sees(self, mod: str, other: str) -> bool:
        """Return whether a mod may count on another being there."""
        # A mod that is not loaded is the player, writing a scenario.
        declared = self.dependencies.get(mod)
        return declared is None or other == mod or other in declared or other in self.base_game

    def depends(self, mod: str, other: str) -> bool:
        """Return whether a mod is sure to load after another, directly or through further mods."""
        before = reachable([mod], lambda name: self.dependencies.get(name, ()))
        return other in before or other in self.base_game


@dataclass(frozen=True)
class Namespace:
    """The full ids of each kind, whether or not their files turn out to be good.

    `renamed` has, for each kind, former ids and the present ones.
    """

    mods: ModGraph
    mechanics: Mechanics
    ids: Mapping[str, Collection[str]]
    renamed: Mapping[str, Mapping[str, str]]

    @classmethod
    def of(
        cls, mods: ModGraph, mechanics: Mechanics, entries: Mapping[Address, Sequence[str]]
    ) -> "Namespace":
        """Collect the names. `entries` has each entry with its `renamed_from`."""
        ids = {kind: set(registered) for kind, registered in mechanics.items()}
        renamed: dict[str, dict[str, str]] = {}
        for address, former_names in entries.items():
            kind, full_id = address
            ids.setdefault(kind, set()).add(full_id)
            if kind == SoundDef.folder:
                ids[kind].add(cue_of(full_id))
            for old in former_names:
                old_id = old if ":" in old else f"{address.mod}:{old}"
                if (kind, old_id) not in entries:
                    renamed.setdefault(kind, {}).setdefault(old_id, full_id)
        return cls(mods, mechanics, ids, renamed)
