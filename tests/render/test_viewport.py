import pytest

from ecsgame.render.viewport import letterbox, opening_scale


def test_a_wider_window_gets_bars_at_the_sides():
    viewport = letterbox((800, 600), (1600, 900))
    assert viewport.to_picture(200, 0) == (0, 0)
    assert viewport.to_picture(800, 450) == (400, 300)


def test_a_taller_window_gets_bars_above_and_below():
    assert letterbox((800, 600), (400, 900)) == (0, 300, 0.5)


def test_pixel_art_is_enlarged_by_a_whole_number():
    assert letterbox((320, 180), (1100, 700), whole_pixels=True) == (70, 80, 3)


def test_a_minimised_window_still_has_a_scale():
    assert letterbox((800, 600), (0, 0)).scale > 0


@pytest.mark.parametrize(
    ("game", "screen", "density", "pixel_art", "scale"),
    [
        ((800, 600), (1920, 1080), 1, False, 1),
        ((800, 600), (3840, 2160), 2, False, 2),
        ((500, 768), (1366, 768), 1, False, 0.9),
        ((320, 180), (1920, 1080), 1, True, 4),
    ],
)
def test_a_window_opens_at_the_screen_s_density_if_it_fits(game, screen, density, pixel_art, scale):
    assert opening_scale(game, screen, density, pixel_art) == pytest.approx(scale)
