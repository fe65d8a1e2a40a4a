"""Headless Chromium at its quickest: one page that is changed in place, and screenshots optimised for speed."""

import base64
import json
from pathlib import Path

import page
from playwright.sync_api import sync_playwright
from work import Job, title

job = Job.from_arguments()


def change(index: int) -> str:
    """A script that turns the page into picture `index`."""
    if job.is_still:
        heading = f"document.querySelector('.title').textContent = {json.dumps(title(index))};"
        photo = f"document.images[0].src = '{job.photo(index)}'; document.images[0].decode()"
        return heading + (photo if job.case == "photos" else "")
    styles = ["", "", ""]
    for number, pose in enumerate(job.poses(index)):
        transform = f"translateX({pose.x}px) rotate({pose.rotation}deg) scale({pose.scale}) rotateY({pose.turn}rad)"
        styles[2 if pose.is_back else number] = f"opacity: {pose.opacity}; transform: {transform}"
    return f"document.querySelectorAll('.card').forEach((card, i) => card.style.cssText = {json.dumps(styles)}[i])"


style, body = (page.STILL_STYLE, page.still("photo.jpg", "")) if job.is_still else (page.PORTRAIT_STYLE, page.PORTRAIT)
file = Path("page.html").resolve()
file.write_text(f"<!doctype html><meta charset=utf-8><style>body {{ margin: 0 }} {style}</style>{body}")

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path="/usr/bin/chromium", args=["--disable-lcd-text", "--disable-gpu"]
    )
    tab = browser.new_page(viewport={"width": job.size[0], "height": job.size[1]})
    tab.goto(file.as_uri())
    session = tab.context.new_cdp_session(tab)
    metrics = {"width": job.size[0], "height": job.size[1], "deviceScaleFactor": 1, "mobile": False}
    session.send("Emulation.setDeviceMetricsOverride", metrics)

    def draw(index: int) -> bytes:
        session.send("Runtime.evaluate", {"expression": change(index), "awaitPromise": True})
        return base64.b64decode(session.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"])

    job.run(draw)
    browser.close()
