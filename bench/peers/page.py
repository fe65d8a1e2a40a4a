"""The scenes as HTML and CSS, for Chromium and Takumi."""

from work import BYLINE, NAME, PERSPECTIVE, SERIES

STILL_STYLE = """
.canvas { position: relative; width: 1200px; height: 630px; font-family: Inter;
          background-image: linear-gradient(117.7deg, #4f46e5, #ec4899) }
.card { position: absolute; left: 60px; top: 55px; width: 1080px; height: 520px; border-radius: 32px;
        background-color: white; box-shadow: 0 16px 40px #00000059 }
.photo { position: absolute; left: 120px; top: 115px; width: 400px; height: 400px; border-radius: 20px;
         object-fit: cover }
.title { position: absolute; left: 568px; top: 135px; width: 530px; font-size: 56px; line-height: 68px;
         font-weight: 700; color: #111827 }
.byline { position: absolute; left: 568px; top: 470px; font-size: 26px; line-height: 32px; color: #6b7280 }
"""

PORTRAIT_STYLE = f"""
.canvas {{ position: relative; width: 750px; height: 1050px; background: #f3f4f6; overflow: hidden;
           perspective: {PERSPECTIVE}px }}
.card {{ position: absolute; left: 75px; top: 105px; width: 600px; height: 840px; border-radius: 36px;
         overflow: hidden; box-shadow: 0 12px 32px #0000004d; will-change: transform, opacity; opacity: 0 }}
.front {{ background: linear-gradient(#0000 600px, #000d), url(photo.jpg) center / cover }}
.back {{ background: url(dot.svg), linear-gradient(144.46deg, #4f46e5, #ec4899) }}
.name {{ position: absolute; left: 40px; top: 700px; font: 700 48px/58px Inter; color: white }}
.series {{ position: absolute; left: 40px; top: 766px; font: 28px/34px Inter; color: #e5e7eb }}
"""

FRONT = f'<div class="card front"><div class="name">{NAME}</div><div class="series">{SERIES}</div></div>'
PORTRAIT = f'<div class="canvas">{FRONT}{FRONT}<div class="card back"></div></div>'


def still(photo: str, title: str) -> str:
    return (
        f'<div class="canvas"><div class="card"></div><img class="photo" src="{photo}">'
        f'<div class="title">{title}</div><div class="byline">{BYLINE}</div></div>'
    )
