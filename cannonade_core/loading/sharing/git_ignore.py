"""Which files of a folder git is told to ignore."""

import os
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cannonade_core.loading.files.sources import MANIFEST

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class GitIgnore:
    """The rules of a mod's .gitignore files, and those of the repository that it lies in.

    Outer rules that ignore the whole mod say nothing about its files, and do not count.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._specs: dict[Path, GitIgnoreSpec] = {}
        self._outer: list[tuple[Path, Path]] = []
        for rule_file in _outer_rule_files(root):
            self._outer.append(rule_file)
            if self.ignores(MANIFEST):
                self._outer.pop()

    def ignores(self, file: str) -> bool:
        """Whether a file, given by its path from the mod's root, is ignored."""
        path = self._root / file
        inner = [folder for folder in reversed(path.parents) if folder.is_relative_to(self._root)]
        rule_files = [*self._outer, *((folder, folder / ".gitignore") for folder in inner)]
        # No rule can bring back a file whose folder is ignored.
        if any(self._matches(rule_files, folder, "/") for folder in inner[1:]):
            return True
        return self._matches(rule_files, path, "")

    def _matches(self, rule_files: list[tuple[Path, Path]], path: Path, ending: str) -> bool:
        for base, rules in reversed(rule_files):
            if base not in path.parents:
                continue
            if rules not in self._specs:
                self._specs[rules] = patterns(_lines(rules))
            found = self._specs[rules].check_file(path.relative_to(base).as_posix() + ending)
            if found.include is not None:
                return found.include
        return False


def patterns(lines: Iterable[str]) -> "GitIgnoreSpec":
    """Lines in the syntax of .gitignore, compiled. Like git, it passes over malformed ones."""
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for line in lines:
        with suppress(ValueError):
            spec += GitIgnoreSpec.from_lines([line])
    return spec


def _outer_rule_files(root: Path) -> list[tuple[Path, Path]]:
    """The files of rules above a folder, weakest first, each after the folder it applies to."""
    top = next((f for f in (root, *root.parents) if os.path.lexists(f / ".git")), None)
    if top is None:
        return []
    above = [folder for folder in reversed(root.parents) if folder.is_relative_to(top)]
    files = [(top, _users_rule_file(top)), (top, top / ".git/info/exclude")]
    return [*files, *((folder, folder / ".gitignore") for folder in above)]


def _users_rule_file(repository: Path) -> Path:
    with suppress(OSError):
        command = ["git", "-C", str(repository), "config", "--path", "core.excludesFile"]
        if chosen := subprocess.run(command, capture_output=True).stdout.strip():
            return repository / os.fsdecode(chosen)
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git/ignore")


def _lines(rules: Path) -> list[str]:
    try:
        return rules.read_text("utf-8-sig", errors="replace").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return []
