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


def edit(page: Page, shots: Path) -> None:
    wait_for_colour(page, RED)
    page.fill("#source", SCENE.replace("red", "lime"))
    wait_for_colour(page, LIME)
    page.fill("#values input[name=front]", "black")
    wait_for_colour(page, BLACK)
    expect(page.locator("#link")).to_have_attribute("href", "v1/templates/sample.png?set.front=black")
    page.reload()
    wait_for_colour(page, LIME)

    page.fill("#source", SCENE.replace("  height: 120", "  heigth: 120"))
    expect(page.locator("#problems")).to_contain_text("line 4")
    expect(page.locator(".line.error")).to_have_text("  heigth: 120")
    page.screenshot(path=shots / "error.png")
    page.click("#problems button")
    for _ in "heigth":
        page.keyboard.press("Delete")
    page.keyboard.type("height")
    expect(page.locator("#source")).to_have_value(SCENE)
    expect(page.locator("#problems li")).to_have_count(0)

    page.keyboard.press("End")
    page.keyboard.press("Enter")
    page.keyboard.type("face: back")
    wait_for_colour(page, BLUE)
    page.keyboard.press("Control+/")
    wait_for_colour(page, RED)
    page.click("#revert")
    expect(page.locator("#source")).to_have_value(SCENE)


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
