"""Writes the images that the decoding tests read into the current folder, with Pillow and ImageMagick."""

import random
import struct
import subprocess

from PIL import Image

D50 = (0.9642, 1.0, 0.8249)


def fixed(*values: float) -> bytes:
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


def profile(kind: bytes, space: bytes, connection: bytes, tags: dict[bytes, bytes]) -> bytes:
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed(*D50), **tags}
    start = 132 + 12 * len(tags)
    table, data = b"", b""
    for name, body in tags.items():
        table += name + struct.pack(">II", start + len(data), len(body))
        data += body + bytes(-len(body) % 4)
    header = struct.pack(">III", start + len(data), 0, 0x02400000) + kind + space + connection + bytes(12) + b"acsp"
    return (header.ljust(68, b"\0") + fixed(*D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + data


def curve(*parameters: float) -> bytes:
    return b"para\0\0\0\0" + struct.pack(">HH", 0 if len(parameters) == 1 else 3, 0) + fixed(*parameters)


def rgb_profile(tone: bytes, *primaries: tuple[float, float, float]) -> bytes:
    tags = {}
    for name, primary in zip((b"r", b"g", b"b"), primaries, strict=True):
        tags[name + b"XYZ"] = b"XYZ \0\0\0\0" + fixed(*primary)
        tags[name + b"TRC"] = tone
    return profile(b"mntr", b"RGB ", b"XYZ ", tags)


def black_ink_profile() -> bytes:
    """A press on which only black ink shows, so that using the profile and ignoring it differ plainly."""
    ramp = bytes(range(256))
    corners = bytes([255, 128, 128, 0, 128, 128]) * 8
    table = b"mft1\0\0\0\0" + bytes([4, 3, 2, 0]) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * 4 + corners + ramp * 3
    return profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": table})


SRGB_TONE = curve(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
P3 = rgb_profile(SRGB_TONE, (0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841))
ADOBE = rgb_profile(curve(563 / 256), (0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446))
LINEAR_GRAY = profile(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": curve(1.0)})


def flat(mode: str, color: int | tuple[int, ...]) -> Image.Image:
    return Image.new(mode, (16, 16), color)


for suffix in ("jpg", "png", "webp"):
    best = {"quality": 100, "lossless": True}
    flat("RGB", (234, 51, 35)).save(f"p3.{suffix}", icc_profile=P3, **best)
    flat("RGB", (144, 255, 60)).save(f"adobe.{suffix}", icc_profile=ADOBE, **best)
    # Stored 48 wide, with a red top left corner.
    marked = Image.new("RGB", (48, 32), "white")
    marked.paste("red", (0, 0, 16, 16))
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        marked.save(f"turned{orientation}.{suffix}", exif=exif.tobytes(), **best)

flat("RGBA", (234, 51, 35, 128)).save("p3-alpha.png", icc_profile=P3)
flat("RGB", (1, 2, 3)).save("bad-profile.jpg", icc_profile=b"not a profile" * 20)
flat("L", 128).save("gray.jpg")
flat("L", 128).save("linear-gray.jpg", icc_profile=LINEAR_GRAY)
flat("L", 128).save("linear-gray.png", icc_profile=LINEAR_GRAY)
flat("RGB", (200, 100, 50)).save("progressive.jpg", progressive=True, quality=100)
flat("CMYK", (0, 255, 255, 55)).save("cmyk.jpg", quality=100)
flat("CMYK", (0, 255, 255, 0)).save("cmyk-profile.jpg", quality=100, icc_profile=black_ink_profile())
flat("CMYK", (0, 255, 255, 55)).save("cmyk.tiff")
subprocess.run(["convert", "cmyk.tiff", "-quality", "100", "ycck.jpg"], check=True)
flat("RGBA", (200, 100, 50, 128)).save("alpha.webp", lossless=True)
flat("RGBA", (200, 100, 50, 128)).save("lossy-alpha.webp", quality=100)
flat("RGB", (0, 0, 0)).save("black.bmp")
flat("RGB", (0, 0, 0)).save("black.pdf")

first = Image.new("RGBA", (20, 20))
first.paste("red", (4, 6, 12, 18))
for suffix in ("gif", "webp"):
    first.save(f"animated.{suffix}", save_all=True, append_images=[Image.new("RGBA", (20, 20), "blue")], lossless=True)

noise = Image.frombytes("RGB", (67, 45), random.Random(1).randbytes(67 * 45 * 3))
for name in ("noise.png", "noise.jpg", "noise.webp", "noise.gif"):
    noise.save(name)
noise.save("noise-progressive.jpg", progressive=True)
noise.convert("P").save("noise-palette.png")
noise.save("noise-animated.gif", save_all=True, append_images=[noise.rotate(180)])
subprocess.run(["convert", "noise.gif", "-interlace", "GIF", "interlaced.gif"], check=True)

stripes = Image.frombytes("L", (800, 400), bytes([0, 255]) * 160_000).convert("RGB")
stripes.save("stripes.jpg", quality=95)
stripes.save("stripes.webp", lossless=True)
