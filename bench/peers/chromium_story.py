"""Headless Chromium draws scenes/story.yaml, changing one element in place for each frame.

usage: chromium_story.py view|counter FRAMES FOLDER
"""

import base64
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PAGE = """<!doctype html><style>
body { margin: 0; height: 1920px; display: grid; place-content: center; color: white; font: 48px Inter;
  background: linear-gradient(#0d1033, #2a1b5e) }
main { box-sizing: border-box; width: 920px; height: 1600px; padding: 80px; display: flex; flex-direction: column;
  gap: 60px; border-radius: 48px; box-shadow: 0 20px 60px #00000080; background: linear-gradient(#6366f1, #ec4899) }
#heading { font: 800 80px Inter; will-change: transform, opacity }
#counter { font: 800 180px Inter }
</style><main>
<div id=heading>Your year in music</div>
<div>You listened on 312 days, most often after dark, and never skipped a sea shanty.</div>
<div id=counter>0</div>
<div>minutes listened</div>
<div style="height: 560px; border-radius: 32px; background: #ffffff30"></div>
</main>"""

case, count, folder = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
folder.mkdir()
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path="/usr/bin/chromium", args=["--disable-lcd-text", "--disable-gpu"]
    )
    tab = browser.new_page(viewport={"width": 1080, "height": 1920})
    tab.set_content(PAGE)
    session = tab.context.new_cdp_session(tab)
    metrics = {"width": 1080, "height": 1920, "deviceScaleFactor": 1, "mobile": False}
    session.send("Emulation.setDeviceMetricsOverride", metrics)
    for index in range(count):
        share = index / (count - 1)
        if case == "view":
            change = f"heading.style.cssText = 'opacity: {share}; transform: translateY({120 * (1 - share)}px)'"
        else:
            change = f"counter.textContent = '{round(48213 * share):,}'"
        session.send("Runtime.evaluate", {"expression": change})
        picture = session.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"]
        (folder / f"{index:04}.png").write_bytes(base64.b64decode(picture))
    browser.close()
