import pytest

from cannonade_arcade.settings import Settings, SettingsFile

FORMAT_1 = """\
format = 1
master_volume = 0.5
sound_volume = 1
music_volume = 0.0
quality = "medium"
full_screen = true
reduced_motion = true
hints = false

[controls.left_keys]
primary = ["g", "tab"]
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_without_a_file_the_defaults_apply_and_nothing_is_written(path):
    file = SettingsFile(path)
    assert (file.load(), file.problems, path.exists()) == (Settings(), (), False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_1_always_loads(path, encoding):
    path.write_bytes(FORMAT_1.replace("\n", "\r\n").encode(encoding))
    file = SettingsFile(path)
    stored = {
        "master_volume": 0.5,
        "sound_volume": 1,
        "music_volume": 0,
        "quality": "medium",
        "full_screen": True,
        "reduced_motion": True,
        "hints": False,
        "controls": {"left_keys": {"primary": ("g", "tab")}},
    }
    assert file.load().model_dump() == Settings().model_dump() | stored
    assert file.problems == ()


def test_what_is_saved_comes_back(path):
    settings = Settings(music_volume=0.25, controls={"mouse": {"discard": ()}})
    SettingsFile(path).save(settings)
    assert SettingsFile(path).load() == settings
    assert path.read_text().startswith("format = 1\n")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("master_volume = 80", "less than or equal to 1"),
        ("master_volume = nan", "master_volume"),
        ('quality = "ultra"', "'medium'"),
        ("hnits = true", 'did you mean "hints"'),
        ('controls.mouse.jump = ["j"]', 'no control "mouse.jump"'),
        ('controls.mouse.discard = ["escape"]', 'cannot take "escape"'),
    ],
)
def test_a_bad_key_is_named_with_its_line_and_the_others_hold(path, line, said):
    path.write_text(f"music_volume = 0.1\n{line}\n")
    file = SettingsFile(path)
    assert file.load() == Settings(music_volume=0.1)
    [problem] = file.problems
    assert problem.line == 2
    assert said in f"{problem.message} {problem.hint}"


def test_a_damaged_file_is_kept_whole_and_never_over_an_earlier_one(path):
    for damage in (b"hints = \xff\x00\x00", b"[[[["):
        path.write_bytes(damage)
        file = SettingsFile(path)
        assert file.load() == Settings()
        assert "the defaults apply" in file.problems[0].message
        assert path.read_bytes() == damage
        file.save(Settings(hints=False))
    kept = {each.name: each.read_bytes() for each in path.parent.glob("*damaged*")}
    assert kept == {
        "settings.damaged.toml": b"hints = \xff\x00\x00",
        "settings.damaged1.toml": b"[[[[",
    }
    assert SettingsFile(path).load() == Settings(hints=False)


def test_a_newer_format_is_left_alone(path):
    path.write_text("format = 2\nhints = false\n")
    file = SettingsFile(path)
    assert file.load() == Settings()
    assert file.problems[0].code == "newer-format"
    with pytest.raises(OSError, match="left alone"):
        file.save(Settings())
    assert path.read_text() == "format = 2\nhints = false\n"


def test_two_games_keep_each_others_changes(path):
    path.write_text(FORMAT_1)
    files = [SettingsFile(path), SettingsFile(path)]
    one, two = (file.load() for file in files)
    controls = {**two.controls, "mouse": {"discard": ("j",)}}
    files[0].save(one.model_copy(update={"hints": True, "controls": {}}))
    files[1].save(two.model_copy(update={"music_volume": 0.3, "controls": controls}))
    both = SettingsFile(path).load()
    assert (both.hints, both.music_volume, both.quality) == (True, 0.3, "medium")
    assert both.controls == {"mouse": {"discard": ("j",)}}


def test_keys_stored_by_character_stay_the_same_keys_through_a_save(path):
    def french(name):
        return {"z": "w", "w": "z"}.get(name, name)

    path.write_text('format = 1\ncontrols.general.book = ["z", "tab"]')
    for _ in range(2):
        file = SettingsFile(path, french)
        settings = file.load()
        assert (settings.controls, file.problems) == ({"general": {"book": ("w", "tab")}}, ())
        file.save(settings)
