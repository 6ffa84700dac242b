"""What every test gets: a user's folder of its own, seeded property tests, a display if it asks."""

import io
import json
import os
import select
import shutil
import struct
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from PIL import Image

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_user_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(scope="session")
def display():
    """Makes sure of a display, for this process and those that it starts."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield
        return
    if not shutil.which("Xvfb"):
        pytest.skip("there is no display, and Xvfb is not installed")
    readable, writable = os.pipe()
    options = f"-displayfd {writable} -screen 0 1280x800x24 -nolisten tcp -noreset".split()
    server = subprocess.Popen(["Xvfb", *options], pass_fds=[writable], stderr=subprocess.DEVNULL)
    os.close(writable)
    try:
        with os.fdopen(readable) as answer:
            number = answer.readline().strip() if select.select([answer], [], [], 60)[0] else ""
        if not number:
            pytest.skip("there is no display, and Xvfb did not start")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DISPLAY", f":{number}")
            yield
    finally:
        server.terminate()
        server.wait()


class Art:
    """Makes mesh and image files, and saves them in the mod `art`."""

    SQUARE = ((-0.5, 0, 0), (0.5, 0, 0), (0.5, 1, 0), (-0.5, 1, 0))

    def __init__(self, folder):
        self.folder = folder

    def save(self, files):
        for path, content in {"mod.toml": 'id = "art"\nversion = "1"', **files}.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            data = content.encode() if isinstance(content, str) else content
            (self.folder / path).write_bytes(data)
        return self.folder

    @staticmethod
    def png(rows):
        content = io.BytesIO()
        Image.fromarray(np.array(rows, np.uint8)).save(content, "PNG")
        return content.getvalue()

    @classmethod
    def gltf(cls, material=None, points=SQUARE, more=(), **changes):
        """The JSON and the buffer of an upright square that faces the front.

        Accessors 0, 1 and 2 are its points, UVs and indices. The arrays in `more` follow.
        """
        uvs, indices = ((0, 1), (1, 1), (1, 0), (0, 0)), [[0], [1], [2], [0], [2], [3]]
        arrays = [np.array(points, "f4"), np.array(uvs, "f4"), np.array(indices, "u2"), *more]
        kinds = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}
        types = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
        buffer, views, accessors = b"", [], []
        for array in arrays:
            shape = {"count": len(array), "type": types[array.shape[1]]}
            accessors += [
                {"bufferView": len(views), "componentType": kinds[array.dtype.name], **shape}
            ]
            views += [{"buffer": 0, "byteOffset": len(buffer), "byteLength": array.nbytes}]
            buffer += array.tobytes() + bytes(-array.nbytes % 4)
        primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}
        contents = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [primitive]}],
            "materials": [material or {}],
            "buffers": [{"byteLength": len(buffer)}],
            "bufferViews": views,
            "accessors": accessors,
        }
        return contents | changes, buffer

    @staticmethod
    def pack(contents, buffer):
        text = json.dumps(contents).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(buffer), b"BIN") + buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    @classmethod
    def glb(cls, *arguments, **changes):
        return cls.pack(*cls.gltf(*arguments, **changes))


@pytest.fixture
def art(tmp_path):
    return Art(tmp_path / "art")


def pytest_collection_modifyitems(items):
    for item in items:
        if "display" in item.fixturenames:
            item.add_marker("window")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI all that a test needs is installed, so a skip there hides a fault."""
    report = yield
    if (
        report.skipped
        and os.environ.get("CI")
        and sys.platform == "linux"
        and not hasattr(report, "wasxfail")
    ):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
