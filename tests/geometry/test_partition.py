import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ecsgame import Polygon
from ecsgame.geometry.partition import as_rectangle, convex_parts, join_convex, join_pieces, ring_of

pytestmark = pytest.mark.compiled_only

# A coarse grid makes repeated, collinear and touching corners common.
grid_points = st.tuples(st.integers(0, 5), st.integers(0, 5))


@settings(max_examples=400)
@example([(4, 1), (4, 0), (0, 1), (2, 1), (1, 1), (3, 2)])
@given(st.lists(grid_points, min_size=3, max_size=9))
def test_convex_parts_cover_a_polygon_exactly(points):
    whole = shapely.Polygon(points)
    parts = [shapely.Polygon(Polygon(part).corners) for part in convex_parts(points)]
    if whole.is_valid:
        assert sum(part.area for part in parts) == pytest.approx(whole.area)
        assert shapely.union_all(parts).equals(whole)


def test_a_convex_polygon_stays_whole_and_an_l_takes_two_parts():
    assert len(convex_parts([(0, 0), (0, 2), (1, 3), (2, 2), (2, 0), (1, 0)])) == 1
    assert len(convex_parts([(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (0, 2)])) == 2


@pytest.mark.parametrize("points", [[(0, 0)], [(0, 0), (1, 1), (2, 2)], [(0, 0), (4, 4), (4, 0), (0, 2)]])
def test_a_flat_or_crossed_polygon_has_no_parts(points):
    assert convex_parts(points) == []


def test_the_two_halves_of_a_gentle_slope_become_one_triangle():
    low, high = ((0, 2), (2, 1), (2, 2)), ((2, 1), (4, 0), (4, 2), (2, 2))
    assert [set(ring) for ring in join_convex([low, high])] == [{(0, 2), (4, 0), (4, 2)}]


@given(st.sets(grid_points, min_size=1))
def test_joined_cells_cover_the_same_ground_and_no_floor_has_a_seam(cells):
    joined = map(as_rectangle, join_pieces([(x, y, x + 1, y + 1) for x, y in cells], []))
    owners = [((x, y), piece) for piece in joined for x in range(*piece[::2]) for y in range(*piece[1::2])]
    owner = dict(owners)
    assert len(owners) == len(cells)
    assert set(owner) == cells
    assert all(owner[x, y] == owner[x + 1, y] for x, y in cells if (x + 1, y) in cells)


def test_rows_stack_only_when_asked():
    rows = [(0, 0, 2, 1), (0, 1, 2, 2)]
    assert join_pieces(rows, []) == [ring_of((0, 0, 2, 2))]
    assert join_pieces(rows, [], stack=False) == list(map(ring_of, rows))


def test_a_hill_of_slopes_and_blocks_becomes_one_triangle():
    blocks = [(x, y, x + 1, y + 1) for y in range(3) for x in range(-y, y)]
    slopes = [((-y - 1, y + 1), (-y, y), (-y, y + 1)) for y in range(3)]
    slopes += [((y, y), (y + 1, y + 1), (y, y + 1)) for y in range(3)]
    assert [set(ring) for ring in join_pieces(blocks, slopes)] == [{(0, 0), (3, 3), (-3, 3)}]
