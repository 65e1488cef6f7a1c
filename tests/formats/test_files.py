import os
import sys
from pathlib import Path

import pytest

from ecsgame import EcsGameError
from ecsgame.formats.files import locate, path_from


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_full_path_does_not_depend_on_the_folder(tmp_path, slash):
    (file := tmp_path.resolve() / "x.png").touch()
    (maps := tmp_path / "maps").mkdir()
    name = file.as_posix().replace("/", slash)
    assert locate(maps, name) == path_from(maps, name) == file


@pytest.mark.skipif(sys.platform == "win32", reason="these are real places there")
@pytest.mark.parametrize(
    "name", ["C:/art/x.png", r"c:\art\x.png", r"\\studio\art\x.png", "//studio/art/x.png"]
)
def test_a_full_windows_path_is_named_as_the_cause_elsewhere(tmp_path, name):
    with pytest.raises(EcsGameError, match="a full path on a Windows computer"):
        locate(tmp_path, name)
    assert path_from(tmp_path, name) == name


@pytest.mark.parametrize("spell", [str, str.upper])
def test_finding_every_file_of_a_folder_lists_it_once(tmp_path, monkeypatch, spell):
    files = [tmp_path / f"frame{number}.png" for number in range(50)]
    for file in files:
        file.touch()
    listed, iterdir = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda folder: listed.append(folder) or iterdir(folder))
    assert [locate(tmp_path, spell(file.name)) for file in files] == files
    assert listed == [tmp_path]


def test_a_change_is_seen_even_if_the_folders_time_stands_still(tmp_path):
    (tmp_path / "old.png").touch()
    locate(tmp_path, "old.png")
    status = tmp_path.stat()
    (tmp_path / "old.png").rename(tmp_path / "New.png")
    os.utime(tmp_path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert locate(tmp_path, "new.png").name == "New.png"
    with pytest.raises(EcsGameError, match="no file"):
        locate(tmp_path, "old.png")
