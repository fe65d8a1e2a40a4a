"""Plain Cairo, with unchanged layers drawn once. Cairo has no perspective, so a flip is drawn in columns."""

import math

import cairo
from PIL import Image, ImageDraw, ImageFilter
from work import BYLINE, CENTER, MARGIN, NAME, PERSPECTIVE, SERIES, SPRITE, Job, Pose, title

Box = tuple[int, int, int, int, int]  # x, y, width, height, radius
job = Job.from_arguments()
surface = cairo.ImageSurface(cairo.FORMAT_RGB24, *job.size)


def rgb(color: int) -> list[float]:
    return [channel / 255 for channel in color.to_bytes(3, "big")]


def outline(context: cairo.Context, box: Box) -> None:
    x, y, width, height, radius = box
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    context.new_path()
    for quarter, center in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)]):
        context.arc(*center, radius, quarter * math.pi / 2, (quarter + 1) * math.pi / 2)


def draw_shadow(context: cairo.Context, size: tuple[int, int], box: Box, sigma: int, opacity: float) -> None:
    x, y, width, height, radius = box
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((x, y, x + width - 1, y + height - 1), radius, 255)
    soft = bytearray(mask.filter(ImageFilter.GaussianBlur(sigma)).tobytes())
    context.set_source_rgba(0, 0, 0, opacity)
    context.mask_surface(cairo.ImageSurface.create_for_data(soft, cairo.FORMAT_A8, *size))


def draw_brand(context: cairo.Context, width: int, height: int) -> None:
    gradient = cairo.LinearGradient(0, 0, width, height)
    gradient.add_color_stop_rgb(0, *rgb(0x4F46E5))
    gradient.add_color_stop_rgb(1, *rgb(0xEC4899))
    context.set_source(gradient)
    context.paint()


def draw_photo(context: cairo.Context, index: int, box: Box) -> None:
    photo = Image.open(job.photo(index))
    x, y, width, height, _ = box
    scale = max(width / photo.width, height / photo.height)
    pixels = cairo.ImageSurface.create_for_data(
        bytearray(photo.tobytes("raw", "BGRX")), cairo.FORMAT_RGB24, *photo.size
    )
    context.save()
    outline(context, box)
    context.clip()
    context.translate(x + width / 2, y + height / 2)
    context.scale(scale, scale)
    context.set_source_surface(pixels, -photo.width / 2, -photo.height / 2)
    context.get_source().set_extend(cairo.EXTEND_PAD)
    context.paint()
    context.restore()


def draw_text(context: cairo.Context, text: str, x: int, y: int, size: int, color: int) -> None:
    """Wraps at 530 points, with the first baseline at y."""
    weight = cairo.FONT_WEIGHT_BOLD if size > 40 else cairo.FONT_WEIGHT_NORMAL
    context.select_font_face("Inter", cairo.FONT_SLANT_NORMAL, weight)
    context.set_font_size(size)
    context.set_source_rgb(*rgb(color))
    context.move_to(x, y)
    for word in text.split():
        if context.get_current_point()[0] + context.text_extents(word).x_advance > x + 530:
            y += 68
            context.move_to(x, y)
        context.show_text(word + " ")


def stills() -> None:
    base, frame = surface.create_similar_image(cairo.FORMAT_RGB24, *job.size), (120, 115, 400, 400, 20)
    context = cairo.Context(base)
    draw_brand(context, *job.size)
    draw_shadow(context, job.size, (60, 71, 1080, 520, 32), 20, 0.35)
    outline(context, (60, 55, 1080, 520, 32))
    context.set_source_rgb(1, 1, 1)
    context.fill()
    draw_text(context, BYLINE, 568, 495, 26, 0x6B7280)
    if job.case == "cards":
        draw_photo(context, 0, frame)

    def draw(index: int) -> bytes:
        context = cairo.Context(surface)
        context.set_source_surface(base)
        context.paint()
        if job.case == "photos":
            draw_photo(context, index, frame)
        draw_text(context, title(index), 568, 189, 56, 0x111827)
        return job.encode(surface.get_data(), "BGRX")

    job.run(draw)


def sprite(is_back: bool) -> cairo.SurfacePattern:
    own = cairo.ImageSurface(cairo.FORMAT_ARGB32, *SPRITE)
    context = cairo.Context(own)
    draw_shadow(context, SPRITE, (MARGIN[0], MARGIN[1] + 12, 600, 840, 36), 16, 0.3)
    context.translate(*MARGIN)
    outline(context, (0, 0, 600, 840, 36))
    context.clip()
    if is_back:
        draw_brand(context, 600, 840)
        context.set_source_rgba(1, 1, 1, 0.267)
        for dot in range(15 * 21):
            context.arc(20 + dot % 15 * 40, 20 + dot // 15 * 40, 8, 0, math.tau)
            context.fill()
    else:
        draw_photo(context, 0, (0, 0, 600, 840, 0))
        fade = cairo.LinearGradient(0, 600, 0, 840)
        fade.add_color_stop_rgba(0, 0, 0, 0, 0)
        fade.add_color_stop_rgba(1, 0, 0, 0, 0.867)
        context.set_source(fade)
        context.paint()
        draw_text(context, NAME, 40, 746, 48, 0xFFFFFF)
        draw_text(context, SERIES, 40, 793, 28, 0xE5E7EB)
    pattern = cairo.SurfacePattern(own)
    pattern.set_filter(cairo.FILTER_BILINEAR)
    return pattern


def draw_turned(context: cairo.Context, pattern: cairo.SurfacePattern, turn: float) -> None:
    cosine, depth, half = math.cos(turn), math.sin(turn) / PERSPECTIVE, SPRITE[0] / 2
    for x in range(round(-half * cosine / (1 - depth * half)), round(half * cosine / (1 + depth * half))):
        across = (x + 0.5) / (cosine - depth * (x + 0.5))
        pattern.set_matrix(cairo.Matrix(yy=1 + depth * across, x0=across + half - x - 0.5, y0=SPRITE[1] / 2))
        context.set_source(pattern)
        context.rectangle(x, -CENTER[1], 1, job.size[1])
        context.fill()


def draw_pose(pattern: cairo.SurfacePattern, pose: Pose) -> None:
    context = cairo.Context(surface)
    context.translate(CENTER[0] + pose.x, CENTER[1])
    if job.case == "flip":
        return draw_turned(context, pattern, pose.turn)
    context.rotate(math.radians(pose.rotation))
    context.scale(pose.scale, pose.scale)
    context.translate(-SPRITE[0] / 2, -SPRITE[1] / 2)
    context.set_source(pattern)
    context.paint_with_alpha(pose.opacity)


def animation() -> None:
    sprites = [sprite(is_back) for is_back in job.sides]

    def draw(index: int) -> bytes:
        context = cairo.Context(surface)
        context.set_source_rgb(*rgb(0xF3F4F6))
        context.paint()
        for pose in job.poses(index):
            draw_pose(sprites[pose.is_back], pose)
        return job.encode(surface.get_data(), "BGRX")

    job.run(draw)


stills() if job.is_still else animation()
