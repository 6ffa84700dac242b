"""The loader, which turns mods into a Catalog. Each stage is a folder, and uses only earlier ones.

files reads and parses, schema describes the models, discovery finds and orders the mods, plugins
imports their code, merge builds each entry, validate takes out the files at fault, and reload
watches for saves. loader.py and pipeline.py run the stages.
"""

from cannonade_core.loading.bundle import Bundle
from cannonade_core.loading.content import Content, Explanation, Override, Source
from cannonade_core.loading.discovery.manifest import Manifest
from cannonade_core.loading.discovery.mod_info import Mod
from cannonade_core.loading.discovery.search import SearchResult
from cannonade_core.loading.discovery.settings import Setting
from cannonade_core.loading.discovery.trust import RunTrust
from cannonade_core.loading.discovery.user_choices import (
    disable,
    distrust,
    enable,
    reset_settings,
    store_settings,
    trust,
)
from cannonade_core.loading.errors import Refused
from cannonade_core.loading.loader import Loader, load
from cannonade_core.loading.merge.directives import EntryHeading, PatchHeading
from cannonade_core.loading.reload.watcher import Watcher
from cannonade_core.loading.sharing.installing import Installed, install, uninstall
from cannonade_core.loading.steps import Task
from cannonade_core.loading.unbundling import unbundle
from cannonade_core.loading.validate.problem_output import as_github, as_json, as_text

__all__ = [
    "Bundle",
    "Content",
    "EntryHeading",
    "Explanation",
    "Installed",
    "Loader",
    "Manifest",
    "Mod",
    "Override",
    "PatchHeading",
    "Refused",
    "RunTrust",
    "SearchResult",
    "Setting",
    "Source",
    "Task",
    "Watcher",
    "as_github",
    "as_json",
    "as_text",
    "disable",
    "distrust",
    "enable",
    "install",
    "load",
    "reset_settings",
    "store_settings",
    "trust",
    "unbundle",
    "uninstall",
]
