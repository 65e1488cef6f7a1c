import tomli

from ecsgame.data.finding import bundled_games
from ecsgame.data.lines import lines_of_keys

TRICKY = '''\
a = """
[not.a.table]
""" # [nor this]
[[rule]]
x = 1.5
[[rule]]
do = [
  { "odd.key" = '#', when = 1979-05-27 07:32:00 },
  {
    inner.dotted = [1,
      2],
  },
]
[[rule.part]]
[rule.part.deep]
y = "\\""
'''


def test_keys_are_found_in_every_kind_of_nesting():
    lines = lines_of_keys(TRICKY)
    assert ("not",) not in lines
    assert lines["rule", 0, "x"] == 5
    assert lines["rule", 1] == 6
    assert lines["rule", 1, "do", 0, "odd.key"] == lines["rule", 1, "do", 0, "when"] == 8
    assert lines["rule", 1, "do", 1, "inner", "dotted", 1] == 11
    assert lines["rule", 1, "part", 0, "deep", "y"] == 16


def paths_in(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield (*path, key)
        yield from paths_in(item, (*path, key))


def test_every_key_of_every_sample_has_a_line():
    files = [file for file in bundled_games().values() if file.suffix == ".toml"]
    for text in [TRICKY, *(file.read_text(encoding="utf-8") for file in files)]:
        assert set(lines_of_keys(text)) == set(paths_in(tomli.loads(text)))
