#!/usr/bin/env python3
"""Drives the playground in headless Chromium, and leaves screenshots. Needs Playwright and Pillow."""

import argparse
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright
from server_harness import serving

SCENE = """canvas: {width: 300, height: 200, background: white}
card:
  width: 200
  height: 120
  background: "{{front | red}}"
  back: {background: blue}
timeline:
  - flip: {duration: 0.4}
"""
CENTRE = """() => {
  const canvas = document.getElementById("picture");
  if (!canvas.width) return "";
  return canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data.slice(0, 3).join();
}"""
MIRROR = "document.querySelector('.CodeMirror').CodeMirror"
RED, LIME, BLUE, BLACK = "255,0,0", "0,255,0", "0,0,255", "0,0,0"


def wait_for_colour(page: Page, colour: str) -> None:
    for _ in range(1200):
        if page.evaluate(CENTRE) == colour:
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"the picture's centre is {page.evaluate(CENTRE)}, not {colour}")


def open_page(browser: Browser, url: str, faults: list[str]) -> Page:
    page = browser.new_page(viewport={"width": 1360, "height": 820})
    page.set_default_timeout(120_000)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: faults.append(line.text) if "Content Security Policy" in line.text else None)
    page.on("request", lambda sent: None if url in sent.url else faults.append(f"loaded {sent.url}"))
    page.goto(url)
    return page


def set_text(page: Page, text: str) -> None:
    page.click(".CodeMirror")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def edit(page: Page, shots: Path) -> None:
    wait_for_colour(page, RED)
    set_text(page, SCENE.replace("red", "lime"))
    wait_for_colour(page, LIME)
    page.fill("#values input[name=front]", "black")
    wait_for_colour(page, BLACK)
    expect(page.locator("#link")).to_have_attribute("href", "v1/templates/sample.png?set.front=black")
    page.reload()
    wait_for_colour(page, LIME)

    set_text(page, SCENE.replace("  height: 120", "  heigth: 120"))
    expect(page.locator("#problems")).to_contain_text("line 4")
    expect(page.locator("#editor .error pre")).to_have_text("  heigth: 120")
    page.screenshot(path=shots / "error.png")
    page.click("#problems button")
    for _ in "heigth":
        page.keyboard.press("Delete")
    page.keyboard.type("height")
    assert page.evaluate(f"{MIRROR}.getValue()") == SCENE
    expect(page.locator("#problems li")).to_have_count(0)

    page.keyboard.press("End")
    page.keyboard.press("Enter")
    page.keyboard.type("face: back")
    wait_for_colour(page, BLUE)
    page.keyboard.press("Control+/")
    wait_for_colour(page, RED)
    page.click("#revert")
    assert page.evaluate(f"{MIRROR}.getValue()") == SCENE


def complete(page: Page, shots: Path) -> None:
    hints = page.locator(".CodeMirror-hint b")
    for before, typed, first in [
        ("card:\n  content:\n    children:\n      - {text: 'a, {b', ", "textAl", "textAlign"),
        ("card:\n  content: {id: a}\n  ", "borderRad", "borderRadius"),
        ("card:\n  content:\n    children:\n    - id: a\n      flexDirection: ", "row-", "row-reverse"),
        ("timeline:\n  - flip\n  - flip: {from: ", "l", "left"),
    ]:
        set_text(page, before)
        page.keyboard.type(typed)
        expect(hints.first).to_have_text(first)
        page.screenshot(path=shots / f"complete-{first}.png")
        page.keyboard.press("Enter")
        assert page.evaluate(f"{MIRROR}.getValue()").removesuffix(": ") == before + first
    expect(page.locator("#help b")).to_have_text("from")


def pick_rows_and_views(page: Page, shots: Path) -> None:
    dot = (
        "  content:\n    children:\n      - {height: 80}\n      - {id: dot, width: 20, height: 20, background: white}\n"
    )
    set_text(page, SCENE.replace("timeline:", dot + "data: [{front: lime}, {front: black}, {front: nope}]\ntimeline:"))
    wait_for_colour(page, LIME)
    expect(page.locator("#values input[name=front]")).to_have_attribute("placeholder", "lime")
    expect(page.locator("#track button.error")).to_have_attribute("title", "Row 3")
    page.click("#track button[title='Row 2']")
    wait_for_colour(page, BLACK)
    expect(page.locator("#values input[name=front]")).to_have_attribute("placeholder", "black")

    page.check("#show-outlines")
    expect(page.locator("#outlines title", has_text="dot")).to_have_text("dot · 20 × 20")
    # The card's corner is at (50, 40), and the dot 80 below it.
    page.click("#outlines", position={"x": 60, "y": 130})
    assert page.evaluate(f"{MIRROR}.getCursor().line") == 9
    page.screenshot(path=shots / "outlines.png")

    page.click("#share")
    expect(page.locator("#status")).to_contain_text("link")
    stranger = page.context.browser.new_page()
    stranger.goto(page.url)
    wait_for_colour(stranger, BLACK)
    assert stranger.evaluate(f"{MIRROR}.getValue()") == page.evaluate(f"{MIRROR}.getValue()")
    stranger.goto(page.url[:-9])
    expect(stranger.locator("#problems")).to_contain_text("the link is damaged")
    stranger.close()
    page.fill("#row", "1")
    page.click("#revert")
    wait_for_colour(page, RED)


