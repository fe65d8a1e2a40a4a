"""Takumi, a renderer of HTML written in Rust. It draws the stills only."""

from pathlib import Path

import page
from takumi_py import FontResource, ImageResource, Renderer
from work import BOLD, REGULAR, Job, title

job = Job.from_arguments()
renderer = Renderer(load_default_fonts=False)
for weight, path in {400: REGULAR, 700: BOLD}.items():
    renderer.register_font(FontResource(Path(path).read_bytes(), name="Inter", weight=weight))


def draw(index: int) -> bytes:
    address = f"memory://{job.photo(index)}"
    photo = ImageResource(address, job.photo(index).read_bytes())
    html = page.still(address, title(index))
    return renderer.render_html(html, stylesheets=[page.STILL_STYLE], images=[photo], width=1200, height=630)


job.run(draw)
