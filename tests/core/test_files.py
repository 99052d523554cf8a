import os
import stat
from pathlib import Path

import pytest

from kgbuild.core.errors import UsageError
from kgbuild.core.files import atomic, check_output


def test_a_block_that_fails_leaves_the_earlier_file_and_no_draft():
    Path("g.ttl").write_text("earlier")
    with pytest.raises(KeyboardInterrupt), atomic("g.ttl") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"g.ttl": "earlier"}


def test_a_link_stays_a_link_and_its_file_keeps_its_mode():
    Path("real").touch(mode=0o600)
    Path("link").symlink_to("real")
    with atomic("link") as file:
        file.write(b"new")
    assert Path("link").is_symlink() and Path("real").read_text() == "new"
    assert stat.S_IMODE(Path("real").stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    with atomic("pipe") as file:
        file.write(b"data")
    assert os.read(reader, 10) == b"data" and Path("pipe").is_fifo()
    os.close(reader)


@pytest.mark.parametrize(
    ("path", "cause"),
    [(".", "is a folder"), ("missing/g.ttl", "does not exist"), ("x" * 300, "too long")],
)
def test_a_path_that_cannot_be_written_is_refused(path, cause):
    with pytest.raises(UsageError, match=cause):
        check_output(path)
