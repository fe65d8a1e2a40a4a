"""Make a snapshot report with every kind of result, work its controls in headless Chromium, and save screenshots.

usage: drive_report.py RIFFLE [--output Output/report-check] [--chromium /usr/bin/chromium]
It needs Playwright for Python.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

MARKUP = "</script><img src=x onerror=document.title=1>"


def scene(title: str, top: int = 0, flip: str | None = None, height: int = 400) -> str:
    front = [
        {"id": "title", "text": title, "fontSize": 28, "fontWeight": 700, "margin": [top, 0, 0, 0]},
        {"id": "series", "text": "Series 1 · No. 063", "fontSize": 14},
    ]
    card = {
        "width": 220,
        "height": 300,
        "borderRadius": 20,
        "shadow": {"y": 8, "blur": 20},
        "content": {
            "background": "linear-gradient(#6366f1, #ec4899)",
            "color": "white",
            "padding": 20,
            "children": front,
        },
        "back": {"background": "#0f172a"},
    }
    timeline = {"timeline": [{"flip": {"duration": 0.6, "curve": flip}}]} if flip else {}
    return json.dumps({"canvas": {"width": 320, "height": height}, "card": card, **timeline})


def make_report(riffle: Path, folder: Path, output: Path) -> None:
    before = {
        "same": scene("Ada"),
        "flip": scene("Grace", flip="ease-in-out"),
        "title": scene("Commander"),
        "taller": scene("Alan"),
        "retired": scene("Edsger"),
    }
    after = {
        "same": scene("Ada"),
        "flip": scene("Grace", flip="linear"),
        "title": scene(MARKUP, top=6),
        "taller": scene("Alan", height=440),
        "fresh": scene("Barbara"),
        "typo": '{"canvas": {"widht": 1}}',
    }
    for scenes, action, status in (before, ["record"], 0), (after, ["verify", "--report", str(output)], 1):
        for old in folder.glob("*.json"):
            old.unlink()
        for name, text in scenes.items():
            (folder / f"{name}.json").write_text(text)
        done = subprocess.run([riffle, "snapshot", *action, "."], cwd=folder, capture_output=True, text=True)
        assert done.returncode == status, done.stderr


def result(page: Page, name: str) -> Locator:
    article = page.locator("article", has=page.get_by_role("heading", name=name, exact=True))
    article.scroll_into_view_if_needed()
    return article


def drive_list(page: Page) -> None:
    expect(page).to_have_title("Snapshots: 6 of 7 failed")
    expect(page.locator("main .status")).to_have_text(["error", *["changed"] * 3, "new", "orphaned", "passed"])
    expect(result(page, "title").locator(".reasons")).to_contain_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)
    page.get_by_role("button", name="3 changed").click()
    expect(page.locator("article:visible")).to_have_count(3)
    page.get_by_role("searchbox").fill("TAL")
    expect(page.locator("article:visible h2")).to_have_text(["taller"])
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="3 changed").click()
    expect(page.locator("article:visible")).to_have_count(6)


def drive_still(page: Page) -> None:
    still = result(page, "title")
    expect(still.locator("img:visible")).to_have_count(3)
    expect(still.locator(".scrubber")).to_be_hidden()
    still.get_by_role("button", name="Diff").click()
    expect(still.locator("img:visible")).to_have_attribute("alt", "Differences")
    still.get_by_label("Zoom").select_option("4")
    expect(still.locator("img:visible")).to_have_css("width", "1280px")
    still.get_by_label("Zoom").select_option("0")
    still.get_by_role("button", name="Slider").click()
    overlay = still.locator(".overlay")
    halfway = overlay.screenshot()
    box = overlay.bounding_box()
    assert box
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.4, box["y"] + 50, steps=4)
    page.mouse.up()
    assert abs(float(still.get_by_label("Divider").input_value()) - 40) <= 1
    assert overlay.screenshot() != halfway
    still.get_by_role("button", name="Copy").click()
    assert page.evaluate("String(getSelection())") == "riffle snapshot approve . --name title"


def drive_animation(page: Page) -> None:
    flip = result(page, "flip")
    frame, caption = flip.get_by_label("Frame"), flip.locator("output")
    expect(caption).to_contain_text("Frame 10 · 0.200 s")
    frame.fill("0")
    expect(caption).to_have_text("Frame 0 · 0.000 s · same")
    frame.press("ArrowRight")
    expect(caption).to_have_text("Frame 1 · 0.020 s · differs")
    expect(flip.locator(".expected p")).to_contain_text("only a hash")
    flip.get_by_role("button", name="Play").click()
    expect(caption).to_contain_text("Frame 30")
    flip.get_by_role("button", name="Pause").click()
    frame.fill("10")
    expect(flip.locator("img:visible")).to_have_count(3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=Path)
    parser.add_argument("--output", type=Path, default=Path("Output/report-check"))
    parser.add_argument("--chromium", default="/usr/bin/chromium")
    arguments = parser.parse_args()
    output = arguments.output.resolve()
    with tempfile.TemporaryDirectory() as folder:
        make_report(arguments.riffle.resolve(), Path(folder), output)

    faults: list[str] = []
    address = (output / "index.html").as_uri()
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=arguments.chromium)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: None if request.url == address else faults.append(request.url))
        page.goto(address)
        drive_list(page)
        drive_still(page)
        drive_animation(page)
        page.screenshot(path=output / "light.png", full_page=True)
        page.emulate_media(color_scheme="dark")
        page.screenshot(path=output / "dark.png", full_page=True)
        page.set_viewport_size({"width": 390, "height": 800})
        page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")
        page.screenshot(path=output / "phone.png")
    assert not faults, faults
    print(f"The report works. Screenshots are in {output}")


if __name__ == "__main__":
    main()
