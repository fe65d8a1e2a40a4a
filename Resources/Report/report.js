"use strict";
// Names and messages only ever reach the page through textContent.

const report = JSON.parse(document.getElementById("report").textContent);
const pictures = document.getElementById("pictures").textContent.split("\n");
const isFailure = (result) => !["passed", "recorded", "removed"].includes(result.status);

function make(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function press(buttons, chosen) {
  for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
}

/** The pictures of one result, with the controls that choose among them. */
class Viewer {
  constructor(root, result) {
    this.root = root;
    this.result = result;
    this.shots = result.shots;
    this.hasExpected = this.shots.some((shot) => shot.expected !== null);
    this.hasActual = this.shots.some((shot) => shot.actual !== null);

    const modes = root.querySelectorAll(".modes button");
    for (const button of modes) {
      button.onclick = () => {
        press(modes, button);
        this.setMode(button.dataset.mode);
      };
    }
    press(modes, modes[0]);
    this.part(".modes").hidden = !(this.hasExpected && this.hasActual);
    this.part(".expected figcaption").textContent = report.labels[0];
    this.part(".actual figcaption").textContent = report.labels[1];
    this.part(".slider figcaption").textContent = `${report.labels[0]} on the left, ${report.labels[1]} on the right`;
    this.part(".zoom").onchange = this.part(".wipe").oninput = () => this.resize();
    for (const image of root.querySelectorAll("img")) image.onload = () => this.resize();
    addEventListener("resize", () => this.resize());
    this.scrollTogether();
    this.setUpScrubber();
    this.setMode("side");
    const pictured = this.shots.findIndex((shot) => shot.diff !== null);
    this.show(pictured >= 0 ? pictured : Math.max(0, this.shots.findIndex((shot) => shot.isDifferent)));
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  setMode(mode) {
    const isSide = mode === "side";
    this.part(".expected").hidden = !(isSide && this.hasExpected);
    this.part(".actual").hidden = !(isSide && this.hasActual);
    this.part(".diff").hidden = !(mode === "diff" || (isSide && this.hasExpected && this.hasActual));
    this.part(".slider").hidden = mode !== "slider";
    this.resize();
  }

  scrollTogether() {
    const windows = this.root.querySelectorAll(".window");
    for (const source of windows) {
      source.onscroll = () => {
        if (!source.matches(":hover, :focus-within")) return;
        for (const other of windows) if (other !== source) other.scrollTo(source.scrollLeft, source.scrollTop);
      };
    }
  }

  setUpScrubber() {
    this.part(".scrubber").hidden = this.result.frames < 2;
    const range = this.part(".frame");
    range.max = this.shots.length - 1;
    range.oninput = () => {
      this.pause();
      this.show(Number(range.value));
    };
    this.part(".play").onclick = () => (this.timer ? this.pause() : this.play());
    this.shots.forEach((shot, position) => {
      const mark = make("i");
      mark.classList.toggle("different", shot.isDifferent);
      mark.classList.toggle("stored", shot.differing !== null);
      mark.style.left = `${(100 * position) / Math.max(1, this.shots.length - 1)}%`;
      this.part(".marks").append(mark);
    });
  }

  play() {
    const next = (this.position + 1) % this.shots.length;
    const seconds = next === 0 ? 0.6 : this.shots[next].time - this.shots[this.position].time;
    this.part(".play").textContent = "Pause";
    this.timer = setTimeout(() => {
      this.show(next);
      this.play();
    }, 1000 * seconds);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.part(".play").textContent = "Play";
  }

  show(position) {
    const shot = this.shots[position];
    this.position = position;
    const isExtra = shot.index >= this.result.storedFrames;
    const noBaseline = isExtra
      ? "The baseline ends before this frame."
      : "The baseline holds only a hash of this frame. The tall marks are the frames that it has pictures of.";
    const noActual = "The animation now ends before this frame.";
    const noPair = shot.expected === null ? noBaseline : shot.actual === null ? noActual : null;
    this.fill(".expected", [shot.expected], noBaseline);
    this.fill(".actual", [shot.actual], noActual);
    this.fill(".diff", [shot.diff], !shot.isDifferent ? "No difference." : (noPair ?? "Too large to draw."));
    this.fill(".slider", [shot.actual, shot.expected], noPair);

    const count = shot.differing ? `${shot.differing.toLocaleString("en")} px differ` : "differs";
    const verdict = !this.hasExpected || !this.hasActual ? "" : ` · ${shot.isDifferent ? count : "same"}`;
    this.part(".frame").value = position;
    this.part("output").textContent = `Frame ${shot.index} · ${shot.time.toFixed(3)} s${verdict}`;
  }

  /** Shows the numbered pictures in a pane or, if one is missing, the excuse. */
  fill(pane, numbers, excuse) {
    const [content, note] = this.part(`${pane} .window`).children;
    content.hidden = numbers.includes(null);
    note.hidden = !content.hidden;
    note.textContent = excuse;
    if (content.hidden) return;
    this.root.querySelectorAll(`${pane} img`).forEach((image, n) => (image.src = pictures[numbers[n]]));
  }

  /** One scale for every picture, so that a change of size shows as one. */
  resize() {
    const images = [...this.root.querySelectorAll("img")];
    const [width, height] = ["naturalWidth", "naturalHeight"].map((side) => Math.max(1, ...images.map((i) => i[side])));
    const room = this.part("figure:not([hidden]) .window").offsetWidth - 26;
    const fit = Math.min(room / width, (0.7 * innerHeight - 2) / height, 4);
    const scale = Number(this.part(".zoom").value) || (fit > 1 ? Math.floor(fit) : fit);
    if (scale <= 0) return;
    this.root.classList.toggle("zoomed", scale > 1);
    for (const image of images) image.style.width = `${image.naturalWidth * scale}px`;
    const share = this.part(".wipe").value / 100;
    this.part(".overlay").style.setProperty("--wipe", `${100 * share}%`);
    this.part(".overlay").style.setProperty("--edge", `${share * width * scale}px`);
    // The scrubber would jump if the panes shrank on a frame that has no picture.
    this.part(".panes").style.minHeight = `${Math.min(height * scale, 0.7 * innerHeight) + 46}px`;
  }
}

// Pictures are decoded only as they come near, so that a report of hundreds opens at once.
const waiting = new Map();
const approaching = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      approaching.unobserve(target);
      new Viewer(target, waiting.get(target));
    }
  },
  { rootMargin: "3000px" },
);

