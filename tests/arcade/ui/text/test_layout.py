from typing import get_args

import pytest

from cannonade_arcade.ui.text.layout import TextLayout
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


def test_a_letter_that_no_font_has_is_a_box_and_not_a_blank():
    assert TextLayout().image("\U0010fff0", 20, "Medium")[0].getbbox()


def test_a_mods_font_replaces_ours_only_when_it_is_preferred():
    from cannonade_arcade.ui.text.font_chain import FontChain
    from cannonade_core.api import Asset

    content = FontChain().font_for("a", "Black").read_bytes()
    font = Asset("fonts/black.ttf", "1", lambda: content)
    assert FontChain([font]).font_for("ж", "Medium") != font
    assert FontChain(preferred=font).font_for("ж", "Medium") == font


def test_words_of_hebrew_run_from_the_right_and_numbers_do_not():
    from cannonade_arcade.ui.text.scripts import clusters, display_order

    shown = [part for _, part in display_order(clusters("סיבוב 12 (בנייה)"))]
    assert shown == ["(", "בנייה", ")", " ", "1", "2", " ", "סיבוב"]
