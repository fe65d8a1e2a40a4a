"""Plays the animation on standard input with Pillow: one line of JSON, then every stored frame as RGBA bytes."""

import io
import json
import sys

from PIL import Image, ImageSequence

image = Image.open(io.BytesIO(sys.stdin.buffer.read()))
loop = image.info.get("loop")
frames, delays = [], []
for frame in ImageSequence.Iterator(image):
    frames.append(frame.convert("RGBA").convert("RGBa").tobytes("raw", "BGRa"))
    delays.append(frame.info.get("duration", 0))
facts = {"width": image.width, "height": image.height, "loop": loop, "delays": delays}
sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n" + b"".join(frames))
