"""Writes the benchmark's scenes, rows and photos into the current folder."""

import shutil
from pathlib import Path

from peers.work import PERSPECTIVE, title
from PIL import Image
from skimage import data

scenes = Path(__file__).parent / "scenes"
shutil.copytree(scenes, ".", dirs_exist_ok=True)

timelines = {
    "flip": f"timeline: [{{flip: {{from: left, perspective: {PERSPECTIVE}, pullBack: false, shade: 0}}}}]",
    "zoom": "timeline: [zoomFade]",
    "swipe": "arrange: stack\ndata: [{n: 1}, {n: 2}]\ntimeline: [{swipe: right}]",
}
for name, timeline in timelines.items():
    Path(f"{name}.yaml").write_text((scenes / "portrait.yaml").read_text() + timeline + "\n")

# scikit-image's samples: the coffee cup (Rachel Michetti) and the cat (Stefan van der Walt) are CC0, and the rocket
# (SpaceX) is in the public domain. Each row gets a crop of its own, so no two photos are the same.
samples = [Image.fromarray(sample) for sample in (data.coffee(), data.chelsea(), data.rocket())]
samples[0].save("photo.jpg", quality=90)
for index in range(200):
    sample = samples[index % 3]
    window = (index // 3, index // 6, sample.width, sample.height)
    sample.resize((600, 400), Image.Resampling.LANCZOS, window).save(f"photo-{index}.jpg", quality=90)

for name, first, count in (("cards", 0, 200), ("other", 1, 200), ("2000", 0, 2000), ("20000", 0, 20000)):
    Path(f"{name}.csv").write_text("title\n" + "".join(f"{title(first + index)}\n" for index in range(count)))
Path("photos.csv").write_text("title,photo\n" + "".join(f"{title(index)},photo-{index}.jpg\n" for index in range(200)))
