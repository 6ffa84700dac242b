"""Mods into a Catalog: find, order, import, read, merge, validate, link, watch."""

from cannonade_core.loading.bundles import Bundle
from cannonade_core.loading.choices import disable, distrust, enable, trust
from cannonade_core.loading.content import Content, Explanation, Override, Source
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.headings import EntryHeading, PatchHeading
from cannonade_core.loading.loader import Loader, load
from cannonade_core.loading.manifest import Manifest
from cannonade_core.loading.mods import Mod
from cannonade_core.loading.report import as_github, as_json, as_text
from cannonade_core.loading.unbundling import unbundle
from cannonade_core.loading.watching import Watcher
from cannonade_core.loading.zips import install, pack

__all__ = [
    "Bundle",
    "Content",
    "EntryHeading",
    "Explanation",
    "Loader",
    "Manifest",
    "Mod",
    "Override",
    "PatchHeading",
    "Refused",
    "Source",
    "Watcher",
    "as_github",
    "as_json",
    "as_text",
    "disable",
    "distrust",
    "enable",
    "install",
    "load",
    "pack",
    "trust",
    "unbundle",
]
