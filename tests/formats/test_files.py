import sys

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
