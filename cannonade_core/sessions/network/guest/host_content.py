"""A host's content at a guest: fetching the files that it lacks, and loading them."""

import tempfile
import zipfile
from base64 import b64decode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from cannonade_core import loading
from cannonade_core.loading import Bundle, Content, Refused
from cannonade_core.loading.bundle import BundledMod
from cannonade_core.loading.foreign import ForeignLoader, portable
from cannonade_core.loading.limits import MIB
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.guest import file_cache
from cannonade_core.sessions.network.wire.invite import NetworkError
from cannonade_core.sessions.network.wire.messages import FileList, FilePart, ListedMod, Want
from cannonade_core.sessions.recordings.resuming import with_overrides
from cannonade_core.sim.values.text import Text

_DIGESTS_A_MESSAGE = 1000
_LISTS_KEPT = 48
_CONTENTS_KEPT = 2


class HostContent:
    """The contents that a host has listed, by number. The methods raise `NetworkError`.

    `local` gives the code. Its data is used only where a file of it is the very same as the host's.
    """

    def __init__(self, local: Content) -> None:
        self._local = local
        self._loader = ForeignLoader(local)
        own = portable(local).mods
        self._code = {mod.id: mod.code_digest for mod in own}
        self._own = {sha256(d).hexdigest(): d for mod in own for d in mod.files.values()}
        self._files: dict[str, bytes] = {}
        self._arriving: dict[str, tuple[int, bytearray]] = {}
        self._lists: dict[int, FileList] = {}
        self._loaded: dict[int, Content] = {}
        self.newest: int | None = None
        """The number of the last list that came."""

    @property
    def mods(self) -> tuple[ListedMod, ...]:
        """The mods that the host has in play."""
        return () if self.newest is None else self._lists[self.newest].mods

    @property
    def progress(self) -> float:
        """How much of the files that are on their way has come, from 0 to 1."""
        sizes = self._arriving.values()
        total = sum(map(len, self._files.values())) + sum(size for size, _ in sizes)
        return 1 - sum(size - len(data) for size, data in sizes) / total if total else 1.0

    def start_again(self) -> None:
        """Forget the parts of files that a cut link left unfinished."""
        self._arriving.clear()

    def add_list(self, listed: FileList) -> list[Want]:
        """Take a list, and return the messages that ask for the files that are not here."""
        self._refuse_other_code(listed)
        self._lists.pop(listed.content, None)
        self._lists[listed.content], self.newest = listed, listed.content
        while len(self._lists) > _LISTS_KEPT:
            del self._lists[next(iter(self._lists))]
        sizes = _sizes(listed)
        needed = {digest: n for each in self._lists.values() for digest, n in _sizes(each).items()}
        files = [file for mod in listed.mods for file in mod.files.values()]
        is_large = sum(size for _, size in files) > limits.CONTENT_BYTES
        if is_large or len(files) > limits.MOST_FILES or sum(needed.values()) > limits.CACHE_BYTES:
            raise NetworkError(_too_large())
        self._files = {digest: data for digest, data in self._files.items() if digest in needed}
        self._arriving = {d: part for d, part in self._arriving.items() if d in needed}
        for digest in sizes.keys() - self._files.keys() - self._arriving.keys():
            data = self._own.get(digest, None)
            data = file_cache.read(digest) if data is None else data
            if data is None:
                self._arriving[digest] = sizes[digest], bytearray()
            elif len(data) == sizes[digest]:
                self._files[digest] = data
        # Asked for again with each list, since a host sends only what it still has in play.
        wanted = sorted(d for d, (_, data) in self._arriving.items() if d in sizes and not data)
        starts = range(0, len(wanted), _DIGESTS_A_MESSAGE)
        return [Want(digests=tuple(wanted[n : n + _DIGESTS_A_MESSAGE])) for n in starts]

    def add_part(self, part: FilePart) -> None:
        """Take more of a file. One that was not asked for is passed over."""
        if part.digest not in self._arriving:
            return
        size, data = self._arriving[part.digest]
        try:
            data += b64decode(part.base64, validate=True)
        except ValueError:
            size = 0
        if len(data) >= size:
            if len(data) > size or sha256(data).hexdigest() != part.digest:
                raise NetworkError(Text("The host sent a damaged file"))
            del self._arriving[part.digest]
            self._files[part.digest] = bytes(data)
            file_cache.write(self._files[part.digest])
            if not self._arriving:
                file_cache.prune()

    def content(self, number: int) -> Content | None:
        """Return the content of a number, or None while files of it are on their way."""
        if number in self._loaded:
            return self._loaded[number]
        listed = self._lists.get(number)
        if listed is None:
            raise NetworkError(Text("The host sent something that this game cannot read"))
        if any(d not in self._files for mod in listed.mods for d, _ in mod.files.values()):
            return None
        mods = (BundledMod(m.id, m.id, self._of(m), m.code_digest, m.settings) for m in listed.mods)
        try:
            content = with_overrides(self._loader.load(Bundle("", tuple(mods))), listed.overrides)
        except Refused as refusal:
            reason = ascii(str(refusal))[1:-1][:300]
            raise NetworkError(
                Text("The host's mods do not load: {reason}", reason=reason)
            ) from None
        self._loaded[number] = content
        while len(self._loaded) > _CONTENTS_KEPT:
            del self._loaded[next(iter(self._loaded))]
        return content

    def keepable(self) -> list[ListedMod]:
        """Return the host's mods that are data alone, and of which the player has no copy."""
        here = {mod.id for mod in self._local.mods}
        is_whole = self.newest in self._loaded
        return [mod for mod in self.mods if is_whole and not mod.code_digest and mod.id not in here]

    def keep(self, mod: ListedMod) -> None:
        """Install one of `keepable` among the player's own mods. Raises `Refused` or `OSError`."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{mod.id}.zip")
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, data in self._of(mod).items():
                    archive.writestr(name, data)
            loading.install(path)

    def _of(self, mod: ListedMod) -> Mapping[str, bytes]:
        return {path: self._files[digest] for path, (digest, _) in mod.files.items()}

    def _refuse_other_code(self, listed: FileList) -> None:
        for mod in listed.mods:
            if not all(map(_is_plain_path, mod.files)):
                raise NetworkError(Text("The host sent something that this game cannot read"))
            if mod.code_digest and mod.code_digest != self._code.get(mod.id):
                raise NetworkError(self._how_to_get(mod))

    def _how_to_get(self, mod: ListedMod) -> Text:
        names = {"mod": mod.id, "version": mod.version}
        own = next((each for each in self._local.mods if each.id == mod.id), None)
        if own is None or str(own.version) != mod.version:
            return Text(
                "The host has Python, which is never sent. Get the mod {mod} {version}.",
                **names,
            )
        if own.state != "loaded":
            return Text("The host plays with the mod {mod} {version}. Turn it on first.", **names)
        return Text("Your mod {mod} {version} has other Python than the host's.", **names)


def _too_large() -> Text:
    return Text(
        "The host's mods are too large. The limit is {size} MiB in {files} files",
        size=limits.CONTENT_BYTES // MIB,
        files=limits.MOST_FILES,
    )


def _sizes(listed: FileList) -> dict[str, int]:
    return {digest: size for mod in listed.mods for digest, size in mod.files.values()}


def _is_plain_path(path: str) -> bool:
    """Whether a path stays inside its mod and names no code, should the player keep the mod."""
    is_inside = all(part not in ("", ".", "..") for part in path.split("/"))
    is_code = path.casefold().rstrip(". ").endswith((".py", ".pyc", ".pyd", ".so", ".zip"))
    return is_inside and not is_code and path.isprintable() and not set(path) & set("\\:")
