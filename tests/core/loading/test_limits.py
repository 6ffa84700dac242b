"""Each limit, just under and just over."""

import os
import tracemalloc
import zipfile

import pytest

from cannonade_core.loading import Refused, limits
from cannonade_core.loading.files.sources import FolderSource, ZipSource
from cannonade_core.loading.files.toml_document import parse

both_sides = pytest.mark.parametrize("over", [0, 1], ids=["under", "over"])


def codes_of(scan):
    try:
        scan()
    except Refused as refusal:
        return [problem.code for problem in refusal.problems]
    return []


@both_sides
def test_a_toml_file_is_at_most_1_mib(mods, over):
    mods.add("m", {"buildings/x.toml": b'name = "X" #'.ljust(2**20 + over, b"x")})
    assert mods.codes() == ["file-too-large"] * over


@both_sides
@pytest.mark.parametrize(
    "nested",
    [
        lambda n: "a = " + "[" * n + "]" * n,
        lambda n: "a = " + "{ a = " * n + "1" + " }" * n,
        lambda n: "[" + ".".join("a" * n) + "]",
        lambda n: ".".join("a" * (n + 1)) + " = 1",
    ],
)
def test_a_toml_file_is_at_most_32_levels_deep(nested, over):
    def codes(levels):
        return [problem.code for problem in parse("m", "x", "x", nested(levels).encode()).problems]

    assert codes(32 + over) == codes(100_000 * over + 1) == ["too-deep"] * over


@both_sides
def test_extends_is_at_most_32_deep(mods, over):
    files = {f"buildings/x{n + 1}.toml": f'extends = "x{n}"' for n in range(32 + over)}
    mods.add("m", files | {"buildings/x0.toml": 'name = "X"'})
    assert mods.codes() == ["extends-too-deep"] * over
    assert "m:x32" in mods.buildings


@both_sides
def test_a_zip_holds_at_most_20000_files(mods, over):
    path = mods.zip(
        "m.zip", dict.fromkeys((f"f{n}" for n in range(20_000 + over)), b""), zipfile.ZIP_STORED
    )
    assert codes_of(lambda: ZipSource(path)) == ["too-many-files"] * over


@both_sides
def test_a_folder_has_the_same_limit_on_files(mods, monkeypatch, over):
    monkeypatch.setattr(limits, "MOD_FILES", 10)
    folder = mods.add("m", {f"notes/f{n}": "" for n in range(9 + over)})
    assert codes_of(FolderSource(folder).scan) == ["too-many-files"] * over


@both_sides
def test_a_folder_holds_at_most_256_mib(mods, over):
    file = mods.write("m/big", b"")
    os.truncate(file, 256 * 2**20 + over)
    assert codes_of(FolderSource(file.parent).scan) == ["mod-too-large"] * over
    file.unlink()


def declaring(path, size):
    """Change the size that a zip declares for its one file."""
    content = bytearray(path.read_bytes())
    at = content.rindex(b"PK\1\2") + 24
    content[at : at + 4] = size.to_bytes(4, "little")
    path.write_bytes(content)
    return path


@both_sides
def test_a_zip_unpacks_to_at_most_256_mib(mods, over):
    path = declaring(mods.zip("m.zip", {"big": "x"}), 256 * 2**20 + over)
    assert codes_of(lambda: ZipSource(path)) == ["mod-too-large"] * over


def test_a_zip_that_understates_a_size_is_not_unpacked_past_it(mods):
    source = ZipSource(declaring(mods.zip("m.zip", {"big": bytes(2**20)}), 10))
    assert codes_of(lambda: source.read("big", 2**30)) == ["unreadable"]


def sparse(size):
    return lambda mods: os.truncate(mods.write("m/buildings/x.toml", ""), size)


def bomb(mods):
    with (
        zipfile.ZipFile(mods.root / "b.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("sounds/x.wav", "w") as member,
    ):
        member.writelines([bytes(2**20)] * 257)


def entry(path, text):
    return lambda mods: mods.write(f"m/{path}", text)


SHAPE = 'shapes.s{} = {{ size = [1, 1, 1], mirror = "xz", around = 25 }}\n'
NOTES = "C4:64 " * 300


@pytest.mark.parametrize(
    ("write", "words"),
    [
        pytest.param(sparse(200 * 2**20), "1 MiB", id="file"),
        pytest.param(sparse(300 * 2**20), "256 MiB", id="folder"),
        pytest.param(bomb, "256 MiB", id="zip"),
        pytest.param(entry("buildings/x.toml", "a = " + "[" * 500_000), "32", id="levels"),
        pytest.param(
            entry("models/x.toml", "".join(map(SHAPE.format, range(500)))), "2,000", id="shapes"
        ),
        pytest.param(
            entry("sounds/x.toml", f'layers.a.notes = "{NOTES}"'), "10 minutes", id="sound"
        ),
    ],
)
def test_what_is_far_over_a_limit_is_refused_by_name_in_little_memory(mods, write, words):
    mods.add("m")
    mods.clean()
    write(mods)
    tracemalloc.start()
    try:
        message = mods.problem().message
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert words in message
    assert peak < 16 * 2**20


def test_a_file_with_thousands_of_mistakes_gets_a_bounded_report(mods):
    mods.add("m", {"buildings/x.toml": "\n".join(f"key{n} = 1" for n in range(5000))})
    assert len(mods.codes()) == 101
    assert "too-many-problems" in mods.codes()