function article(result) {
  const root = document.getElementById("result").content.firstElementChild.cloneNode(true);
  const part = (selector) => root.querySelector(selector);
  part(".status").textContent = result.status;
  part("h2").textContent = result.name;
  part(".summary").textContent = result.summary;
  part(".reasons").append(...[...result.reasons, ...result.warnings].map((reason) => make("li", reason)));
  part(".approval").hidden = !result.approval || !isFailure(result);
  part("code").textContent = result.approval;
  part(".copy").onclick = async () => {
    getSelection().selectAllChildren(part("code"));
    const isCopied = await navigator.clipboard?.writeText(result.approval).then(() => true, () => false);
    part(".copy").textContent = isCopied ? "Copied" : "Selected";
  };
  if (result.shots.length === 0) {
    part(".viewer").remove();
  } else {
    waiting.set(part(".viewer"), result);
    approaching.observe(part(".viewer"));
  }
  document.getElementById("details").append(root);
  return root;
}

function line(result) {
  const item = make("li");
  const frames = result.frames > 1 ? `${result.frames} frames, ` : "";
  item.append(make("span", result.status, "status"), make("b", result.name), make("small", frames + result.summary));
  document.getElementById("passes").append(item);
  return item;
}

const rows = report.results.map((result) => {
  const hasDetails = isFailure(result) || result.shots.length + result.reasons.length + result.warnings.length > 0;
  const element = hasDetails ? article(result) : line(result);
  element.dataset.status = result.status;
  return { result, element };
});

const search = document.getElementById("search");
const filters = document.getElementById("filters");

function filter() {
  const status = filters.querySelector("[aria-pressed=true]")?.dataset.status;
  const words = search.value.toLowerCase();
  for (const { result, element } of rows) {
    element.hidden = (status && result.status !== status) || !result.name.toLowerCase().includes(words);
  }
  document.getElementById("passes").hidden = !document.querySelector("#passes li:not([hidden])");
  document.getElementById("nothing").hidden = rows.some((row) => !row.element.hidden);
}

for (const status of new Set(report.results.map((result) => result.status))) {
  const button = make("button", `${report.results.filter((result) => result.status === status).length} ${status}`);
  button.dataset.status = status;
  button.onclick = () => {
    press(filters.children, button.getAttribute("aria-pressed") === "true" ? null : button);
    filter();
  };
  filters.append(button);
}
press(filters.children, null);
search.oninput = filter;
filter();

const failed = report.results.filter(isFailure).length;
const headline = `${report.title}: ${failed ? `${failed} of ${rows.length} failed` : "nothing failed"}`;
document.title = document.getElementById("headline").textContent = headline;
