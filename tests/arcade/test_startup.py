import pytest

from cannonade_arcade.startup import NoWindow, open_window


def test_an_error_that_is_not_about_opengl_is_given_as_it_is(monkeypatch):
    def fail(*_):
        raise ImportError("libfontconfig.so.1 is missing")

    monkeypatch.setenv("DISPLAY", ":unused")
    monkeypatch.setattr("cannonade_arcade.startup._open", fail)
    with pytest.raises(NoWindow) as refusal:
        open_window()
    assert str(refusal.value) == "ImportError: libfontconfig.so.1 is missing"
