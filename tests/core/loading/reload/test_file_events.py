"""Polling, where the system sends no notifications."""

import os

from cannonade_core.loading.reload.file_events import polled


class Saves:
    """Stands in for the stop event, and saves the file in place of each wait."""

    def __init__(self, file, texts):
        self.file, self.texts = file, texts

    def wait(self, seconds):
        if self.texts and (text := self.texts[0]):
            before = self.file.stat()
            self.file.write_text(text)
            os.utime(self.file, ns=(before.st_atime_ns, before.st_mtime_ns))
        return not self.texts or self.texts.pop(0) is None


def test_polling_sees_a_second_save_of_the_same_size_and_time(tmp_path):
    file = tmp_path / "x.toml"
    file.write_text("a = 1")
    batches = polled([tmp_path], Saves(file, ["a = 2", "a = 3", ""]))
    assert [batch.paths for batch in batches] == [{file}, {file}, set()]
