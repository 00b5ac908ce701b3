import io
import os
import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.camera import pictures
from companion.camera.pictures import Photo, decode_picture, load_photo, load_picture
from companion.game.errors import BadInputError
from companion.game.sight import Deal, FaceDown, SeenCard, Sight

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF"]
RED, GREEN, BLUE, WHITE = (0, 0, 255), (0, 255, 0), (255, 0, 0), (255, 255, 255)


def quarters():
    picture = Image.new("RGB", (96, 64), "white")
    for colour, box in (("red", (0, 0, 48, 32)), ("lime", (48, 0, 96, 32)), ("blue", (0, 32, 48, 64))):
        picture.paste(colour, box)
    return picture


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def assert_upright(image):
    assert (image.shape, image.dtype) == ((64, 96, 3), np.uint8)
    found = image[[16, 16, 48, 48], [24, 72, 24, 72]].astype(int)
    assert np.abs(found - [RED, GREEN, BLUE, WHITE]).max() < 20


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_read_under_any_name(kind, tmp_path):
    path = tmp_path / "Spiel é 牌.dat"
    path.write_bytes(saved(quarters(), kind))
    assert_upright(load_picture(path))


T = Image.Transpose
AS_STORED = {2: T.FLIP_LEFT_RIGHT, 3: T.ROTATE_180, 4: T.FLIP_TOP_BOTTOM, 5: T.TRANSPOSE}
AS_STORED |= {6: T.ROTATE_90, 7: T.TRANSVERSE, 8: T.ROTATE_270}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", AS_STORED)
def test_a_sideways_photo_is_turned_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_upright(decode_picture(saved(quarters().transpose(AS_STORED[orientation]), kind, exif=exif.tobytes())))


def test_damaged_exif_does_not_spoil_the_picture():
    assert_upright(decode_picture(saved(quarters(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7fjunk")))


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG"), ("RGBA", "PNG")])
def test_other_colour_modes_keep_their_colours(mode, kind):
    assert_upright(decode_picture(saved(quarters().convert(mode), kind)))


def test_sixteen_bit_colour_is_scaled():
    deep = np.asarray(quarters())[..., ::-1].astype(np.uint16) * 257
    assert_upright(decode_picture(cv2.imencode(".png", deep)[1].tobytes()))


@pytest.mark.parametrize("bits", [8, 12, 16])
def test_deep_grey_is_scaled_not_clipped(bits):
    ramp = np.linspace(0, 2**bits - 1, 256).round().astype(np.uint16)[None]
    image = decode_picture(saved(Image.fromarray(ramp), "PNG"))
    assert image[0, :, 1].tolist() == list(range(256))


@pytest.mark.parametrize("mode", ["RGBA", "LA"])
def test_what_is_transparent_does_not_show(mode):
    picture = quarters().convert(mode)
    picture.putalpha(0)
    assert np.ptp(decode_picture(saved(picture, "PNG"))) == 0


def test_a_48_megapixel_photo_is_read_at_half_its_size(tmp_path):
    (tmp_path / "large.jpg").write_bytes(saved(Image.new("L", (8000, 6000), 200), "JPEG"))
    photo = load_photo(tmp_path / "large.jpg")
    assert (photo.image.shape, photo.size) == ((3000, 4000, 3), (8000, 6000))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
@pytest.mark.parametrize("factor", [2, 4])
def test_a_reduced_photo_is_upright_and_knows_its_size_in_the_file(kind, factor, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT_PIXELS", 96 * 64)
    monkeypatch.setattr(pictures, "_TILE", 40)
    exif, size = Image.Exif(), (96 * factor - 1, 64 * factor - 1)
    exif[0x0112] = 6
    (tmp_path / "large").write_bytes(saved(quarters().resize(size).transpose(AS_STORED[6]), kind, exif=exif.tobytes()))
    photo = load_photo(tmp_path / "large")
    assert_upright(photo.image)
    assert photo.size == size


def test_a_large_webp_may_be_sent_and_a_damaged_one_is_named(monkeypatch, capfd):
    monkeypatch.setattr(pictures, "UPLOAD_MEGABYTES", 8)
    monkeypatch.setattr(pictures, "KEPT_PIXELS", 800 * 600)
    webp = saved(quarters().resize((1600, 1200)), "WEBP")
    assert decode_picture(webp).shape == (600, 800, 3)
    with pytest.raises(BadInputError, match="cut short or damaged"):
        decode_picture(webp[:40] + b"\xff" * (len(webp) - 40))
    assert capfd.readouterr().err == ""


def test_what_is_seen_in_a_reduced_photo_is_given_in_the_files_own_pixels():
    corners = ((1, 2), (3, 2), (3, 5), (1, 5))
    card = SeenCard(1, "5", "H", 1.0, corners)
    sight = Sight((card,), Deal((card,), (card,)), None, (40, 30), (FaceDown(2, corners),))
    large = Photo(None, (80, 60)).enlarged(sight)
    placed = (*large.cards, *large.deal.target_cards, *large.deal.hand_cards, *large.face_down)
    assert {one.corners for one in placed} == {((2, 4), (6, 4), (6, 10), (2, 10))} and large.size == (80, 60)
    assert Photo(None, (40, 30)).enlarged(sight) == sight


def test_an_upload_is_refused_if_decoding_it_would_take_too_much_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(pictures, "UPLOAD_MEGABYTES", 4)
    picture = Image.new("RGB", (1600, 1200))
    assert decode_picture(saved(picture, "JPEG")).shape == (1200, 1600, 3)
    for costly in (saved(picture, "JPEG", progressive=True), saved(picture, "TIFF")):
        with pytest.raises(BadInputError, match="send a smaller one, or an ordinary JPEG"):
            decode_picture(costly)
        (tmp_path / "file").write_bytes(costly)
        assert load_picture(tmp_path / "file").shape == (1200, 1600, 3)


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_past_100_megapixels_the_header_alone_is_refused(side):
    png = bytearray(saved(quarters(), "PNG"))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(BadInputError, match="over 100 megapixels"):
        decode_picture(bytes(png))


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("kept", [0.1, 0.6])
def test_a_truncated_file_is_named(kind, kept, capfd):
    data = saved(Image.effect_noise((96, 64), 60).convert("RGB"), kind)
    with pytest.raises(BadInputError, match=r"^deal\.x is cut short"):
        decode_picture(data[: int(len(data) * kept)], "deal.x")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no file called"), (b"", "is empty"), (b"J J 6 8 Q 10 10\n", "is not a picture")]
)
def test_what_is_no_picture_is_named(tmp_path, content, cause):
    path = tmp_path / "deal.jpg"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadInputError, match=cause) as refusal:
        load_picture(path)
    assert str(path) in str(refusal.value)


def test_a_folder_is_named(tmp_path):
    with pytest.raises(BadInputError, match="is a folder"):
        load_picture(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_picture_can_come_through_a_pipe():
    out, into = os.pipe()
    os.write(into, saved(quarters(), "PNG"))
    os.close(into)
    assert_upright(load_picture(f"/dev/fd/{out}"))
    os.close(out)


@settings(max_examples=150)
@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF"]), st.floats(0, 1, exclude_max=True), st.integers(0, 255))
def test_a_damaged_byte_gives_a_picture_or_a_sentence(kind, where, byte):
    data = bytearray(saved(quarters(), kind))
    data[int(where * len(data))] = byte
    try:
        assert decode_picture(bytes(data), "deal").shape[2] == 3
    except BadInputError as refusal:
        assert str(refusal).startswith("deal ")
