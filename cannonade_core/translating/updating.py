"""Bringing a .po file up to date with the text that it translates. No translation is lost."""

import io
import re
from collections.abc import Iterable

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from cannonade_core.formats.locale.language import MessageKey
from cannonade_core.formats.locale.po_file import forms_of, key_of
from cannonade_core.sim.values.text import placeholders
from cannonade_core.translating.collecting import Collected
from cannonade_core.translating.source_text import SourceText

_MOST_PLACES = 3
# Babel makes up a value for each header that it is not given.
_MADE_UP_HEADER = re.compile(
    rb'^"[\w-]+: .*(EMAIL@ADDRESS|YEAR-MO-DA|LL@li\.org).*\n', re.MULTILINE
)


def new_catalog(code: str, project: str, version: str) -> Catalog:
    """A file with no messages yet, and the language's rule for plurals."""
    header = "# Write each translation between the quotes after msgstr. Keep {placeholders}."
    return Catalog(code, None, header, project, version, "", "", None, None, "", "", fuzzy=False)


def update(catalog: Catalog, collected: Collected) -> list[Message]:
    """Give a catalog a message for each text, and return those messages.

    The messages of other owners stay. A translation whose text is gone becomes obsolete, and
    returns with its text.
    """
    present = {key_of(message): message for message in catalog if message.id}
    obsolete = {key_of(message): message for message in catalog.obsolete.values()}
    wanted = _grouped(collected.texts)
    prefixes = tuple(f"{owner}/" for owner in collected.owners)
    for key, message in present.items():
        had_places = bool(message.locations)
        message.locations = [p for p in message.locations if not p[0].startswith(prefixes)]
        if key not in wanted and had_places and not message.locations:
            catalog.delete(key[1], key[0])
            if any(forms_of(message)):
                obsolete[key] = message
    for key, texts in wanted.items():
        if key not in present:
            catalog[key[1]] = present[key] = _revived(obsolete.pop(key, None), key)
        _describe(present[key], texts, catalog.num_plurals)
    catalog.obsolete = dict(obsolete)  # type: ignore[arg-type]
    return [present[key] for key in wanted]


def is_translated(message: Message) -> bool:
    """Whether every form is written, and not marked fuzzy."""
    return all(forms_of(message)) and not message.fuzzy


def as_bytes(catalog: Catalog) -> bytes:
    """A catalog as a .po file in UTF-8."""
    catalog.charset = "utf-8"
    file = io.BytesIO()
    write_po(file, catalog, width=100)
    return _MADE_UP_HEADER.sub(b"", file.getvalue())


def _grouped(texts: Iterable[SourceText]) -> dict[MessageKey, list[SourceText]]:
    groups: dict[MessageKey, list[SourceText]] = {}
    for text in texts:
        groups.setdefault((text.context, text.template), []).append(text)
    return groups


def _revived(old: Message | None, key: MessageKey) -> Message:
    message = Message(key[1], "", context=key[0])
    if old is not None:
        message.id, message.string = old.id, old.string
        message.flags, message.user_comments = old.flags, old.user_comments
    return message


def _describe(message: Message, texts: list[SourceText], plurals: int) -> None:
    """Set all that comes from the source: the plural, the places, the comments and the flags."""
    template = texts[0].template
    # One that has lost its plural keeps its forms, of which the first is used.
    if plural := next((text.plural for text in texts if text.plural), None):
        if not message.pluralizable and message.string:
            message.flags.add("fuzzy")
        forms = forms_of(message)
        message.id, message.string = (template, plural), forms + ("",) * (plurals - len(forms))
    comments = dict.fromkeys(text.comment for text in texts if text.comment)
    message.auto_comments = [*comments][:_MOST_PLACES]
    # Without lines, so that an edit above a text does not change every translation's file.
    files = dict.fromkeys(text.file for text in texts)
    message.locations += [(file, None) for file in [*files][:_MOST_PLACES]]  # type: ignore[misc]
    message.flags -= {"python-format", "python-brace-format"}
    if placeholders(plural or template):
        message.flags.add("python-brace-format")
