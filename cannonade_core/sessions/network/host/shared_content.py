"""A host's content as guests are offered it: a list of files by digest, and their parts."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from hashlib import sha256

from cannonade_core.loading import Content
from cannonade_core.loading.foreign import portable
from cannonade_core.sessions.network.wire.messages import FileList, FilePart, ListedMod

_PART_BYTES = 24 * 1024


class SharedContent:
    """One load of the host's mods. Only the files that it was made of are here, and no Python."""

    def __init__(self, number: int, content: Content, earlier: "SharedContent | None") -> None:
        self.number, self.content = number, content
        self.files: dict[str, bytes] = {}
        """By digest."""
        known = {data: digest for digest, data in earlier.files.items()} if earlier else {}
        versions = {mod.id: str(mod.version) for mod in content.mods if mod.state == "loaded"}
        mods = []
        for mod in portable(content).mods:
            listed = {}
            for path, data in mod.files.items():
                digest = known.get(data) or sha256(data).hexdigest()
                self.files[digest], listed[path] = data, (digest, len(data))
            mods.append(
                ListedMod(
                    id=mod.id,
                    version=versions[mod.id],
                    code_digest=mod.code_digest,
                    settings=mod.settings,
                    files=listed,
                )
            )
        self.list = FileList(content=number, mods=tuple(mods), overrides=content.overrides)

    @property
    def code(self) -> dict[str, str]:
        """The digest of each mod's Python, which a guest must have already."""
        return {mod.id: mod.code_digest for mod in self.list.mods if mod.code_digest}

    def list_with(self, code: Mapping[str, str]) -> FileList:
        """Return the list, asking for the Python that the mods have by now, where they have any."""
        mods = tuple(
            mod.model_copy(update={"code_digest": code[mod.id]})
            if mod.code_digest and mod.id in code
            else mod
            for mod in self.list.mods
        )
        return self.list.model_copy(update={"mods": mods})

    def same_as(self, other: "SharedContent") -> bool:
        """Return whether a guest would get the same from both."""
        return (self.list.mods, self.list.overrides) == (other.list.mods, other.list.overrides)


def parts_of(digest: str, data: bytes) -> Iterator[bytes]:
    """Yield the lines that carry a file."""
    for start in range(0, max(len(data), 1), _PART_BYTES):
        part = b64encode(data[start : start + _PART_BYTES]).decode()
        yield FilePart(digest=digest, base64=part).line()
