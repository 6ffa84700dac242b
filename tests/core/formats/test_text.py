"""Bytes as text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.formats.text import decode

NAMES = st.text("ab äöéñПушка大砲°½€…“🔥\x80\xa0", min_size=1, max_size=9)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@settings(max_examples=150, deadline=None, derandomize=True)
@given(NAMES)
def test_unicode_is_never_taken_for_another_encoding(encoding, name):
    text = f'name = "{name}"\n'
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("name", ["é", "Mörser", "àñç", "5 €", "“x”"])
def test_windows_1252_is_read_and_named(name):
    text = f'name = "{name}"\n'
    assert decode(text.encode("cp1252")) == (text, "cp1252")
