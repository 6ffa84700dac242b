from typing import get_args

import pytest

from cannonade_arcade.ui.text_layout import TextLayout
from cannonade_arcade.ui.theme import Weight


@pytest.mark.parametrize("weight", get_args(Weight))
def test_figures_are_of_even_height_without_text_shaping(weight, monkeypatch):
    monkeypatch.setattr("PIL._imagingft.HAVE_RAQM", False)
    lettering = TextLayout()

    def top(text):
        return -lettering.image(text, 100, weight)[2]

    assert all(top(digit) > top("o") + 8 for digit in "0123456789")
