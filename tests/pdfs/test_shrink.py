import io
import os
import struct
import zlib

import pytest
from PIL import Image
from PIL.ExifTags import IFD, Base
from reportlab.lib.utils import ImageReader

from tests.pdfs.files import BLUE, PROFILE, RED, colour_at, noise, pdf, photo, scan, stored, texts


def test_a_copy_is_upright_in_the_same_colours_and_without_its_location(workspace):
    before = workspace.make({"a.jpg": photo(orientation=6)}).tree()
    ran = workspace.sayso("shrink", "a.jpg", "--width", "40")
    with Image.open("a_small.jpg") as copy:
        assert copy.size == (40, 60)
        assert (colour_at(copy, 0.5, 0.2), colour_at(copy, 0.5, 0.8)) == (RED, BLUE)
        assert copy.info["icc_profile"] == PROFILE
        assert not {IFD.GPSInfo, Base.Orientation} & copy.getexif().keys()
        assert copy.getexif().get_ifd(IFD.Exif)[Base.DateTimeOriginal] == "2025:05:03 14:15:22"
    [sizes] = ran.data["files"]
    assert (sizes["before"], sizes["after"]) == tuple(
        map(os.path.getsize, ["a.jpg", "a_small.jpg"])
    )
    workspace.sayso("undo")
    assert workspace.tree() == before


def test_a_photo_that_is_small_enough_loses_its_location_and_no_pixel(workspace):
    workspace.make({"a.jpg": photo(orientation=6)})
    workspace.sayso("shrink", "a.jpg", "--max-size", "1MB", "-d", "out")
    assert b"SECRET-DATUM" not in workspace.tree()["out/a.jpg"]
    with Image.open("a.jpg") as original, Image.open("out/a.jpg") as copy:
        assert (copy.tobytes(), copy.getexif()[Base.Orientation]) == (original.tobytes(), 6)


@pytest.mark.parametrize(("option", "measure"), [("--max-size", max), ("--total-size", sum)])
def test_a_size_is_met(workspace, option, measure):
    pixels = noise(800, 600)
    workspace.make({"a.jpg": photo(pixels), "b.png": stored(pixels, "PNG"), "c.pdf": scan("c")})
    assert workspace.sayso("shrink", ".", option, "90KB", "-d", "out").code == 0
    sizes = [entry.stat().st_size for entry in os.scandir("out")]
    assert len(sizes) == 3
    assert 45 * 1024 < measure(sizes) <= 90 * 1024


@pytest.mark.parametrize("limit", [[], ["--width", "790"], ["--width", "5000"]])
def test_no_copy_is_larger_than_its_original(workspace, limit):
    stripes = Image.frombytes("1", (800, 600), b"\xaa" * 60_000)
    workspace.make({"a.jpg": stored(noise(800, 600), quality=20), "b.png": stored(stripes, "PNG")})
    ran = workspace.sayso("shrink", ".", *limit, "-d", "out")
    assert len(ran.data["files"]) + ran.rules.count("shrink.out_of_reach") == 2
    for file in ran.data["files"]:
        assert os.path.getsize(file["output"].lstrip("/")) <= file["before"]


def test_a_photo_with_a_video_after_it_is_not_called_small_enough(workspace):
    picture = io.BytesIO()
    Image.new("RGB", (60, 40), "teal").save(picture, "JPEG")
    workspace.make({"moving.jpg": picture.getvalue() + bytes(500_000)})
    workspace.sayso("shrink", "moving.jpg", "--max-size", "100KB")
    assert os.path.getsize("moving_small.jpg") < 100_000


def test_transparency_stays(workspace):
    logo = noise(400, 400).convert("RGBA")
    logo.paste((0, 0, 0, 0), (0, 0, 200, 400))
    workspace.make({"a.png": stored(logo, "PNG")})
    workspace.sayso("shrink", "a.png", "--max-size", "30KB")
    with Image.open("a_small.png") as copy:
        assert copy.convert("RGBA").getpixel((0, 0))[3] == 0


def test_a_pdf_keeps_its_text_and_loses_its_photos_location(workspace):
    workspace.make({"a.pdf": scan("first", "second")})
    workspace.sayso("shrink", "a.pdf", "-o", "b.pdf")
    assert texts("b.pdf") == ["first", "second"]
    assert os.path.getsize("b.pdf") < os.path.getsize("a.pdf") / 3
    workspace.sayso("shrink", "a.pdf", "--max-size", "9MB", "-o", "c.pdf")
    made = workspace.tree()["c.pdf"]
    assert b"JFIF" in made
    assert b"SECRET-DATUM" not in made


@pytest.mark.parametrize("limit", [[], ["--max-size", "9MB"]])
def test_a_photo_that_is_too_small_to_shrink_loses_its_location_too(workspace, limit):
    picture = ImageReader(io.BytesIO(photo()))
    workspace.make({"a.pdf": pdf("a", each=lambda canvas, _: canvas.drawImage(picture, 72, 300))})
    workspace.sayso("shrink", "a.pdf", *limit, "-o", "b.pdf")
    made = workspace.tree()["b.pdf"]
    assert (b"JFIF" in made, b"SECRET-DATUM" in made) == (True, False)


@pytest.mark.parametrize("name", ["a.jpg", "a.pdf"])
def test_a_limit_that_cannot_be_met_is_said(workspace, name):
    files = {"a.jpg": photo(noise(800, 600)), "a.pdf": pdf(*map(str, range(40)))}
    before = workspace.make(files).tree()
    ran = workspace.sayso("shrink", name, "--max-size", "1KB")
    assert (ran.rules, workspace.tree()) == (["shrink.out_of_reach"], before)


def test_bad_pictures_are_named_and_the_rest_go_on(workspace):
    small = stored(Image.new("1", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + small[24:29]
    huge = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    good = photo(noise(400, 400))
    workspace.make({"good.jpg": good, "half.jpg": good[: len(good) // 2], "huge.png": huge})
    ran = workspace.sayso("shrink", ".", "--width", "100", "-d", "out")
    assert ran.code == 1
    assert {"input.damaged", "input.too_large"} <= set(ran.rules)
    assert os.listdir("out") == ["good.jpg"]


@pytest.mark.parametrize("folder", ["new/", "old"])
def test_a_folder_after_o_gets_the_copy(workspace, folder):
    workspace.make({"a.jpg": photo(), "old/": ""})
    workspace.sayso("shrink", "a.jpg", "--width", "40", "-o", folder)
    assert os.listdir(folder) == ["a.jpg"]
