import subprocess
import sys
from pathlib import Path

import pytest

from cannonade_core import loading

# The loader makes daemons only of the threads that an import starts itself.
ENDLESS_THREAD = """\
import atexit, threading
def wait():
    threading.Event().wait()
starter = threading.Thread(target=threading.Thread(target=wait, name="mine", daemon=False).start)
starter.start()
starter.join()
atexit.register(print, "tidied")
"""


def test_a_command_ends_with_its_status_though_a_mod_left_a_thread(cannonade, make_mod):
    make_mod("m", {"__init__.py": ENDLESS_THREAD})
    command = [sys.executable, "-m", "cannonade_core.cli", "list", "nothings", "--trust"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stdout) == (2, "tidied\n")
    assert 'the thread "mine" of the mod "m"' in ran.stderr
    assert "__init__.py:3" in ran.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete the current folder")
@pytest.mark.parametrize("when", ["before", "during"])
def test_a_deleted_current_folder_is_an_error_in_words(cannonade, monkeypatch, tmp_path, when):
    if when == "before":
        tmp_path.rmdir()
    else:
        monkeypatch.setattr(loading, "Loader", lambda *_, **__: tmp_path.rmdir() or Path.cwd())
    ran = cannonade("list buildings")
    assert ran.status == 1
    assert ran.err.startswith("error: the current folder has been deleted")
