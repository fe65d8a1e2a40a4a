"""Writes images in the rarer formats, and whole ones with faults outside their pixels, into the current folder."""

import io
import random
import struct
import subprocess
import zlib
from pathlib import Path

from PIL import Image


def encoded(image: Image.Image, kind: str, **options: object) -> bytes:
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def write(name: str, data: bytes) -> None:
    Path(name).write_bytes(data)


def run(command: str) -> None:
    subprocess.run(command.split(), check=True, capture_output=True)


def chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


noise = Image.frombytes("RGB", (67, 45), random.Random(1).randbytes(67 * 45 * 3))
stray = bytes(range(1, 33))
trailer = b"phone trailer " * 20 + b"\xff\x8c" + bytes(200)

# "a.b.jpg" has all the pixels of "a.jpg".
write("baseline.jpg", encoded(noise, "JPEG"))
write("progressive.jpg", encoded(noise, "JPEG", progressive=True))
run("jpegtran -restart 1 -outfile restarts.jpg baseline.jpg")
for name in ("baseline", "progressive", "restarts"):
    jpeg = Path(f"{name}.jpg").read_bytes()
    write(f"{name}.stray.jpg", jpeg[:-2] + stray + jpeg[-2:])
    write(f"{name}.no-end.jpg", jpeg[:-2])
    write(f"{name}.trailer.jpg", jpeg[:-2] + trailer)
at = jpeg.index(b"\xff\xd1", jpeg.index(b"\xff\xda"))
write("restarts.stray-inside.jpg", jpeg[:at] + stray + jpeg[at:])
write("baseline.bad-profile.jpg", encoded(noise, "JPEG", icc_profile=b"not a profile" * 20))
half = encoded(noise, "JPEG", icc_profile=bytes(200)).replace(b"ICC_PROFILE\0\1\1", b"ICC_PROFILE\0\1\2")
write("baseline.half-profile.jpg", half)
jpeg = Path("progressive.jpg").read_bytes()
write("last-scan-missing.jpg", jpeg[: jpeg.rindex(b"\xff\xc4")])

for name, image in (("rgb", noise), ("palette", noise.convert("P"))):
    png = encoded(image, "PNG")
    write(f"{name}.png", png)
    write(f"{name}.no-end.png", png[:-12])
    write(f"{name}.trailer.png", png[:-12] + trailer)
    write(f"{name}.bad-end.png", png[:-1] + b"\0")
    write(f"{name}.bad-profile.png", png[:33] + chunk(b"iCCP", b"a\0\0not deflate") + png[33:])
    write(f"{name}.bad-exif.png", png[:33] + chunk(b"eXIf", b"MM")[:-4] + bytes(4) + png[33:])
rows = b"".join(b"\0" + noise.tobytes()[y * 201 : y * 201 + 201] for y in range(45))
head = Path("rgb.png").read_bytes()[:33]
write("rgb.extra-rows.png", head + chunk(b"IDAT", zlib.compress(rows + bytes(202))) + chunk(b"IEND", b""))
write("second-half-missing.png", head + chunk(b"IDAT", zlib.compress(rows)[:4000]))
write("wrong-sum.png", head + chunk(b"IDAT", zlib.compress(rows)[:-4] + bytes(4)) + chunk(b"IEND", b""))

gif = encoded(noise, "GIF")
write("still.gif", gif)
write("still.no-end.gif", gif[:-2])
write("still.trailer.gif", gif[:-1] + trailer)
write("still.webp", encoded(noise, "WEBP"))
webp = encoded(noise, "WEBP", exif=b"MM\0*" + bytes(100))
write("still.cut-exif.webp", webp[:-40])
write("still.bad-exif.webp", webp[:-108] + struct.pack("<I", 1 << 20) + webp[-104:])

red = Image.new("RGB", (16, 16), (200, 40, 40))
png = encoded(red, "PNG")
write("red.png", png)
for name, codes in (("p3", (12, 13)), ("srgb", (1, 13)), ("2020", (9, 13)), ("linear", (1, 8))):
    write(f"{name}.png", png[:33] + chunk(b"cICP", bytes([*codes, 0, 1])) + png[33:])
    run(f"avifenc --min 0 --max 0 --cicp {codes[0]}/{codes[1]}/6 red.png {name}.avif")
run("avifenc --cicp 9/16/9 --depth 10 red.png hdr.avif")
cmyk = encoded(Image.new("CMYK", (16, 16), (0, 255, 255, 55)), "JPEG", quality=100)
write("unmarked-cmyk.jpg", cmyk.replace(b"Adobe", b"Other"))

clear = noise.resize((48, 48)).convert("RGBA")
clear.paste((0, 0, 0, 0), (0, 0, 16, 16))
clear.save("clear.png")
run("avifenc --lossless clear.png clear.avif")
run("avifenc --lossless --crop 4,6,20,30 clear.png cropped.avif")
for angle in range(4):
    for mirror in ("", "0", "1"):
        run(f"avifenc --lossless --irot {angle} {mirror and '--imir'} {mirror} rgb.png turned{angle}{mirror}.avif")
noise.save("rgb.bmp")
noise.convert("1").save("mono.bmp")
run("convert palette.png -compress RLE BMP3:runs.bmp")
run("convert rgb.png BMP2:old.bmp")
run("convert clear.png clear.bmp")
clear.save("png.ico", sizes=[(16, 16), (48, 48), (32, 32)])
clear.save("bmp.ico", sizes=[(16, 16), (48, 48), (32, 32)], bitmap_format="bmp")
