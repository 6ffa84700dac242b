"""The places of keys and values, in all of TOML 1.1."""

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core.loading.files.toml_document import parse

TEXT = """\
text = ''' a = 1
[not.a.table] '''' # b = {
"\\x41\\e" = 1979-05-27 07:32
table = {
  reload = 4, # c = 2
  rows = [ [1, "]"],
           { é = 2.5e3 }, ],
}
""".replace("é", '"é"')


@pytest.mark.parametrize(
    ("key", "line", "column", "written"),
    [
        (("A\x1b",), 3, 1, "1979-05-27 07:32"),
        (("table", "reload"), 5, 3, "4"),
        (("table", "rows", 0, 1), 6, 16, '"]"'),
        (("table", "rows", 1, "é"), 7, 14, "2.5e3"),
    ],
)
def test_a_key_is_found_in_toml_1_1(key, line, column, written):
    document = parse("m", "x.toml", "x.toml", TEXT.encode())
    assert document.problems == []
    assert document.place(key)[:2] == (line, column)
    assert document.written(key) == written


VALUES = st.recursive(
    st.integers(0, 999) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


def numbers(value, key=()):
    if isinstance(value, int):
        yield key, value
    elif not isinstance(value, str):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers(item, (*key, part))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.dictionaries(st.text(), VALUES, max_size=3), st.booleans())
def test_every_number_is_found_where_it_is_written(data, multiline):
    text = tomli_w.dumps(data | {"last": 7}, multiline_strings=multiline)
    document = parse("m", "x.toml", "x.toml", text.encode())
    for key, number in numbers(document.data):
        assert document.written(key) == str(number)
