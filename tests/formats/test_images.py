import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageOps

from ecsgame.formats.images import image_size, open_image

GREY, RGB, GREY_ALPHA, RGBA = 0, 2, 4, 6


def write_png(path, color_type, depth, row, clear=()):
    """Two pixels wide. Pillow cannot write most depths."""
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", 2, 1, depth, color_type, 0, 0, 0))]
    if clear:
        chunks.append((b"tRNS", struct.pack(f">{len(clear)}H", *clear)))
    chunks += [(b"IDAT", zlib.compress(b"\0" + bytes.fromhex(row))), (b"IEND", b"")]
    body = (len(it).to_bytes(4) + kind + it + zlib.crc32(kind + it).to_bytes(4) for kind, it in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(body))
    return path


@pytest.mark.parametrize(
    ("color_type", "depth", "row", "clear", "pixels"),
    [
        (GREY, 16, "8000 ffff", (), "808080ff ffffffff"),
        (GREY, 16, "8000 8001", (0x8000,), "80808000 808080ff"),
        (GREY, 8, "80 40", (0x80,), "80808000 404040ff"),
        (GREY, 4, "5f", (5,), "55555500 ffffffff"),
        (GREY, 2, "70", (1,), "55555500 ffffffff"),
        (GREY, 1, "80", (1,), "ffffff00 000000ff"),
        (GREY_ALPHA, 16, "8000 4000 ffff ffff", (), "80808040 ffffffff"),
        (RGB, 16, "8001 4002 2003 0100 0200 0300", (0x8001, 0x4002, 0x2003), "80402000 010203ff"),
        (RGBA, 16, "8000 4000 2000 1000 0000 0000 0000 ffff", (), "80402010 000000ff"),
    ],
)
def test_a_png_of_any_depth_keeps_its_shades_and_transparency(
    tmp_path, color_type, depth, row, clear, pixels
):
    picture = open_image(write_png(tmp_path / "a.png", color_type, depth, row, clear))
    assert picture.tobytes() == bytes.fromhex(pixels)


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [("jpg", "CMYK"), ("jpg", "L"), ("gif", "P"), ("bmp", "P"), ("tga", "LA"), ("tga", "P")],
)
def test_other_modes_keep_their_shade(tmp_path, suffix, mode):
    Image.new("RGB", (8, 8), (102, 102, 102)).convert(mode).save(path := tmp_path / f"a.{suffix}")
    assert open_image(path).getpixel((3, 3)) == pytest.approx((102, 102, 102, 255), abs=1)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
@pytest.mark.parametrize("orientation", range(10))
def test_a_photo_is_set_upright(tmp_path, suffix, orientation):
    photo, exif = Image.new("RGB", (32, 16)), Image.Exif()
    photo.paste("red", (0, 0, 8, 8))
    exif[ExifTags.Base.Orientation] = orientation
    photo.save(path := tmp_path / f"a.{suffix}", exif=exif)
    with Image.open(path) as stored:
        upright = ImageOps.exif_transpose(stored).convert("RGBA")
    assert image_size(path) == open_image(path).size == ((16, 32) if 5 <= orientation <= 8 else (32, 16))
    assert open_image(path).tobytes() == upright.tobytes()


@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\xff", b"Exif\0\0II*\0\xff\xff\0\0"])
@pytest.mark.parametrize("suffix", ["jpg", "png"])
def test_damaged_exif_does_not_spoil_a_picture(tmp_path, suffix, exif):
    Image.new("RGB", (4, 2)).save(path := tmp_path / f"a.{suffix}", exif=exif)
    assert image_size(path) == open_image(path).size == (4, 2)
