"""Skia on the CPU, with the layers that do not change drawn once."""

import math

import numpy
import skia
from work import BOLD, BYLINE, CENTER, MARGIN, NAME, PERSPECTIVE, REGULAR, SERIES, SPRITE, Job, title

job = Job.from_arguments()
# Skia draws straight into this, so the encoder needs no copy.
pixels = numpy.zeros((job.size[1], job.size[0], 4), numpy.uint8)
surface = skia.Surface(pixels, skia.kBGRA_8888_ColorType, skia.kOpaque_AlphaType)
SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear)
BRAND = [0xFF4F46E5, 0xFFEC4899]


def font(path: str, size: int) -> skia.Font:
    result = skia.Font(skia.Typeface.MakeFromFile(path), size)
    result.setSubpixel(True)
    result.setHinting(skia.FontHinting.kNone)
    return result


def solid(color: int) -> skia.Paint:
    return skia.Paint(Color=color, AntiAlias=True)


def blurred(color: int, sigma: float) -> skia.Paint:
    return skia.Paint(Color=color, MaskFilter=skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, sigma))


def gradient(start: tuple[int, int], end: tuple[int, int], colors: list[int]) -> skia.Paint:
    return skia.Paint(Shader=skia.GradientShader.MakeLinear([start, end], colors))


def rounded(x: int, y: int, width: int, height: int, radius: int) -> skia.RRect:
    return skia.RRect.MakeRectXY(skia.Rect.MakeXYWH(x, y, width, height), radius, radius)


def draw_photo(canvas: skia.Canvas, index: int, box: skia.RRect) -> None:
    photo = skia.Image.open(str(job.photo(index)))
    step = min(photo.width() / box.width(), photo.height() / box.height())
    width, height = box.width() * step, box.height() * step
    crop = skia.Rect.MakeXYWH((photo.width() - width) / 2, (photo.height() - height) / 2, width, height)
    with skia.AutoCanvasRestore(canvas):
        canvas.clipRRect(box, True)
        canvas.drawImageRect(photo, crop, box.rect(), SMOOTH)


def finish() -> bytes:
    return job.encode(pixels.data, "BGRX")


def stills() -> None:
    canvas, heading, frame = surface.getCanvas(), font(BOLD, 56), rounded(120, 115, 400, 400, 20)
    canvas.drawPaint(gradient((0, 0), job.size, BRAND))
    canvas.drawRRect(rounded(60, 71, 1080, 520, 32), blurred(0x59000000, 20))
    canvas.drawRRect(rounded(60, 55, 1080, 520, 32), solid(0xFFFFFFFF))
    canvas.drawString(BYLINE, 568, 495, font(REGULAR, 26), solid(0xFF6B7280))
    if job.case == "cards":
        draw_photo(canvas, 0, frame)
    base = surface.makeImageSnapshot()

    def draw(index: int) -> bytes:
        canvas.drawImage(base, 0, 0)
        if job.case == "photos":
            draw_photo(canvas, index, frame)
        lines = [""]
        for word in title(index).split():
            if heading.measureText(lines[-1] + word) > 530:
                lines.append("")
            lines[-1] += word + " "
        for number, line in enumerate(lines):
            canvas.drawString(line, 568, 189 + 68 * number, heading, solid(0xFF111827))
        return finish()

    job.run(draw)


def sprite(is_back: bool) -> skia.Image:
    own = skia.Surface(*SPRITE)
    canvas, outline = own.getCanvas(), rounded(0, 0, 600, 840, 36)
    canvas.translate(*MARGIN)
    canvas.drawRRect(rounded(0, 12, 600, 840, 36), blurred(0x4D000000, 16))
    canvas.clipRRect(outline, True)
    if is_back:
        canvas.drawPaint(gradient((0, 0), (600, 840), BRAND))
        for dot in range(15 * 21):
            canvas.drawCircle(20 + dot % 15 * 40, 20 + dot // 15 * 40, 8, solid(0x44FFFFFF))
    else:
        draw_photo(canvas, 0, outline)
        canvas.drawRect(skia.Rect(0, 600, 600, 840), gradient((0, 600), (0, 840), [0, 0xDD000000]))
        canvas.drawString(NAME, 40, 746, font(BOLD, 48), solid(0xFFFFFFFF))
        canvas.drawString(SERIES, 40, 793, font(REGULAR, 28), solid(0xFFE5E7EB))
    return own.makeImageSnapshot()


def animation() -> None:
    canvas, sprites = surface.getCanvas(), [sprite(is_back) for is_back in job.sides]

    def draw(index: int) -> bytes:
        canvas.clear(0xFFF3F4F6)
        for pose in job.poses(index):
            with skia.AutoCanvasRestore(canvas):
                canvas.translate(CENTER[0] + pose.x, CENTER[1])
                canvas.rotate(pose.rotation)
                canvas.scale(pose.scale, pose.scale)
                depth = math.sin(pose.turn) / PERSPECTIVE
                canvas.concat(skia.Matrix.MakeAll(math.cos(pose.turn), 0, 0, 0, 1, 0, depth, 0, 1))
                fade = skia.Paint(Alphaf=pose.opacity)
                canvas.drawImage(sprites[pose.is_back], -SPRITE[0] / 2, -SPRITE[1] / 2, SMOOTH, fade)
        return finish()

    job.run(draw)


stills() if job.is_still else animation()
