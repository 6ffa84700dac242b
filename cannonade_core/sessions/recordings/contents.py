"""The data that was in play, as records: all of it at first, and then what each reload changed."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cannonade_core.loading import Bundle, Content, Override
from cannonade_core.loading.foreign import portable
from cannonade_core.sessions.recordings.records import FilePart, Mods

# Small enough for one part to be packed within a frame.
_PART_BYTES = 48 * 1024


@dataclass(frozen=True)
class RecordedContent:
    """The files of the mods in play, and the values that `--set` changed in them."""

    bundle: Bundle
    overrides: tuple[Override, ...]

    @classmethod
    def of(cls, content: Content) -> "RecordedContent":
        """Return what a recording keeps of loaded content."""
        return cls(portable(content), content.overrides)

    def records(self, before: "RecordedContent | None") -> Iterator[FilePart | Mods]:
        """Yield the records that lead to this content from the one before."""
        old, new = before._files() if before else {}, self._files()
        for mod, path in sorted(old.keys() - new.keys()):
            yield FilePart(mod=mod, path=path)
        for (mod, path), content in new.items():
            if old.get((mod, path)) != content:
                yield from _parts(mod, path, content)
        mods = tuple(replace(mod, files={}) for mod in self.bundle.mods)
        yield Mods(bundle=replace(self.bundle, mods=mods), overrides=self.overrides)

    def _files(self) -> dict[tuple[str, str], bytes]:
        return {(mod.id, path): c for mod in self.bundle.mods for path, c in mod.files.items()}


class ContentReader:
    """Puts contents together from their records."""

    def __init__(self) -> None:
        self._files: dict[str, Mapping[str, bytes]] = {}
        self._parts: dict[str, dict[str, list[bytes]]] = {}

    def add(self, part: FilePart) -> None:
        """Take a part of a file. Raises `ValueError`."""
        changed = self._parts.setdefault(part.mod, {})
        if not part.appends:
            changed[part.path] = []
        elif not changed.get(part.path):
            raise ValueError("a part of a file has no beginning")
        if part.text is not None:
            changed[part.path].append(part.text.encode())
        elif part.base64 is not None:
            changed[part.path].append(b64decode(part.base64, validate=True))

    def finish(self, record: Mods) -> RecordedContent:
        """Return the content that the parts so far make. Unchanged mods share their files."""
        for mod, changed in self._parts.items():
            kept = {path: c for path, c in self._files.get(mod, {}).items() if path not in changed}
            self._files[mod] = kept | {path: b"".join(p) for path, p in changed.items() if p}
        self._parts = {}
        mods = tuple(replace(m, files=self._files.get(m.id, {})) for m in record.bundle.mods)
        return RecordedContent(replace(record.bundle, mods=mods), record.overrides)


def _parts(mod: str, path: str, content: bytes) -> Iterator[FilePart]:
    for start in range(0, max(len(content), 1), _PART_BYTES):
        part, appends = content[start : start + _PART_BYTES], start > 0
        try:
            yield FilePart(mod=mod, path=path, text=part.decode(), appends=appends)
        except UnicodeDecodeError:
            yield FilePart(mod=mod, path=path, base64=b64encode(part).decode(), appends=appends)