def scrub_and_play(page: Page) -> None:
    page.fill("#time", "20")
    wait_for_colour(page, BLUE)
    expect(page.locator("#clock")).to_have_text("0.40 / 0.40 s")
    page.fill("#time", "0")
    wait_for_colour(page, RED)
    page.click("#play")
    wait_for_colour(page, BLUE)
    page.fill("#time", "5")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Play")
    expect(page.locator("#picture")).to_have_attribute("data-time", "0.1")


def download(page: Page, riffle: Path, scene: Path) -> None:
    """Each single file must be what the command line writes."""
    moment = ["--at", "0.1"]
    flags = {"png": moment, "jpeg": moment, "webp-still": moment, "gif": [], "webp": [], "apng": []}
    for choice in [*flags, "frames", "sheet"]:
        page.select_option("#format", choice)
        with page.expect_download() as started:
            page.click("#download")
        file = Path(started.value.path())
        if choice in flags:
            command = [str(riffle), "render", str(scene), "--format", choice.removesuffix("-still"), "-o", "-"]
            assert file.read_bytes() == subprocess.check_output(command + flags[choice]), choice
            assert Image.open(file).size == (300, 200), choice
        else:
            with zipfile.ZipFile(file) as archive:
                assert archive.testzip() is None and len(archive.namelist()) == (22 if choice == "frames" else 2)
        print("downloaded", started.value.suggested_filename)


def tour(page: Page, shots: Path) -> None:
    """Opens every built-in template, part of the way through its timeline."""
    options = page.locator("#template option").all()
    for name in [option.get_attribute("value") or "" for option in options[1:]]:
        page.evaluate("document.getElementById('status').textContent = ''")
        page.select_option("#template", name)
        expect(page.locator("#status")).to_contain_text("×")
        expect(page.locator("#problems li")).to_have_count(0)
        if page.is_visible("#timeline"):
            frame = int(page.get_attribute("#time", "max") or 0) * 2 // 5
            page.fill("#time", str(frame))
            expect(page.locator("#picture")).to_have_attribute("data-time", f"{frame / 50:g}")
        page.screenshot(path=shots / f"{name.removeprefix('builtin:') or 'new'}.png")
    page.select_option("#template", "builtin:trading-card")
    expect(page.locator("#track button")).to_have_count(3)
    expect(page.locator("#rows")).to_be_visible()
    page.drag_and_drop("#divider", "#stage", target_position={"x": 136, "y": 10})
    expect(page.locator("#writing")).not_to_have_css("width", "680px")
    expect(page.locator("#picture")).to_have_attribute("data-time", "0")
    page.emulate_media(color_scheme="dark")
    page.screenshot(path=shots / "dark.png")
    page.set_viewport_size({"width": 420, "height": 820})
    page.screenshot(path=shots / "narrow.png")


def sign_in(page: Page, shots: Path) -> None:
    page.fill("#token", "sesame")
    page.screenshot(path=shots / "token.png")
    page.keyboard.press("Enter")
    wait_for_colour(page, RED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=Path)
    parser.add_argument("--screenshots", type=Path, default=Path("Output/playground"))
    parser.add_argument("--chromium", default="/usr/bin/chromium")
    options = parser.parse_args()
    shots: Path = options.screenshots
    shots.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=120_000)
    faults: list[str] = []
    with TemporaryDirectory() as templates, sync_playwright() as playwright:
        scene = Path(templates, "sample.yaml")
        scene.write_text(SCENE)
        browser = playwright.chromium.launch(executable_path=options.chromium)
        with serving(options.riffle, "--templates", templates) as (url, _):
            page = open_page(browser, url, faults)
            edit(page, shots)
            complete(page, shots)
            pick_rows_and_views(page, shots)
            scrub_and_play(page)
            download(page, options.riffle.resolve(), scene)
            tour(page, shots)
        with serving(options.riffle, "--templates", templates, token="sesame") as (url, _):
            sign_in(open_page(browser, url, faults), shots)
    if faults:
        raise SystemExit("\n".join(faults))
    print(f"The playground works. Screenshots are in {shots}.")


if __name__ == "__main__":
    main()
