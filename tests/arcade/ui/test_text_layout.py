from typing import get_args

import pytest

from cannonade_arcade.ui.text_layout import TextLayout
from cannonade_arcade.ui.theme import Weight


@pytest.mark.parametrize("weight", get_args(Weight))
def test_figures_are_of_even_height_without_text_shaping(weight, monkeypatch):
    monkeypatch.setattr("PIL._imagingft.HAVE_RAQM", False)
    layout = TextLayout()

    def top(text):
        return -layout.image(text, 100, weight)[2]

    assert all(top(digit) > top("o") + 8 for digit in "0123456789")


@pytest.mark.parametrize("weight", get_args(Weight))
def test_the_font_has_latin_with_accents_cyrillic_and_greek(weight):
    layout = TextLayout()

    def drawn(character):
        return layout.image(character, 40, weight)[0].tobytes()

    missing = drawn("\ue123")
    assert [each for each in "éßłčőğşșåøœñệЖжїґΩλά←→…" if drawn(each) == missing] == []
