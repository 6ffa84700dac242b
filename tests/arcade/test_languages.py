"""Choosing a language, and following the saves of its files."""

import pytest

GERMAN = 'msgid "Settings"\nmsgstr "{}"\n\nmsgid "Not now"\nmsgstr "Vertrauen"\n'


def labels(game):
    return [widget.label for widget in game.app.laid_out().focus.widgets]


def add_german(game, word="Einstellungen"):
    game.save("deutsch/mod.toml", 'id = "deutsch"\nversion = "1.0"')
    game.save("deutsch/locale/de.po", GERMAN.format(word))


def test_the_systems_language_is_used_and_follows_each_save(game, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_AT:en")
    add_german(game, "Optionen")
    game.soon(lambda: "Optionen" in labels(game))
    add_german(game, "Wünsche")
    game.soon(lambda: "Wünsche" in labels(game))
    assert game.sees("deutsch locale/de.po")
    add_german(game, 'Op"tionen')
    game.soon(lambda: game.app.problems)
    assert [(each.code, each.line) for each in game.app.problems] == [("syntax", 2)]
    assert "Wünsche" in labels(game)


def test_the_flag_holds_for_one_run_and_an_unknown_language_is_refused(game):
    from cannonade_arcade.cli.launch import Launch
    from cannonade_core.frontend import WrongCall

    add_german(game)
    game.app.language.flag = Launch([game.mods], False).language("de-at")
    game.press("f5")
    assert "Einstellungen" in labels(game) and game.app.settings.language == "auto"
    with pytest.raises(WrongCall, match="xx"):
        Launch([game.mods], False).language("xx")


def test_the_picker_changes_the_language_at_once_and_stores_it(game):
    add_german(game)
    game.press("f5")
    game.click("Settings")
    game.click("Language")
    game.click("Language")
    assert game.sees("Einstellungen") and game.sees("Deutsch")
    game.wait(1)
    assert 'language = "de"' in (game.home / "settings.toml").read_text()


def test_no_mod_has_a_say_in_the_words_of_a_dialog(game):
    add_german(game)
    game.app.change_settings(language="de")
    game.save("other/mod.toml", 'id = "other"\nversion = "1.0"\nname = "Settings"')
    game.save("other/__init__.py", "")
    game.press("f5")
    game.wait(0)
    assert "Einstellungen" in game.words
    assert "Vertrauen" not in labels(game) and not game.sees("Einstellungen?")
    assert game.screen.own_style and len(labels(game)) == 2


def test_a_level_goes_on_unchanged_in_the_language_that_is_chosen_during_it(game):
    game.app.change_settings(language="de")
    game.click("Die Küste")
    game.click("Spielen")
    game.wait(3, step=1)
    assert game.sees("Versenke alle fünf Wellen")
    match, before = game.match, game.match.state_hash()
    game.press("escape")
    game.click("Einstellungen")
    assert game.sees("Von einem Sprachmodell übersetzt")
    game.click("Sprache")
    assert game.sees("Traduit par un modèle de langage")
    game.press("escape", "escape")
    assert game.sees("Coulez les cinq vagues") and not game.sees("Mauern")
    assert game.match is match and match.state_hash() == before
